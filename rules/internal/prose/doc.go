// Package prose reads a mail as people write it, and rewrites its orders into the strict form that package order reads.
//
// Each line is an order, talk, or unclear. A sentence is an order only if every word of it has a place in one, or belongs to a
// remark. It is talk only if it is shown to be. An unclear line is refused, and so nothing runs. The words are data, in the
// folder words. The same text in the same position is always read the same way, and only what the side knows is used.
//
// # The path of a line
//
// Every stage can see what the side knows (position.go). All but the lexer can see what the mail has said so far (memory.go).
//
//  1. [Read] (verdict.go) gives the lines to a reader (mail.go, line.go). One that is plainly in the strict form goes straight to stage 6.
//  2. The lexer (lexer.go) cuts it into tokens (token.go): phrases (lexicon.go, class.go), and pieces and places (lookup.go, names.go).
//  3. A heading (heading.go) or a table's heads (table.go) is kept for the lines below. Any other line is read by sentences (sentence.go).
//     One that is not all orders is tried with a condition (condition.go) or a time (times.go), then without remarks (remark.go) and typos (guess.go).
//  4. The parser (parser.go) sorts the tokens into clauses (clause.go): verbs and places in step.go, pieces in subject.go, the rest in reference.go.
//  5. A clause gets what it leaves out (complete.go), and is written as the strict lines that it could mean (wording.go),
//     for each unit in turn (unit.go). The strict verb is chosen in senses.go.
//  6. Of several lines, a dry run picks the one that is legal (settle.go).
//  7. A line with no order goes to the judge (talk.go), which looks at its shape (shape.go) and weighs its signs (signs.go).
//     If it is not talk, refusal.go says why.
//
// # Adding to it
//
// A word: add it to its entry in words/orders.txt, which explains the form, or in words/talk.txt. A new class needs a constant and
// a name in class.go, and a case in the parser if it is part of an order.
//
// A verb sense: add an entry "verb SENSE:" to words/orders.txt. If SENSE is a verb of the strict form, that is all. Otherwise give
// it a case in unitWriter.forms, or in unitWriter.answer if it answers a question. If it takes an enemy, list it in isAttack.
//
// A nickname: add an entry "nickname NAME:" to words/names.txt. Surnames, ordinals and short forms are made by rule, in names.go.
//
// Then add a mail that needs the change to adjudicator/internal/play/testdata/phrases, weigh the signs anew, and test:
//
//	go test ./rules -run SignsAreUpToDate -weigh-signs
//	go test ./adjudicator/internal/play -run Phrases -phrases 'testdata/phrases/*.jsonl'
package prose
