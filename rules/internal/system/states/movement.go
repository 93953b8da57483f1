package states

import (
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
