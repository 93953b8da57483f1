package brigade

import (
	"fmt"
	"slices"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// These are the lengths of a retreat and of a rout (B-10.7a, B-10.7e).
const (
	retreatHexes = 2
	routHexes    = 3
)

// retreat is a retreat or a rout (B-10.7).
type retreat struct {
	Unit      army.ID      `json:"unit"`
	From      []field.Cell `json:"from"`
	Rout      bool         `json:"rout,omitempty"`
	To        field.Cell   `json:"to,omitempty"` // where it ends, if its owner has already chosen
	LostMelee bool         `json:"beaten,omitempty"`
	Fled      []army.ID    `json:"fled,omitempty"` // the units whose routs, one after another, caused this one
}

func (r retreat) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(r.Unit)
	if !u.Active() {
		return
	}
	if at := u.At; r.LostMelee && u.Formation == army.Unlimbered && g.House.Capture(g, u) {
		tactics.DisplaceLoneLeaders(g, u.Side, at)
		return
	}
	hexes, rule := retreatHexes, "B-10.7a"
	if r.Rout {
		hexes, rule = routHexes, "B-10.7e"
	}
	routes := waysOut(g, u, r.From, hexes)
	switch {
	case u.Kind == army.Wagon:
		eliminate(g, u, "B-2.31d", u.Name+" cannot get away, and is destroyed.")
		return
	case len(routes) == 0:
		eliminate(g, u, "B-10.71", u.Name+" has no way out, and is destroyed.")
		return
	case r.To != field.Nowhere:
		routes = []turn.RetreatPath{tactics.PathEndingAt(routes, r.To)}
	}
	questions := []turn.Question{tactics.RetreatQuestion(g, u, routes, rule, strconv.Itoa(hexes)+" hexes")}
	for _, leader := range tactics.LeadersIn(g, u.Side, u.At) {
		questions = append(questions, b.leaderQuestion(leader, u))
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	route := tactics.PathEndingAt(routes, answers[0].Cell)
	if g.Push(tactics.Displace{Side: u.Side.Enemy()}); r.Rout {
		g.Push(r.checksOnTheWay(g, route)...)
	}
	for _, a := range answers[1:] {
		if a.Unit != u.ID {
			tactics.Join(g, g.Unit(a.For), g.Unit(a.Unit), "B-10.7d")
		}
	}
	b.fallBack(u, route, r.Rout, rule)
}

// waysOut returns the paths by which a unit can retreat from all who fired at it. If their crossfire leaves none, it
// returns those that lead away from any one of them, the cheapest to each hex (B-10.71).
func waysOut(g *turn.Game, u *army.Unit, from []field.Cell, hexes int) []turn.RetreatPath {
	if paths := tactics.RetreatPaths(g, u, from, hexes); paths != nil {
		return paths
	}
	var paths []turn.RetreatPath
	for _, firer := range from {
		paths = append(paths, tactics.RetreatPaths(g, u, []field.Cell{firer}, hexes)...)
	}
	tactics.RankRetreats(g, u, paths)
	listed := map[field.Cell]bool{}
	return slices.DeleteFunc(paths, func(p turn.RetreatPath) bool {
		again := listed[p.End()]
		listed[p.End()] = true
		return again
	})
}

// checksOnTheWay returns a morale check for each friend that a routing unit is about to pass, as far as enemy zones let it
// live. Those whose own routs led to this one do not check (B-10.7f).
func (r retreat) checksOnTheWay(g *turn.Game, route turn.RetreatPath) []turn.Step {
	u, fled := g.Unit(r.Unit), append(slices.Clone(r.Fled), r.Unit)
	left := u.Strength - gunsLeftBehind(u)
	var checks []turn.Step
	for _, c := range route.Path {
		if tactics.Zone(g, u.Side.Enemy(), c) != nil {
			left--
		}
		if friend := g.TopUnit(c); friend != nil && left > 0 && !slices.Contains(fled, friend.ID) {
			checks = append(checks, morale{Unit: friend.ID, From: r.From, EvenRouted: friend.Is(army.Routed), Fled: fled})
		}
	}
	return checks
}

// gunsLeftBehind returns the strength that a unit loses in limbering to retreat (B-10.73).
func gunsLeftBehind(u *army.Unit) int {
	if u.Formation == army.Unlimbered {
		return 1
	}
	return 0
}

// fallBack moves a unit and the leaders in its hex along a retreat path, and applies its losses.
func (b battle) fallBack(u *army.Unit, route turn.RetreatPath, rout bool, rule string) {
	g := b.game
	event := g.MoveEvent(core.EventRetreat, rule, u, u.At, route.Path, u.Name+" retreats to ")
	if event.Loss = route.Zones + gunsLeftBehind(u); rout {
		event.Kind, event.Text = core.EventRout, u.Name+" flees to "
	}
	event.Text += g.Field.Name(route.End())
	if u.Formation == army.Unlimbered {
		u.Formation = army.Limbered
		event.Text += ", leaving 1 SP of guns behind (B-10.73)"
	}
	if route.Zones > 0 {
		event.Text += fmt.Sprintf(", losing %d SP in enemy zones of control (B-10.72)", route.Zones)
	}
	event.Text, event.Loss = event.Text+".", min(event.Loss, u.Strength)
	g.Emit(event)
	panics := &markersOf(g).Panic[u.Side.Index()]
	*panics = append(*panics, u.At)              // B-10.7b
	u.Marks &^= army.Building | army.Withdrawing // B-6.1b
	if !takeLoss(g, u, event.Loss) {
		return
	}
	placeWithLeaders(g, u, route.End())
	if b.occupies(u) {
		tactics.Claim(g, u, u.At)
	}
	tactics.Overrun(g, u, route.Path)
}

// leaderQuestion asks whether a leader retreats with his unit, or joins another that he can reach within two hexes (B-10.7d).
func (b battle) leaderQuestion(leader, u *army.Unit) turn.Question {
	g := b.game
	rider := *leader
	rider.Began, rider.Spent, rider.Marks = leader.At, 0, rider.Marks&^army.Halted
	m, reach := b.sys.Mobility(g, &rider), tactics.Reach(g, &rider, 0)
	friends := []*army.Unit{u}
	for _, stop := range g.Field.Explore(leader.At, 2, func(from field.Cell, l field.Link) (int, bool) {
		cost, stop := m.Cost(from, l)
		return min(cost, 1), stop
	})[1:] {
		if g.Holds(u.Side, stop.Cell) && slices.ContainsFunc(reach, func(s field.Stop) bool { return s.Cell == stop.Cell }) {
			friends = append(friends, g.TopUnit(stop.Cell))
		}
	}
	return tactics.JoinQuestion(g, leader, friends, "B-10.7d", u.Name+" is falling back.")
}
