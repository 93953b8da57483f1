package adjudicator

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// A draftLine is a good line that is kept for a seat's next reply.
type draftLine struct {
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// names reports whether a mail has a line that takes the place of a draft's.
func names(own rules.Verdict, d draftLine) bool {
	return slices.ContainsFunc(own.Lines, d.replacedBy)
}

func (d draftLine) replacedBy(l rules.Line) bool {
	return l.Text == d.Text || l.Subject != "" && l.Subject == d.Subject
}

// merge checks a mail's lines together with the seat's draft, and returns the
// good ones as the next draft. A new line stands where the one that it replaces
// stood, because units move in the order of their lines.
func (s *sitting) merge(st *seat, own rules.Verdict) (rules.Verdict, []draftLine) {
	verdict := own
	if len(st.Draft) > 0 {
		var merged []rules.Line // a Number of 0 marks a line from the draft
		rest := slices.Clone(own.Lines)
		for _, d := range st.Draft {
			if !names(own, d) {
				merged = append(merged, rules.Line{Text: d.Text})
			}
			for i := slices.IndexFunc(rest, d.replacedBy); i >= 0; i = slices.IndexFunc(rest, d.replacedBy) {
				merged = append(merged, rest[i])
				rest = slices.Delete(rest, i, i+1)
			}
		}
		verdict = s.checkMerged(st.side(), append(merged, rest...))
	}
	var draft []draftLine
	for _, l := range verdict.Lines {
		if l.Refusal == nil && !l.Unread() {
			draft = append(draft, draftLine{l.Subject, l.Text})
		}
	}
	return verdict, draft
}

// checkMerged gives each line its number in the mail. A line of the draft has
// none, so its refusal becomes a fault of the sheet.
func (s *sitting) checkMerged(side rules.Side, merged []rules.Line) rules.Verdict {
	texts := make([]string, len(merged))
	for i, l := range merged {
		texts[i] = l.Text
	}
	verdict := s.game.Check(side, texts)
	var lines []rules.Line
	for _, l := range verdict.Lines {
		if l.Number = merged[l.Number-1].Number; l.Number > 0 || l.Refusal == nil {
			lines = append(lines, l)
			continue
		}
		fault := *l.Refusal
		fault.Why = fmt.Sprintf("%q has been dropped from your draft: %s", l.Text, fault.Why)
		verdict.Faults = append(verdict.Faults, &fault)
	}
	verdict.Lines = lines
	return verdict
}

// clear obeys `clear` and `clear UNIT`.
func (s *sitting) clear(st *seat, line string) error {
	_, unit := command(line)
	if unit == "" || strings.EqualFold(unit, "all") || strings.EqualFold(unit, "draft") {
		st.Draft = nil
		return nil
	}
	name := strings.ReplaceAll(unit, " ", "")
	for _, c := range s.game.View(st.Name, nil).Counters {
		if c.Side == st.side() && strings.EqualFold(c.Designation, name) {
			name = c.Name
		}
	}
	about := func(d draftLine) bool {
		return strings.EqualFold(strings.ReplaceAll(d.Subject, " ", ""), name) || strings.EqualFold(d.Text, unit)
	}
	if !slices.ContainsFunc(st.Draft, about) {
		return fmt.Errorf(`your draft has no line for %s; "clear" alone empties it`, unit)
	}
	st.Draft = slices.DeleteFunc(st.Draft, about)
	return nil
}
