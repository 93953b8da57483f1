package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A sheet is a player's mail, sorted into orders for the engine and commands.
type sheet struct {
	lines    []string // for the engine, with takenOut where a command stood
	refused  []rules.Line
	asked    bool  // it has a query or a seat's command, good or bad
	check    bool  // it says `check`
	run      bool  // it says `go`
	clears   []int // the indexes of its `clear` lines
	commands []int // the indexes of its seat's commands
	says     []string
}

// takenOut stands for a line that the engine is not to read. The others keep their numbers, and it ends no heading as a blank would.
const takenOut = "#"

// readSheet acts on a player's own lines.
func readSheet(m *Match, st *table.Seat, lines []string) error {
	sh := sortLines(m, st, lines)
	own := checkOrPlan(m, st, sh.lines)
	if m.in.Current {
		own.Lines, st.Queried = withoutQueried(own.Lines, st.Queried, sh.run)
	}
	orders := hasOrder(own)
	drafting := orders || sh.check || sh.run || sh.clears != nil
	if !m.in.Current && (drafting || sh.says != nil || sh.commands != nil || !sh.asked) {
		refuseStale(m, st)
		return nil
	}
	say(m, st, sh.says)
	if err := runSheetsCommands(m, st, lines, &sh, drafting || own.Err() != nil); err != nil {
		return err
	}
	if !drafting {
		withoutOrders(m, st, sh, own)
		return nil
	}
	if m.Over() {
		m.refuse(st, "The game is over, and takes no more orders.")
		return nil
	}
	pieces := sync.OnceValue(func() []rules.Counter { return m.Game.View(st.Name, nil).Counters })
	for _, i := range sh.clears {
		var err error
		_, unit := command.Split(lines[i])
		above := func(l rules.Line) bool {
			return l.Number <= i && l.Reading != "" && (unit == "" || strings.EqualFold(l.Subject, unit))
		}
		if slices.ContainsFunc(own.Lines, above) {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], errors.New("this clears only the draft, and not the lines above it; send it again by itself")))
		} else if st.Draft, err = st.Draft.Clear(pieces, st.Side(), unit); err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		}
	}
	return runSheet(m, st, sh, own, orders)
}

// withoutQueried takes an unclear line for talk if the mail says `go` and the mail before was refused for the same line.
// A signature comes with every reply, and could otherwise never be got past. It also returns a digest of each unclear line.
func withoutQueried(lines []rules.Line, queried []string, run bool) (_ []rules.Line, still []string) {
	for i, l := range lines {
		if !l.Unclear {
			continue
		}
		digest := journal.Sum([]byte(l.Text))[:16]
		if run && slices.Contains(queried, digest) {
			lines[i] = rules.Line{Number: l.Number, Text: l.Text}
		}
		if len(still) < mostQueried {
			still = append(still, digest)
		}
	}
	return lines, still
}

// mostQueried is more lines than any signature has.
const mostQueried = 40

// hasOrder reports whether the engine took any line for an order, good or bad.
func hasOrder(v rules.Verdict) bool { return slices.ContainsFunc(v.Lines, isOrder) }

func isOrder(l rules.Line) bool { return !l.Unread() && !l.Unclear }

func isGoodOrder(l rules.Line) bool { return l.Refusal == nil && !l.Unread() }

// readsAsOrder reports whether the engine takes a line on its own for an order, good or bad.
func readsAsOrder(m *Match, st *table.Seat, line string) bool {
	return hasOrder(m.Check(st.Name, []string{line}))
}

// sortLines takes the commands out of a player's lines. It answers his queries as it goes.
func sortLines(m *Match, st *table.Seat, lines []string) sheet {
	sh := sheet{lines: slices.Clone(lines)}
	for i, line := range lines {
		read := command.Read(line, st.Role())
		switch asked, wrong := answerQuery(m, st, read); {
		case wrong != nil:
			sh.asked, sh.refused = true, append(sh.refused, refusedLine(i, line, wrong))
		case asked:
			sh.asked = true
		case read.Kind == command.Seat:
			sh.asked, sh.commands = true, append(sh.commands, i)
		case read.Kind == command.Check:
			sh.check = true
		case read.Kind == command.Go:
			sh.run = true
		case read.Kind == command.Clear:
			sh.clears = append(sh.clears, i)
		case read.Kind == command.Say && runsOnToOrder(m, st, lines[i:]):
			sh.asked, sh.refused = true, append(sh.refused, refusedLine(i, line, errors.New("this may be a heading over the next line, so it was not passed on; to say it, end it with a full stop")))
		case read.Kind == command.Say:
			sh.says = append(sh.says, read.Rest)
		default:
			switch check, typo := command.AsksForCheck(line), command.PlayersTypo(line); {
			case !check && typo == nil || readsAsOrder(m, st, line):
				continue
			case check:
				sh.check = true
			default:
				sh.asked, sh.refused = true, append(sh.refused, refusedLine(i, line, typo))
			}
		}
		sh.lines[i] = takenOut
	}
	return sh
}

// runsOnToOrder reports whether the first of some lines breaks off right above an order: "Say Buford falls. In that case,".
func runsOnToOrder(m *Match, st *table.Seat, lines []string) bool {
	first := strings.TrimSpace(lines[0])
	return len(lines) > 1 && (strings.HasSuffix(first, ",") || strings.HasSuffix(first, ":")) && readsAsOrder(m, st, lines[1])
}

// say passes a player's words to his opponent, whatever becomes of his orders.
func say(m *Match, st *table.Seat, words []string) {
	if words == nil {
		return
	}
	enemy := m.Opponent(st)
	if enemy.Address == "" {
		m.messageTo(st).tell(notice.Notice{Title: "Not passed on", Text: "Your opponent is the staff, which reads no messages."})
		return
	}
	if enemy.Invited {
		m.messageTo(st).tell(notice.Notice{Title: "Not passed on", Text: "Your opponent has not joined the game yet."})
		return
	}
	m.messageTo(enemy).tell(notice.Notice{Title: "The " + st.Title() + " says", Quote: strings.Join(words, "\n")})
	m.messageTo(st).Partly = true
	m.messageTo(st).tell(notice.Notice{Title: "Passed on", Text: "Your message has gone to your opponent."})
}

// withoutOrders answers a mail that holds no order. It never ends a turn.
func withoutOrders(m *Match, st *table.Seat, sh sheet, own rules.Verdict) {
	verdict := &rules.Verdict{Lines: inOrder(own.Lines, sh.refused)}
	switch {
	case sh.refused != nil:
		m.messageTo(st).Kind = notice.KindRefusal
	case sh.asked || sh.says != nil:
	case !m.withinRefusalLimit(st, limitEmpty):
		return
	case m.Prompt(st) == nil:
		m.messageTo(st).tell(notice.Notice{Title: "Nothing to do", Text: "What you sent holds no order, and none is wanted from you now."})
	case len(st.Draft) > 0:
		m.refuse(st, `What you sent holds no order. Send "go" to run your draft as it is.`)
	case m.Prompt(st).Kind == rules.PromptTurn:
		m.refuse(st, `What you sent holds no order. To end your turn with nothing new, send "pass".`)
	default:
		m.refuse(st, "What you sent holds no answer to the open questions.")
	}
	m.messageTo(st).Verdict = verdict
}

// runSheet merges a mail's own orders into the draft, and runs the whole unless it is wrong or only to be checked.
func runSheet(m *Match, st *table.Seat, sh sheet, own rules.Verdict, orders bool) error {
	verdict, kept := st.Draft.Merge(m.Game, st.Side(), own)
	verdict.Lines = inOrder(verdict.Lines, sh.refused)
	msg := m.messageTo(st)
	msg.Verdict = &verdict
	dry := sh.check || !orders && !sh.run
	switch {
	case dry:
		msg.Kind = notice.KindCheck
	case !orders && len(st.Draft) == 0:
		m.refuse(st, `There is no draft to run. Send your orders, or "pass" to end your turn with nothing new.`)
	case m.in.trial != nil:
		msg.Kind = notice.KindCheck
	case !sh.run && sh.refused == nil && !own.Answers && own.Err() == nil && verdict.Answers:
		// A mail with only standing orders does not end the turn, so the draft goes on waiting.
		msg.Verdict = &own
		st.Draft = st.Draft.Without(own)
		return applyOrders(m, st, own)
	case verdict.Err() != nil:
		msg.Kind = notice.KindRefusal
	case m.Paused && verdict.Answers:
		m.refuse(st, `The referee has paused the game. Your orders are kept as a draft: send "go" once it resumes.`)
	default:
		st.Draft = nil
		return applyOrders(m, st, verdict)
	}
	st.Draft = kept
	return nil
}

// applyOrders carries out the lines of a verdict that has no refusal.
func applyOrders(m *Match, st *table.Seat, verdict rules.Verdict) error {
	readings := readingsOf(verdict)
	owed, waiting := m.Prompt(st), len(m.Game.Waiting())
	if err := m.order("", st.Side(), readings, ""); err != nil {
		return fmt.Errorf("orders that passed their check could not be applied: %w", err)
	}
	const sealed = "They stay secret until your opponent's are in. Until then you can send new orders, which replace them all."
	switch msg := m.messageTo(st); {
	case !verdict.Answers && slices.ContainsFunc(readings, func(line string) bool { return !strings.HasPrefix(line, "standing ") && line != "auto off" }):
		msg.tell(notice.Notice{Title: "Noted for later", Text: "This ends no turn.", Lines: readings})
	case !verdict.Answers:
		msg.tell(notice.Notice{Title: "Standing orders noted", Lines: readings})
	case owed == nil:
		msg.tell(notice.Notice{Title: "Your earlier orders are replaced by these", Text: sealed, Lines: readings})
	case owed.Kind == rules.PromptTurn && waiting > 1:
		msg.tell(notice.Notice{Title: "Your orders are in", Text: sealed})
	}
	return nil
}

// readingsOf returns a verdict's orders in the strict form, which is what the journal keeps.
func readingsOf(verdict rules.Verdict) (readings []string) {
	for _, l := range verdict.Lines {
		if l.Reading != "" {
			readings = append(readings, l.Reading)
		}
	}
	return readings
}

// inOrder merges the refused commands with the engine's lines, sorted by line number if there are any.
func inOrder(lines, refused []rules.Line) []rules.Line {
	if refused == nil {
		return lines
	}
	all := slices.Concat(lines, refused)
	slices.SortStableFunc(all, func(a, b rules.Line) int { return cmp.Compare(a.Number, b.Number) })
	return all
}
