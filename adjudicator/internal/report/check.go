package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

const (
	maxEcho   = 160 // letters of a player's line that are shown back to him
	maxUnread = 8   // lines not read that are shown
)

// dryRun is the body of a check or a refusal.
func (w writer) dryRun() {
	if w.Verdict == nil {
		w.draft()
		w.questions()
		w.pictures(w.Pictures)
		return
	}
	w.refusals()
	w.sheet()
	w.readings()
	w.unread()
	if w.Verdict.Err() != nil {
		w.questions()
	}
	w.pictures(w.Pictures)
	if w.Kind == notice.KindCheck {
		w.forecast()
	}
}

// forecast gives the odds, and what the sheet leaves to the staff or to nobody.
func (w writer) forecast() {
	w.section(styleHeading, "What would happen", func() {
		w.chronicle.writeEvents(where(w.Verdict.Preview, func(e rules.Event) bool { return e.Kind != rules.EventTurn && !isOrder(e) }))
	})
	w.section(styleHeading, "Your staff would add", func() { w.fixed(keepOwnPiece, w.Verdict.Staff...) })
	w.section(styleHeading, "Staff orders that would be dropped", func() {
		for _, l := range w.Verdict.Dropped {
			b := w.add(styleItem, "", l.Text)
			if b.priority = keepMinor; l.Refusal != nil {
				b.note(capital(l.Refusal.Reason()))
			}
		}
	})
	if len(w.Verdict.Idle) > 0 {
		w.heading("With nothing to do")
		w.para("%s.", list(w.Verdict.Idle, "and"))
	}
}

// refusals names each bad line, its rule and a way out. A rule is quoted once.
func (w writer) refusals() {
	quoted := map[string]bool{}
	refuse := func(lead, reason string, r *rules.Refusal) {
		b := w.add(styleAlert, lead, reason).note(r.Hint)
		if b.priority = keepSheet; r.Quote != "" && !quoted[r.Rule] {
			b.note("Rule " + r.Rule + ": " + r.Quote)
			quoted[r.Rule] = true
		}
	}
	said := map[string]bool{} // the orders of one line may share a refusal
	for _, l := range w.Verdict.Lines {
		if l.Refusal == nil {
			continue
		}
		if lead := fmt.Sprintf(`Line %d, "%s":`, l.Number, clip(l.Text, maxEcho)); !said[lead+l.Refusal.Why] {
			said[lead+l.Refusal.Why] = true
			refuse(lead, l.Refusal.Reason(), l.Refusal)
		}
	}
	for _, fault := range w.Verdict.Faults {
		refuse("", capital(fault.Reason()), fault)
	}
}

// sheet shows the good lines as understood, and then whatever else is in the draft.
func (w writer) sheet() {
	good := where(w.Verdict.Lines, func(l rules.Line) bool { return l.Reading != "" && (l.Refusal == nil || l.Unsure) })
	title := "Your orders, as understood"
	if len(w.Draft) > 0 {
		title = "Your draft, as understood"
	}
	w.section(styleHeading, title, func() {
		for _, l := range good {
			w.fixed(keepSheet, l.Reading)
		}
	})
	isShown := func(line string) bool {
		return slices.ContainsFunc(good, func(l rules.Line) bool { return l.Reading == line || clean(l.Text) == clean(line) })
	}
	if slices.ContainsFunc(w.Draft, func(line string) bool { return !isShown(line) }) {
		w.draft()
	}
}

func (w writer) draft() {
	w.section(styleHeading, "Your draft", func() { w.fixed(keepSheet, w.Draft...) })
}

// readings shows each line that was not in the strict form beside what it was taken to mean.
func (w writer) readings() {
	if w.Verdict == nil {
		return
	}
	letters := func(line string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), ""))
	}
	lines := where(w.Verdict.Lines, func(l rules.Line) bool { return l.Number > 0 && l.Reading != "" && l.Refusal == nil })
	slices.SortStableFunc(lines, func(a, b rules.Line) int { return a.Number - b.Number }) // a draft may have put them in another order
	w.section(styleHeading, "How your words were read", func() {
		for len(lines) > 0 {
			first := lines[0]
			same := where(lines, func(l rules.Line) bool { return l.Number == first.Number })
			if lines = lines[len(same):]; letters(first.Text) != letters(first.Reading) {
				read := strings.Join(each(same, func(l rules.Line) string { return l.Reading }), "; ")
				w.add(styleItem, "", `"`+clip(first.Text, maxEcho)+`"`).note("Read as: " + read).priority = keepSheet
			}
		}
	})
}

// unread shows what was taken for talk, so that no order is lost unseen.
func (w writer) unread() {
	if w.Verdict == nil {
		return
	}
	refusalsShown := w.Kind == notice.KindCheck || w.Kind == notice.KindRefusal
	talk := func(l rules.Line) bool { return l.Unread() && !l.Heading || l.Unclear && !refusalsShown }
	lines := each(where(w.Verdict.Lines, talk), func(l rules.Line) string { return `"` + clip(l.Text, maxEcho/2) + `"` })
	if len(lines) > 0 {
		w.add(styleSmall, "Not read as orders:", strings.TrimSpace(few(lines, maxUnread, "and")))
	}
}
