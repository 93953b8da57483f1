package report

import "adjutant/rules"

// Story tells a view's events in a few short sentences. The viewer's own side is "you".
func Story(v *rules.View) []string { return newTeller(newScene(v.Viewer, v)).story() }

// A Line is one entry of a log.
type Line struct {
	Heading bool       `json:"heading,omitempty"` // it names the turn of the lines that follow
	Side    rules.Side `json:"side,omitempty"`    // whose pieces act
	Text    string     `json:"text"`
	Notes   []string   `json:"notes,omitempty"` // the rolls, with their modifiers and rules
}

// Log tells a view's events in order, as a full report does under "What happened" and "Marches".
// Events of four turns or more are told by the hour and by formation.
func Log(v *rules.View) (lines []Line) {
	c := newChronicle(newTeller(newScene(v.Viewer, v)), &document{})
	c.happenings()
	c.marchTable()
	for _, b := range where(c.blocks, func(b *block) bool { return b.style != styleSmall }) {
		lines = append(lines, Line{b.style != styleItem, b.side, b.words(), b.notes})
	}
	return lines
}
