package states

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// movement moves the active formation, brings on its reinforcements, and declares its assaults (S-12).
type movement turn.Phase

func (m movement) Run(g *turn.Game) {
	b := battleOf(g)
	for u, steps := range g.Orders(m.Side, turn.Moving, ofActiveFormation(g, "move", "hold", "face")) {
		movePiece(g, u, steps)
	}
	for _, u := range tactics.BringOn(g, m.Side) {
		noteArrival(g, u)
		enterAreas(g, u, []field.Cell{u.At})
	}
	g.Push(b.declareAssaults(m.Side)...)
	g.Push(tactics.Displace{Side: m.Side.Enemy()})
}

// ofActiveFormation returns a test that wants some verbs of the active formation.
func ofActiveFormation(g *turn.Game, verbs ...string) func(*army.Unit, order.Step) bool {
	return func(u *army.Unit, s order.Step) bool { return slices.Contains(verbs, s.Verb) && g.Acting(u) }
}

// movePiece carries out a piece's steps, any "face" last.
func movePiece(g *turn.Game, u *army.Unit, steps []order.Step) {
	isFace := func(s order.Step) bool { return s.Verb == "face" }
	if moves := slices.DeleteFunc(slices.Clone(steps), isFace); len(moves) > 0 {
		arrives := u.Status == army.Arriving
		entered := tactics.MovePiece(g, u, moves, func(m *turn.Move, s order.Step) *core.Refusal {
			if m.Is(army.Fired) {
				return core.Refuse("S-13", "%s charges or bombards in this turn, and so cannot move", u.Name).Try("Choose one.")
			}
			return tactics.Walk(g, m, s)
		})
		if arrives && u.Active() {
			noteArrival(g, u)
		}
		enterAreas(g, u, entered)
	}
	for _, s := range steps {
		if !isFace(s) {
			continue
		}
		if why := obeyFace(g, u, s); why != nil {
			g.Skip(u, s, why)
		}
	}
}

func noteArrival(g *turn.Game, u *army.Unit) {
	t := tracksOf(g)
	t.Marching = append(t.Marching, u.ID)
}

// enterAreas gives effect to the areas that a piece has gone through.
func enterAreas(g *turn.Game, u *army.Unit, path []field.Cell) {
	if len(path) == 0 {
		return
	}
	tactics.Enter(g, u, path, u.Kind == army.Infantry)
	faceEnemy(g, u)
}

// relocate moves a unit in the course of a fight. Leaders go along, unless other troops stay.
func relocate(g *turn.Game, u *army.Unit, kind core.EventKind, rule, verb string, path ...field.Cell) {
	from, to := u.At, path[len(path)-1]
	g.Place(u, to)
	text := u.Name + " " + verb + " " + g.Field.Name(to)
	if leaders := tactics.LeadersIn(g, u.Side, from); len(leaders) > 0 && troopsIn(g, from) == nil {
		for _, leader := range leaders {
			g.Place(leader, to)
		}
		text += ", with " + core.List(army.Names(leaders), "and")
	}
	g.Emit(g.MoveEvent(kind, rule, u, from, path, text+"."))
	enterAreas(g, u, path)
}

// allowance is how many areas a piece may move (S-14, S-4).
func (b battle) allowance(u *army.Unit) int {
	areas := 2
	switch {
	case u.Kind == army.Leader:
		return 4
	case u.Kind == army.Cavalry || b.rating(u).horse:
		areas = 3
	}
	if u.Is(army.OutOfCommand) {
		areas--
	}
	return areas
}

// Mobility implements turn.System. Every area costs the same, and no enemy stops a piece that passes him.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	b := battleOf(g)
	var shunned []field.Cell
	if u.Is(army.OutOfCommand) && u.Kind != army.Leader {
		shunned = g.Positions(u.Side.Enemy())
	}
	return turn.Mobility{
		Allowance: b.allowance(u), Per: 1, Rates: field.Rates{Cheapest: 1},
		Terrain: func(field.Cell, field.Link) int { return 1 },
		Enemy: func(from field.Cell, l field.Link) (int, bool, *turn.Bar) {
			switch {
			case !s.Fits(g, u, l.To):
				return 0, false, noRoom(g, u, l.To)
			case shunned != nil && g.Field.Nearest(l.To, shunned) < g.Field.Nearest(from, shunned):
				return 0, false, &turn.Bar{Rule: "S-4", Why: "is out of command, and cannot move closer to the enemy", Hint: "Bring its leader to it."}
			case isNight(g) && u.Fights() && g.Beside(u.Side.Enemy(), l.To):
				return 0, false, &turn.Bar{Rule: "S-43", Why: "cannot move next to the enemy at night"}
			}
			return 0, false, nil
		},
	}
}

func noRoom(g *turn.Game, u *army.Unit, c field.Cell) *turn.Bar {
	for other := range g.In(c) {
		if other.Side != u.Side {
			return &turn.Bar{Rule: "S-15", Why: "cannot enter " + g.Field.Name(c) + ", which the enemy holds"}
		}
	}
	return &turn.Bar{Rule: "S-15", Why: fmt.Sprintf("does not fit in %s, which has room for strength %d", g.Field.Name(c), roomIn(g, u, c))}
}

// roomIn is the strength that would still fit in an area, a unit's own left out.
func roomIn(g *turn.Game, u *army.Unit, c field.Cell) int {
	room := g.Field.Capacity(c)
	for other := range g.In(c) {
		if other.Troops() && other.ID != u.ID {
			room -= other.Strength
		}
	}
	return room
}

// Fits keeps a piece out of the enemy's areas, and infantry and cavalry within an area's capacity (S-15, S-16).
func (s *system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return !g.Shuts(u, c) && (!u.Troops() || u.Strength <= roomIn(g, u, c))
}

// Controls lets infantry and cavalry cover the areas around them. That slows
// no move: it only blocks an entry (S-39) and cuts a unit off (H-XI.1).
func (s *system) Controls(_ *turn.Game, u *army.Unit, _ field.Cell) bool { return u.Troops() }
