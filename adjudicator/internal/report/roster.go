package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"adjutant/rules"
)

// maxDepth is as far as a phone can afford to indent a chain of command.
const maxDepth = 3

func (w writer) rosters() {
	guide := newReachGuide(w.view, w.centres)
	for _, side := range w.sides() {
		title, p := side.Title()+" forces", keepEnemyPiece
		if side == w.side {
			title, p = "Your forces", keepOwnPiece
		} else if w.side != "" {
			title = "The enemy, as known"
		}
		w.offer(`"map" and a piece's name shows where it is and can go.`, func() {
			w.section(styleHeading, title, func() { w.roster(side, p, guide) })
		})
	}
}

func (w writer) roster(side rules.Side, p priority, guide reachGuide) {
	var lost []string
	for _, c := range w.view.Counters {
		switch {
		case c.Side != side:
		case slices.Contains(c.State, "eliminated"):
			lost = append(lost, c.Name)
		default:
			b := w.add(styleItem, c.Name, w.describe(c)).note(guide.reach(c)).note(w.targets(c, guide))
			b.depth, b.priority, b.notesPriority = min(c.Depth, maxDepth), p, keepReach
		}
	}
	if lost != nil {
		w.add(styleItem, "Lost:", list(lost, "and")+".").priority = p
	}
}

// describe says where a piece is and what shape it is in:
// "(A15.19): infantry 9/12, morale 7, line, ROUTED".
func (w writer) describe(c rules.Counter) string {
	place := cmp.Or(w.cellName(c.At), "off the map")
	states, conditions := c.State, c.Conditions()
	if c.At == "" && c.Entry != "" {
		place = "enters at " + c.Entry
		states = where(states, func(state string) bool { return state != "arriving" })
	}
	kind := c.Kind
	switch {
	case c.Strength > 0 && c.Full > c.Strength:
		kind += fmt.Sprintf(" %d/%d", c.Strength, c.Full)
	case c.Strength > 0:
		kind += fmt.Sprintf(" %d", c.Strength)
	}
	parts := []string{"(" + place + "): " + kind}
	if c.Morale != "" {
		parts = append(parts, "morale "+c.Morale)
	}
	parts = append(parts, c.Formation, facing(c))
	for _, state := range states {
		if slices.Contains(conditions, state) {
			parts = append(parts, shout(state))
		} else {
			parts = append(parts, "fire level "+c.Level)
		}
	}
	return commas(parts)
}

// shout writes a state in capitals, which stand out in plain text too.
func shout(state string) string { return strings.ToUpper(strings.ReplaceAll(state, "-", " ")) }

// facing names the nearest of eight compass points, unless the piece's formation tells it already.
func facing(c rules.Counter) string {
	if c.Faces == nil || c.Toward != "" {
		return ""
	}
	eighths := math.Round(math.Atan2(c.Faces.X-c.Centre.X, c.Faces.Y-c.Centre.Y) / (math.Pi / 4))
	return "facing " + [8]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[int(eighths+8)%8]
}
