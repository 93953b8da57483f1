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
	for u, steps := range g.Orders(m.Side, turn.Moving, b.ofActiveFormation("move", "hold", "face")) {
		b.movePiece(u, steps)
	}
	for _, u := range tactics.BringOn(g, m.Side) {
		b.noteArrival(u)
		b.enterAreas(u, []field.Cell{u.At})
	}
	g.Push(b.declareAssaults(m.Side)...)
	g.Push(tactics.Displace{Side: m.Side.Enemy()})
}

// ofActiveFormation returns a test that wants some verbs of the active formation.
func (b battle) ofActiveFormation(verbs ...string) func(*army.Unit, order.Step) bool {
	return func(u *army.Unit, s order.Step) bool { return slices.Contains(verbs, s.Verb) && b.game.Acting(u) }
}

// movePiece carries out a piece's steps, any "face" last.
func (b battle) movePiece(u *army.Unit, steps []order.Step) {
	isFace := func(s order.Step) bool { return s.Verb == "face" }
	if moves := slices.DeleteFunc(slices.Clone(steps), isFace); len(moves) > 0 {
		arrives := u.Status == army.Arriving
		entered := tactics.MovePiece(b.game, u, moves, func(m *turn.Move, s order.Step) *core.Refusal {
			if m.Is(army.Fired) {
				return core.Refuse("S-13", "%s charges or bombards in this turn, and so cannot move", u.Name).Try("Choose one.")
			}
			return tactics.Walk(b.game, m, s)
		})
		if arrives && u.Active() {
			b.noteArrival(u)
		}
		b.enterAreas(u, entered)
	}
	for _, s := range steps {
		if !isFace(s) {
			continue
		}
		if why := b.obeyFace(u, s); why != nil {
			b.game.Skip(u, s, why)
		}
	}
}

func (b battle) noteArrival(u *army.Unit) {
	t := b.tracksOf()
	t.Marching = append(t.Marching, u.ID)
}

// enterAreas gives effect to the areas that a piece has gone through.
func (b battle) enterAreas(u *army.Unit, path []field.Cell) {
	if len(path) == 0 {
		return
	}
	tactics.Enter(b.game, u, path, u.Kind == army.Infantry)
	b.faceEnemy(u)
}

// relocate moves a unit in the course of a fight. Leaders go along, unless other troops stay.
func (b battle) relocate(u *army.Unit, kind core.EventKind, rule, verb string, path ...field.Cell) {
	from, to := u.At, path[len(path)-1]
	b.game.Place(u, to)
	text := u.Name + " " + verb + " " + b.game.Field.Name(to)
	if leaders := tactics.LeadersIn(b.game, u.Side, from); len(leaders) > 0 && b.troopsIn(from) == nil {
		for _, leader := range leaders {
			b.game.Place(leader, to)
		}
		text += ", with " + core.List(army.Names(leaders), "and")
	}
	b.game.Emit(b.game.MoveEvent(kind, rule, u, from, path, text+"."))
	b.enterAreas(u, path)
}
