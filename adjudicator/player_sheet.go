package adjudicator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// A sheet is a player's mail, with the desk's own words taken out.
type sheet struct {
	lines   []string // blank where a word of the desk's stood, so that numbers hold
	refused []rules.Line
	asked   bool
	check   bool
	run     bool
	clears  []int // the indexes in the mail of `clear` lines
	errands []int // and of errands
	says    []string
}

// readSheet acts on a player's own lines.
func (s *sitting) readSheet(st *seat, lines []string, current bool) error {
	sh := s.sortLines(st, lines)
	own := s.game.Check(st.Side(), sh.lines)
	orders := hasOrder(own)
	drafting := orders || sh.check || sh.run || sh.clears != nil
	if !current && (drafting || sh.says != nil || sh.errands != nil || !sh.asked) {
		s.refuseStale(st)
		return nil
	}
	s.say(st, sh.says)
	if err := s.runErrands(st, lines, &sh, drafting); err != nil {
		return err
	}
	if !drafting {
		s.withoutOrders(st, sh, own)
		return nil
	}
	if s.over() {
		s.refuse(st, "The game is over, and takes no more orders.")
		return nil
	}
	for _, i := range sh.clears {
		var err error
		_, unit := command(lines[i])
		if st.Draft, err = st.Draft.Clear(s.game, st.Side(), unit); err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		}
	}
	return s.runSheet(st, sh, own, orders)
}

// hasOrder reports whether the engine took any line for an order, good or bad.
func hasOrder(v rules.Verdict) bool {
	return slices.ContainsFunc(v.Lines, func(l rules.Line) bool { return !l.Unread() })
}

func (s *sitting) sortLines(st *seat, lines []string) sheet {
	sh := sheet{lines: slices.Clone(lines)}
	for i, line := range lines {
		asked, wrong := s.ask(st, line)
		_, _, isErrand := errandIn(st, line)
		switch verb, rest := command(line); {
		case wrong != nil:
			sh.asked, sh.refused = true, append(sh.refused, refusedLine(i, line, wrong))
		case asked:
			sh.asked = true
		case isErrand:
			sh.asked, sh.errands = true, append(sh.errands, i)
		case verb == "check" && rest == "":
			sh.check = true
		case verb == "go" && rest == "":
			sh.run = true
		case verb == "clear" && len(strings.Fields(rest)) <= longestTopic:
			sh.clears = append(sh.clears, i)
		case verb == "say" && rest != "":
			sh.says = append(sh.says, wordsAfter(line))
		default:
			check, right := asksForCheck(line), playersSlip(st, line)
			switch {
			case !check && right == "" || hasOrder(s.game.Check(st.Side(), []string{line})):
				continue
			case check:
				sh.check = true
			default:
				sh.asked, sh.refused = true, append(sh.refused, refusedLine(i, line, didYouMean(right)))
			}
		}
		sh.lines[i] = ""
	}
	return sh
}

// say passes a player's words to his opponent, whatever becomes of his orders.
func (s *sitting) say(st *seat, words []string) {
	if words == nil {
		return
	}
	enemy := s.Opponent(st)
	if enemy.Address == "" {
		s.letterTo(st).tell(notice.Notice{Title: "Not passed on", Text: "Your opponent is the staff, which reads no messages."})
		return
	}
	if enemy.Invited {
		s.letterTo(st).tell(notice.Notice{Title: "Not passed on", Text: "Your opponent has not joined the game yet."})
		return
	}
	s.letterTo(enemy).tell(notice.Notice{Title: "The " + st.Title() + " says", Quote: strings.Join(words, "\n")})
	s.letterTo(st).partly = true
	s.letterTo(st).tell(notice.Notice{Title: "Passed on", Text: "Your message has gone to your opponent."})
}

// withoutOrders answers a mail that holds no order. It never ends a turn.
func (s *sitting) withoutOrders(st *seat, sh sheet, own rules.Verdict) {
	verdict := &rules.Verdict{Lines: inOrder(own.Lines, sh.refused)}
	switch {
	case sh.refused != nil:
		s.letterTo(st).kind = notice.KindRefusal
	case sh.asked || sh.says != nil:
	case !s.mayRebuff(st, empty):
		return
	case s.prompt(st) == nil:
		s.letterTo(st).tell(notice.Notice{Title: "Nothing to do", Text: "Your mail holds no order, and none is wanted from you now."})
	case len(st.Draft) > 0:
		s.refuse(st, `Your mail holds no order. Reply "go" to run your draft as it is.`)
	case s.prompt(st).Kind == rules.PromptTurn:
		s.refuse(st, `Your mail holds no order. To end your turn with nothing new, reply "pass".`)
	default:
		s.refuse(st, "Your mail holds no answer to the questions below.")
	}
	s.letterTo(st).verdict = verdict
}

// runSheet merges a mail's orders into the draft, and runs the whole if it may.
func (s *sitting) runSheet(st *seat, sh sheet, own rules.Verdict, orders bool) error {
	verdict, draft := st.Draft.Merge(s.game, st.Side(), own)
	verdict.Lines = inOrder(verdict.Lines, sh.refused)
	if verdict.Err() != nil && !s.mayRebuff(st, journal.Sum([]byte(strings.Join(s.text, "\n")))[:16]) {
		return nil // Only a mail robot makes the same mistake so often.
	}
	l := s.letterTo(st)
	l.verdict = &verdict
	dry := sh.check || !orders && !sh.run
	switch {
	case dry:
		l.kind = notice.KindCheck
	case !orders && len(st.Draft) == 0:
		s.refuse(st, `There is no draft to run. Send your orders, or "pass" to end your turn with nothing new.`)
	case !sh.run && sh.refused == nil && !own.Answers && own.Err() == nil && verdict.Answers:
		// Standing orders alone are no order to move, so they leave the draft waiting.
		l.verdict = &own
		st.Draft = st.Draft.Without(own)
		return s.apply(st, own)
	case verdict.Err() != nil:
		l.kind = notice.KindRefusal
	case s.Paused && verdict.Answers:
		s.refuse(st, `The referee has paused the game. Your orders are kept as a draft: reply "go" once it resumes.`)
	default:
		st.Draft = nil
		return s.apply(st, verdict)
	}
	st.Draft = draft
	return nil
}

// apply carries out the lines that a verdict has passed.
func (s *sitting) apply(st *seat, verdict rules.Verdict) error {
	var lines, readings []string
	for _, l := range verdict.Lines {
		if !l.Unread() {
			lines, readings = append(lines, l.Text), append(readings, l.Reading)
		}
	}
	owed, waiting := s.prompt(st), len(s.game.Waiting())
	if err := s.order("", st.Side(), lines, ""); err != nil {
		return fmt.Errorf("orders that passed their check could not be applied: %w", err)
	}
	const sealed = "They stay secret until your opponent's are in. Until then you can reply to this mail with new orders, which replace them all."
	switch l := s.letterTo(st); {
	case !verdict.Answers:
		l.tell(notice.Notice{Title: "Standing orders noted", Lines: readings})
	case owed == nil:
		l.tell(notice.Notice{Title: "Your earlier orders are replaced by these", Text: sealed, Lines: readings})
	case owed.Kind == rules.PromptTurn && waiting > 1:
		l.tell(notice.Notice{Title: "Your orders are in", Text: sealed})
	}
	return nil
}

// inOrder adds the desk's refusals to the engine's lines, each in its place if there are any.
func inOrder(lines, refused []rules.Line) []rules.Line {
	if refused == nil {
		return lines
	}
	all := slices.Concat(lines, refused)
	slices.SortStableFunc(all, func(a, b rules.Line) int { return cmp.Compare(a.Number, b.Number) })
	return all
}
