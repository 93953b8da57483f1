package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// accept stores a checked sheet in the game, and marks the side's prompt as answered if the sheet answers it.
// It returns the events that it has emitted of conditions and orders for later.
func accept(g *Game, p *parsedSheet) (notes []core.Event) {
	for _, s := range p.standing {
		setStanding(g, p.side, s[0], s[1])
	}
	prompt := g.PendingFor(p.side)
	answers := p.answers && prompt != nil
	if answers && prompt.Kind == core.PromptTurn && len(g.Pending) > 1 {
		undoSheet(g, prompt)
		prompt.Undo = newSheetUndo(g, p.side)
	}
	if p.until != (delegation{}) || p.autoOff {
		g.Sides[p.side.Index()].Until = p.until
	}
	if prompt != nil && prompt.Undo != nil { // otherwise undoSheet would take back what was sent apart from the sheet
		undo := *prompt.Undo
		if p.autoOff {
			undo.Until = delegation{}
		}
		if !answers {
			undo.Later, _ = amendLater(g, p, undo.Later)
		}
		prompt.Undo = &undo
	}
	state := &g.Sides[p.side.Index()]
	state.Later, notes = amendLater(g, p, state.Later)
	due := &release{}
	if answers && prompt.Kind == core.PromptTurn {
		due = releaseLater(g, p)
	}
	notes = slices.Concat(notes, due.events, p.notes)
	for i := range notes {
		notes[i].Turn = g.Turn
		g.Emit(notes[i])
	}
	if !answers {
		return notes
	}
	if prompt.Kind == core.PromptQuestion {
		others := slices.DeleteFunc(slices.Clone(g.Given), func(a Answer) bool {
			return slices.ContainsFunc(prompt.Open, func(q Question) bool { return q.Unit == a.For && q.Kind == a.Kind })
		})
		g.Given = slices.Concat(others, p.given)
	} else {
		setMissions(g, slices.Concat(due.missions, p.missions))
		acceptSheet(g, p, append(slices.Clip(p.orders), due.orders...))
	}
	prompt.Answered = true
	return notes
}

// acceptSheet makes the orders of a turn into the side's Sheet. Any of the player's own orders
// that are left from before a pause stay on it, unless he has named the same piece again.
func acceptSheet(g *Game, p *parsedSheet, orders []order.Order) {
	sheet := g.Sheet(p.side)
	*sheet = Sheet{
		Orders:  slices.Concat(joinSheets(g, sheet.Orders, orders), p.staffOrders),
		Ordered: slices.Concat(sheet.Ordered, orderedByPlayer(g, p.side, inForce(g, p.side, orders))),
		Paths:   p.paths,
		Pauses:  slices.Concat(sheet.Pauses, p.pauses),
		Auto:    sheet.Auto || p.auto,
	}
	for _, line := range p.verdict.Staff {
		g.EmitSecret(core.Labelled("Staff", core.Event{Kind: core.EventOrder, Side: p.side, Text: line + "."}))
	}
}

// sheetUndo holds the formation orders, the delegation and the orders for later that a side had before it sent its sheet.
// Where both sides write at once, this lets a second sheet replace all the effects of the first.
type sheetUndo struct {
	Missions map[army.ID]*army.Mission `json:"missions,omitempty"`
	Until    delegation                `json:"until,omitzero"`
	Later    []laterOrder              `json:"later,omitempty"`
}

func newSheetUndo(g *Game, side core.Side) *sheetUndo {
	undo := &sheetUndo{Missions: map[army.ID]*army.Mission{}, Until: g.Sides[side.Index()].Until, Later: g.Sides[side.Index()].Later}
	for u := range g.Of(side) {
		if u.Mission != nil {
			undo.Missions[u.ID] = u.Mission
		}
	}
	return undo
}

// undoSheet withdraws a sheet that is waiting for the enemy's, if there is one. The standing orders that it set stay.
func undoSheet(g *Game, p *Pending) {
	if p.Undo == nil {
		return
	}
	for u := range g.Of(p.Side) {
		u.Mission = p.Undo.Missions[u.ID]
	}
	state := &g.Sides[p.Side.Index()]
	state.Sheet, state.Until, state.Later = Sheet{}, p.Undo.Until, p.Undo.Later
}

// Sealed returns a player's own lines while his sheet waits for the enemy's, and otherwise nil.
func (g *Game) Sealed(side core.Side) []string {
	if prompt := g.PendingFor(side); prompt == nil || prompt.Undo == nil {
		return nil
	}
	lines := formatOrders(g, slices.DeleteFunc(slices.Clone(g.Sheet(side).Orders), func(o order.Order) bool { return o.Staff }))
	for _, phase := range g.Sheet(side).Pauses {
		lines = append(lines, "pause after "+phase)
	}
	return lines
}
