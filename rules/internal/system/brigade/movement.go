package brigade

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// movement moves a side's pieces one at a time (B-9.12), and brings on its reinforcements (B-9.8a).
type movement phase

func (m movement) Run(g *turn.Game) {
	b := on(g)
	g.House.MoveStart(g, m.Side)
	moves := turn.Verbs("move", "hold", "column", "line", "limber", "unlimber", "mount", "dismount")
	for u, steps := range g.Orders(m.Side, turn.Moving, moves) {
		b.move(u, steps)
	}
	for _, u := range g.BringOn(m.Side) {
		b.enter(u, []field.Cell{u.At})
	}
	g.Push(displace{m.Side.Enemy()})
}

// march is one piece's whole move, worked out on a copy of it.
type march struct {
	army.Unit
	from  field.Cell
	path  []field.Cell
	leg   army.Unit // the copy as its latest "move" began
	words []string
	ended *core.Refusal // why it can do no more
}

// move carries out all of a piece's steps, or none of them.
func (b battle) move(u *army.Unit, steps []order.Step) {
	if i := slices.IndexFunc(steps, func(s order.Step) bool { return s.Verb == "hold" }); i >= 0 {
		if u.Marks |= army.Halted; len(steps) > 1 {
			b.Skip(u, steps[len(steps)-1], core.Refuse("", "%s cannot both hold and move", u.Name).Try("Choose one."))
		}
		return
	}
	m := march{Unit: *u, from: u.At, leg: *u}
	for _, s := range steps {
		if why := b.take(&m, s); why != nil {
			b.Skip(u, s, why)
			return
		}
	}
	if m.At == field.Nowhere { // it chose a formation, and will be brought on in it
		*u = m.Unit
		return
	}
	if m.At != u.At {
		if why := b.CheckEnd(&m.leg, &m.Unit); why != nil {
			b.Skip(u, steps[len(steps)-1], why)
			return
		}
	}
	b.finish(u, &m)
}

func (b battle) take(m *march, s order.Step) *core.Refusal {
	u := &m.Unit
	switch {
	case m.ended != nil:
		return m.ended
	case u.Is(army.Building):
		return core.Refuse("B-6.1a", "%s is building breastworks", u.Name).Try("It can build or move, but not both.")
	case u.Is(army.Fired) && s.Verb == "move":
		return core.Refuse("B-7.3", "%s fires this turn, and so cannot move", u.Name).Try("Choose one.")
	case s.Verb != "move":
		before := u.Formation
		if why := b.change(u, formationOf(s.Verb)); why != nil || u.Formation == before {
			return why
		}
		if m.words = append(m.words, changeWords(u.Formation)); u.Formation == army.Dismounted && u.At != field.Nowhere {
			m.ended = core.Refuse("B-9.7a", "dismounting ends %s's move", u.Name).Try("Move first, and then dismount.")
		}
		return nil
	}
	waypoints, why := b.Waypoints(u, s)
	if why != nil {
		return why
	}
	if u.At == field.Nowhere {
		u.At = b.Gate(u, waypoints[0])
		m.from, m.words = u.At, []string{"arrives at " + b.Field.Name(u.At) + formedWords(u.Formation)}
	}
	m.leg = *u
	path, why := b.Plot(u, waypoints)
	if len(path) > 0 {
		m.path, m.words = append(m.path, path...), append(m.words, "moves to "+b.Field.Name(u.At))
	}
	return why
}

// finish makes a march real.
func (b battle) finish(u *army.Unit, m *march) {
	event := core.Event{Kind: core.EventFormation, Rule: "B-9.4", Side: u.Side, Units: []string{u.Name}, To: b.Field.Name(m.At)}
	if len(m.path) > 0 {
		event.Kind, event.Rule, event.Path = core.EventMove, "B-9.13", b.Trail(m.from, m.path)
	}
	entered := m.path
	if u.Status == army.Arriving {
		event.Kind, event.Rule, event.Path = core.EventArrival, "B-9.8a", b.Trail(m.from, m.path)
		entered = append([]field.Cell{m.from}, m.path...)
	}
	u.Formation, u.Spent, u.Marks = m.Formation, m.Spent, m.Marks
	if m.At != u.At {
		b.Place(u, m.At)
	}
	if m.words != nil {
		event.Text = u.Name + " " + core.List(m.words, "and") + "."
		b.Tell(event)
	}
	b.enter(u, entered)
}

// enter gives effect to the hexes that a unit has moved or advanced through.
func (b battle) enter(u *army.Unit, path []field.Cell) {
	for _, c := range path {
		b.occupy(u, c)
	}
	b.overrun(u, path)
}

func formedWords(f army.Formation) string {
	switch f {
	case "":
		return ""
	case army.Line, army.Column:
		return " in " + string(f)
	}
	return " " + string(f)
}

func changeWords(f army.Formation) string {
	if f == army.Line || f == army.Column {
		return "forms " + string(f)
	}
	return strings.TrimSuffix(string(f), "ed") + "s"
}
