package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// brief reports whether this mail is to be short. A first or last mail and an answer to a command never are.
func (w writer) brief() bool {
	return w.Brief && !w.Opening && slices.Contains([]notice.Kind{notice.KindTurn, notice.KindQuestion, notice.KindResult}, w.Kind)
}

// briefBody stands for the log and the position, in a brief report. It has no headings, since each takes three lines.
func (w writer) briefBody() {
	if w.teller.long() {
		w.chronicle.digest(w.view.Events)
		w.heading("The position")
	} else {
		w.chronicle.movesByFormation()
		w.chronicle.owed(true)
	}
	w.briefScore()
	if w.Kind == notice.KindQuestion {
		w.piecesInQuestion()
	} else {
		w.briefRosters()
	}
	for _, s := range w.view.Sections {
		lead := s.Title + ":"
		stopped := each(s.Lines, func(line string) string { return strings.TrimSuffix(line, ".") + "." })
		for lines := range slices.Chunk(stopped, mostInParagraph) {
			w.add(styleItem, lead, strings.Join(lines, " ")).priority, lead = keepOwnPiece, ""
		}
	}
}

// briefScore gives the points, and who comes on next turn.
func (w writer) briefScore() {
	var says []string
	for _, side := range w.sides() {
		for _, s := range where(w.view.Scores, func(s rules.Score) bool { return s.Side == side }) {
			says = append(says, fmt.Sprint(side.Title(), " ", s.Points))
		}
	}
	if says != nil {
		w.add(styleItem, "Score:", commas(says)+".")
	}
	soon := where(w.view.Arrivals, func(a rules.Arrival) bool { return a.Turn <= w.view.Turn+1 })
	w.chronicle.listed("", "due", each(soon, func(a rules.Arrival) string {
		return fmt.Sprintf("%s %s by %s", a.Side.Title(), few(a.Units, 1, "and"), a.Entry)
	}), keepEnemyPiece)
}

// briefRosters gives the place and strength of the reader's pieces, by formation, and those of the enemy's units.
func (w writer) briefRosters() {
	for _, side := range w.sides() {
		pieces := where(w.view.Counters, func(c rules.Counter) bool { return c.Side == side && !slices.Contains(c.State, "eliminated") })
		if side != w.side {
			w.chronicle.listed(side, "units", each(where(pieces, isUnit), w.briefly), keepEnemyPiece)
			continue
		}
		led := where(w.formations(each(pieces, func(c rules.Counter) string { return c.Name }), superior), func(f formation) bool { return len(f.units) > 1 })
		for _, f := range led {
			leader := w.pieces[f.leader]
			units := each(f.units, func(name string) string {
				c := w.pieces[name]
				if c.At == "" && c.Entry == leader.Entry { // His place is theirs.
					c.Entry, c.Formation = "", ""
				}
				return w.briefly(c)
			})
			w.add(styleItem, w.briefly(leader)+":", commas(units)+".").mark(side, keepOwnPiece)
			pieces = where(pieces, func(c rules.Counter) bool { return c.Name != f.leader && !slices.Contains(f.units, c.Name) })
		}
		label := "pieces"
		if len(led) > 0 {
			label = "others"
		}
		w.chronicle.listed(side, label, each(pieces, w.briefly), keepOwnPiece)
	}
}

// nearQuestion is how many yards around a piece in question the others are listed.
const nearQuestion = 500

// piecesInQuestion lists the units that bear on the reader's answer. His next turn brings the whole roster.
func (w writer) piecesInQuestion() {
	near := func(c rules.Counter) bool {
		return c.At != "" && isUnit(c) && w.Prompt != nil && slices.ContainsFunc(w.Prompt.Questions, func(q rules.Question) bool {
			return distance(c.Centre, w.pieces[q.Unit].Centre) <= nearQuestion
		})
	}
	for _, side := range w.sides() {
		w.chronicle.listed(side, "units at hand", each(where(w.view.Counters, func(c rules.Counter) bool { return c.Side == side && near(c) }), w.briefly), keepOwnPiece)
	}
}

// briefly is a piece in a few words: "Davis (A12.23) 20 ROUTED".
func (w writer) briefly(c rules.Counter) string {
	words := []string{c.Name}
	if c.At != "" || c.Entry != "" {
		words = append(words, "("+cmp.Or(w.cellName(c.At), "enters at "+c.Entry)+")")
	}
	if c.Strength > 0 {
		words = append(words, fmt.Sprint(c.Strength))
	}
	if c.Side == w.side && slices.Contains([]string{"column", "limbered", "mounted"}, c.Formation) {
		words = append(words, c.Formation)
	}
	states := where(c.Conditions(), func(state string) bool { return state != "arriving" && state != "repl" })
	return strings.TrimSpace(strings.Join(words, " ") + " " + strings.Join(each(states, shout), "/"))
}

// briefReply ends a brief report with the ways to learn more.
func (w writer) briefReply() {
	turn := w.view.Turn
	if len(w.view.Events) > 0 {
		turn = w.view.Events[0].Turn
	}
	says := fmt.Sprintf(`For more: "status", "report turn %d" or "reports full".`, turn)
	if w.Kind == notice.KindQuestion {
		says = "Reply with one line for each choice. " + says
	}
	w.add(styleSmall, "", says)
}
