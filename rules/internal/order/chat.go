package order

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adjutant/rules/internal/army"
)

// looksLikeOrder reports whether a line that does not parse was probably meant as an order. Such a line is refused, and
// any other is left unread. A needless refusal costs one mail and a dropped order may cost the game, so a doubtful line
// counts as an order.
func (r Reader) looksLikeOrder(tokens []token) bool {
	if slices.ContainsFunc(tokens, func(t token) bool { return t.cellLike && !isNumber(t.text) }) {
		return true
	}
	words := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.filler || t.via })
	if len(words) == 0 {
		return false
	}
	first, rest := words[0], words[1:]
	hasVerb := slices.ContainsFunc(words, func(t token) bool { return t.verb != nil })
	switch {
	case first.pieces != nil && r.InPlay(first.pieces[0]):
		return r.ordersPiece(rest) || r.namesOwnPiece(first) && isImperative(rest)
	case hasVerb && namesAnArm(first) && len(words) <= maxFreeFormWords:
		return true
	case len(tokens) > 2 && strings.EqualFold(tokens[1].text+" "+tokens[2].text, "in advance"):
		return false
	case first.verb != nil && first.verb.Role == Sheet:
		return len(words) <= 6
	case hasVerb && slices.ContainsFunc(words, r.namesOwnPiece):
		return true
	case first.verb != nil:
		return len(rest) == 0 && len(tokens) == 1 || len(rest) > 0 && (rest[0].known && rest[0].verb == nil || r.nearName(rest[0].text) != nil)
	case len(rest) == 0:
		return r.nearSheetVerb(first.text) && !capitalised(first.text)
	case rest[0].verb != nil:
		return r.ordersUnknownName(first, rest[0].verb, rest[1:])
	}
	return first.all && r.nearVerb(rest[0].text) != nil || r.nearSheetVerb(first.text) && len(words) <= 4 ||
		len(words) <= 4 && r.nearVerb(first.text) != nil && r.namesOwnPiece(rest[0])
}

// ordersPiece reports whether the words after a piece's name, at the start of a line, look like an order to it.
func (r Reader) ordersPiece(rest []token) bool {
	if len(rest) == 0 {
		return false
	}
	short := len(rest) <= 4
	for _, t := range rest {
		if t.verb != nil || short && (t.place != nil || t.cellLike || t.pieces != nil && r.InPlay(t.pieces[0])) {
			return true
		}
	}
	word := rest[0].text
	surname := capitalised(word) && (len(word) == 1 || word != strings.ToUpper(word)) // "Lee Smith" is a signature
	return short && (r.nearVerb(word) != nil || isMilitaryVerb(word)) || len(rest) <= 2 && !surname
}

// maxFreeFormWords is the longest that an order in a player's own phrasing is taken to be.
const maxFreeFormWords = 10

// isImperative reports whether the words after a piece's name tell it to do something, as "sit tight" and "should hang
// back" do. A remark about the piece continues with a statement's verb or an adverb, and a signature with a capital.
func isImperative(rest []token) bool {
	const remarks = "was were is had has did does got took seems looks fought held lost ran broke fell won made came went sure still again just too also here " +
		"sends sent thanks thank good best see wishes cheers de van von la"
	if len(rest) == 0 || len(rest) > maxFreeFormWords {
		return false
	}
	word := rest[0].text
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first) && !slices.Contains(strings.Fields(remarks), word) && !strings.HasSuffix(word, "ly") && !strings.Contains(word, "@") &&
		(!strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "eed"))
}

func namesAnArm(t token) bool {
	return slices.Contains(strings.Fields("guns artillery batteries cavalry infantry troops everyone everybody"), strings.ToLower(t.text))
}

// isMilitaryVerb reports whether a soldier might use a word for an order, though this game does not.
func isMilitaryVerb(word string) bool {
	const words = "assault bombard charge counterattack deploy dig disengage engage entrench fight flank fortify " +
		"go guard occupy pursue rally recon regroup reinforce rest retire rout run scout screen skirmish support take wait wheel"
	return slices.Contains(strings.Fields(words), strings.ToLower(word))
}

// ordersUnknownName reports whether a line that has an unknown word in the piece's place, and then a verb, looks like
// an order: "Archr column" does, and "Your move" does not.
func (r Reader) ordersUnknownName(first token, v *Verb, rest []token) bool {
	if first.all || first.pieces != nil && capitalised(first.text) || r.nearName(first.text) != nil {
		return true
	}
	if len(rest) == 0 {
		return v.Takes&^Maybe == 0 || v.Takes&Maybe != 0
	}
	return rest[0].place != nil || rest[0].pieces != nil || rest[0].cellLike || rest[0].verb != nil
}

// namesOwnPiece reports whether a token names one of the side's pieces in play. It must be capitalised, since some
// names, like Day and Stone, are also common words.
func (r Reader) namesOwnPiece(t token) bool {
	return capitalised(t.text) && slices.ContainsFunc(t.pieces, func(id army.ID) bool {
		return r.InPlay(id) && r.roster.Pieces[id].Side == r.Side
	})
}

func capitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func (r Reader) nearSheetVerb(word string) bool {
	return slices.ContainsFunc(r.nearVerb(word), func(v string) bool { return r.Verb(v).Role == Sheet })
}
