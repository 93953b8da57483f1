// Package draft keeps the good lines of a sheet that has not run, and merges a later mail into them.
package draft

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// A Draft is the lines that are kept for a seat's next reply.
type Draft []Line

// A Line is one order of a draft, in the strict form. A later order with the same Subject, which is usually a unit, replaces it.
type Line struct {
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// replaces reports whether a mail has a line that takes the place of a draft's.
func replaces(own rules.Verdict, d Line) bool {
	return slices.ContainsFunc(own.Lines, d.replacedBy)
}

func (d Line) replacedBy(l rules.Line) bool {
	return l.Reading == d.Text || l.Subject != "" && l.Subject == d.Subject
}

// Without returns the lines that a mail does not replace.
func (kept Draft) Without(own rules.Verdict) Draft {
	return slices.DeleteFunc(kept, func(d Line) bool { return replaces(own, d) })
}

// Merge checks a mail's lines together with the draft, and returns the
// good ones as the next draft. A new line stands where the one that it replaces
// stood, because units move in the order of their lines.
func (kept Draft) Merge(game *rules.Game, side rules.Side, own rules.Verdict) (rules.Verdict, Draft) {
	verdict := own
	if len(kept) > 0 {
		var merged []rules.Line // a Number of 0 marks a line from the draft
		rest := slices.Clone(own.Lines)
		for _, d := range kept {
			if !replaces(own, d) {
				merged = append(merged, rules.Line{Text: d.Text, Reading: d.Text})
			}
			for i := slices.IndexFunc(rest, d.replacedBy); i >= 0; i = slices.IndexFunc(rest, d.replacedBy) {
				merged = append(merged, rest[i])
				rest = slices.Delete(rest, i, i+1)
			}
		}
		verdict = checkMerged(game, side, append(merged, rest...))
	}
	var draft Draft
	for _, l := range verdict.Lines {
		if l.Reading != "" && (l.Refusal == nil || l.Unsure) {
			draft = append(draft, Line{l.Subject, l.Reading})
		}
	}
	return verdict, draft
}

// checkMerged checks the lines' readings together. Each line keeps its number and its words in the mail, and any
// doubt of what those mean. A line from the draft has no number, so its refusal is reported as a fault of the whole sheet.
func checkMerged(game *rules.Game, side rules.Side, merged []rules.Line) rules.Verdict {
	readings := make([]string, len(merged))
	for i, l := range merged {
		readings[i] = l.Reading
	}
	verdict := game.Check(side, readings)
	checked := verdict.Lines
	verdict.Lines = nil
	for i, typed := range merged {
		if typed.Reading == "" {
			verdict.Lines = append(verdict.Lines, typed)
		}
		for ; len(checked) > 0 && checked[0].Number == i+1; checked = checked[1:] {
			l := checked[0]
			if l.Number, l.Text = typed.Number, typed.Text; typed.Unsure && l.Refusal == nil {
				l.Unsure, l.Refusal = true, typed.Refusal
			}
			if l.Number > 0 || l.Refusal == nil {
				verdict.Lines = append(verdict.Lines, l)
				continue
			}
			fault := *l.Refusal
			fault.Why = fmt.Sprintf("%q has been dropped from your draft: %s", l.Text, fault.Why)
			verdict.Faults = append(verdict.Faults, &fault)
		}
	}
	return verdict
}

// Clear drops one unit's lines, or all if none is named. It calls pieces, for those that the side knows of, only if one is named.
func (kept Draft) Clear(pieces func() []rules.Counter, side rules.Side, unit string) (Draft, error) {
	if unit == "" || strings.EqualFold(unit, "all") || strings.EqualFold(unit, "draft") {
		return nil, nil
	}
	name := strings.ReplaceAll(unit, " ", "")
	own := false // To clear a piece that has no line is harmless, but an unknown name may be a typo.
	for _, c := range pieces() {
		if c.Side == side && (strings.EqualFold(c.Name, name) || strings.EqualFold(c.Designation, name)) {
			name, own = c.Name, true
		}
	}
	about := func(d Line) bool {
		subject, _, _ := strings.Cut(d.Subject, ",") // an order for later has its time after a comma
		return strings.EqualFold(strings.ReplaceAll(subject, " ", ""), name) || strings.EqualFold(d.Text, unit)
	}
	if !own && !slices.ContainsFunc(kept, about) {
		return kept, fmt.Errorf(`your draft has no line for %s; "clear" alone empties it`, unit)
	}
	return slices.DeleteFunc(kept, about), nil
}
