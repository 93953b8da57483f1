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
	arrived := func(pieces []*army.Unit) {
		for _, u := range pieces {
			noteArrival(g, u)
			enterAreas(g, u, []field.Cell{u.At})
		}
	}
	for u, steps := range g.Orders(m.Side, turn.Moving, ofActiveFormation(g, "move", "hold", "face")) {
		if first := movesLater(g, u, steps); first != nil && g.InDryRun() {
			g.Skip(u, steps[0], core.Refuse("S-47", "%s is to join a piece of %s's formation, which moves after his own", u.Name, first.Name).
				Try(`Write "activate %s, %s", or name an area.`, first.Name, formationOf(g, u).Name))
			continue
		}
		arrived(tactics.BringOnFriend(g, u, steps))
		movePiece(g, u, steps)
	}
	arrived(tactics.BringOn(g, m.Side))
	g.Push(b.declareAssaults(m.Side)...)
	g.Push(tactics.Displace{Side: m.Side.Enemy()})
}

// ofActiveFormation returns a filter for Game.Orders that picks the active formation's steps with any of some verbs.
func ofActiveFormation(g *turn.Game, verbs ...string) func(*army.Unit, order.Step) bool {
	return func(u *army.Unit, s order.Step) bool { return slices.Contains(verbs, s.Verb) && g.Acting(u) }
}

// movePiece carries out a piece's steps of movement. Any "face" step comes last.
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
	if t := tracksOf(g); u.Kind != army.Leader {
		t.Marching = append(t.Marching, u.ID)
	}
}

// enterAreas applies the effects of the areas that a piece has moved through, and turns it toward the enemy.
func enterAreas(g *turn.Game, u *army.Unit, path []field.Cell) {
	if len(path) == 0 {
		return
	}
	tactics.Enter(g, u, path, u.Kind == army.Infantry)
	faceEnemy(g, u)
}

// relocate moves a unit as the result of a combat. Its leaders go with it, unless other troops stay in the area. So does a
// headquarters, if there is room for it.
func relocate(g *turn.Game, u *army.Unit, kind core.EventKind, rule, verb string, path ...field.Cell) {
	from, to := u.At, path[len(path)-1]
	g.Place(u, to)
	text := u.Name + " " + verb + " " + g.Field.Name(to)
	var along []*army.Unit
	for _, leader := range tactics.LeadersIn(g, u.Side, from) {
		if troopsIn(g, from) == nil && hasRoom(g, leader, to) {
			g.Place(leader, to)
			along = append(along, leader)
		}
	}
	if along != nil {
		text += ", with " + core.List(army.Names(along), "and")
	}
	g.Emit(g.MoveEvent(kind, rule, u, from, path, text+"."))
	enterAreas(g, u, path)
}

// allowance returns how many areas a piece may move (S-14, S-4).
func (b battle) allowance(u *army.Unit) int {
	areas := 2
	switch {
	case u.Kind == army.Leader:
		return 4
	case u.Kind == army.Cavalry || b.rating(u).horse:
		areas = 3
	}
	if hampered(b.game, u) {
		areas--
	}
	return areas
}

// Mobility implements turn.System. Every area costs the same, and passing next to the enemy does not stop a piece.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	b := battleOf(g)
	var enemies []field.Cell
	if hampered(g, u) {
		enemies = g.Positions(u.Side.Enemy())
	}
	return turn.Mobility{
		Allowance: b.allowance(u), Per: 1, Rates: field.Rates{Cheapest: 1},
		Terrain: func(field.Cell, field.Link) int { return 1 },
		Enemy: func(from field.Cell, l field.Link) (int, bool, *turn.Prohibition) {
			switch {
			case !s.Fits(g, u, l.To):
				return 0, false, noRoom(g, u, l.To)
			case enemies != nil && g.Field.Nearest(l.To, enemies) < g.Field.Nearest(from, enemies):
				return 0, false, &turn.Prohibition{Rule: "S-4", Why: "is out of command, and cannot move closer to the enemy", Hint: "Bring its leader to it."}
			case isNight(g) && u.IsCombatUnit() && g.HasAdjacent(u.Side.Enemy(), l.To):
				return 0, false, &turn.Prohibition{Rule: "S-43", Why: "cannot move next to the enemy at night"}
			}
			return 0, false, nil
		},
	}
}

// Controls gives infantry and cavalry a zone of control in the areas around them. The zone does not slow movement.
// It only blocks the entry of reinforcements (S-39), and isolates units (H-XI.1).
func (s *system) Controls(_ *turn.Game, u *army.Unit, _ field.Cell) bool { return u.IsTroops() }
