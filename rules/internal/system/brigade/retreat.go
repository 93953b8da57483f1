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

// How far a unit goes (B-10.7a, B-10.7e).
const (
	retreatHexes = 2
	routHexes    = 3
)

// retreat is a retreat or a rout (B-10.7).
type retreat struct {
	Unit      army.ID      `json:"unit"`
	From      []field.Cell `json:"from"`
	Rout      bool         `json:"rout,omitempty"`
	To        field.Cell   `json:"to,omitempty"`     // if its owner has already chosen
	LostMelee bool         `json:"beaten,omitempty"` // in a melee
}

func (r retreat) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(r.Unit)
	if !u.Active() {
		return
	}
	if at := u.At; r.LostMelee && u.Formation == army.Unlimbered && g.House.Capture(g, u) {
		tactics.Strand(g, u.Side, at)
		return
	}
	hexes, rule := retreatHexes, "B-10.7a"
	if r.Rout {
		hexes, rule = routHexes, "B-10.7e"
	}
	ways := tactics.RetreatPaths(g, u, r.From, hexes)
	switch {
	case u.Kind == army.Wagon:
		eliminate(g, u, "B-2.31d", u.Name+" cannot get away, and is destroyed.")
		return
	case len(ways) == 0:
		eliminate(g, u, "B-10.71", u.Name+" has no way out, and is destroyed.")
		return
	case r.To != field.Nowhere:
		ways = []turn.RetreatPath{tactics.PathEndingAt(ways, r.To)}
	}
	questions := []turn.Question{tactics.WhichWay(g, u, ways, rule, strconv.Itoa(hexes)+" hexes")}
	for _, leader := range tactics.LeadersIn(g, u.Side, u.At) {
		questions = append(questions, b.leaderQuestion(leader, u))
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	way := tactics.PathEndingAt(ways, answers[0].Cell)
	if !fallBack(g, u, way, r.Rout, rule) {
		return
	}
	for _, a := range answers[1:] {
		if a.Unit == u.ID {
			g.Place(g.Unit(a.For), u.At)
		} else {
			tactics.Join(g, g.Unit(a.For), g.Unit(a.Unit), "B-10.7d")
		}
	}
	g.Push(tactics.Displace{Side: u.Side.Enemy()})
	for _, c := range slices.Backward(way.Path[:len(way.Path)-1]) {
		if friend := g.Holder(c); friend != nil && r.Rout { // B-10.7f
			g.Push(morale{Unit: friend.ID, From: r.From})
		}
	}
}

// fallBack moves a unit along its way, and reports whether it survives.
func fallBack(g *turn.Game, u *army.Unit, way turn.RetreatPath, rout bool, rule string) bool {
	event := g.MoveEvent(core.EventRetreat, rule, u, u.At, way.Path, u.Name+" retreats to ")
	if event.Loss = way.Zones; rout {
		event.Kind, event.Text = core.EventRout, u.Name+" flees to "
	}
	event.Text += g.Field.Name(way.End())
	if u.Formation == army.Unlimbered {
		u.Formation, event.Loss = army.Limbered, event.Loss+1
		event.Text += ", leaving 1 SP of guns behind (B-10.73)"
	}
	if way.Zones > 0 {
		event.Text += fmt.Sprintf(", losing %d SP in enemy zones of control (B-10.72)", way.Zones)
	}
	event.Text, event.Loss = event.Text+".", min(event.Loss, u.Strength)
	g.Emit(event)
	if panics := &markersOf(g).Panic[u.Side.Index()]; !slices.Contains(*panics, u.At) {
		*panics = append(*panics, u.At) // B-10.7b
	}
	u.Marks &^= army.Building | army.Withdrawing // B-6.1b
	if !takeLoss(g, u, event.Loss) {
		return false
	}
	g.Place(u, way.End())
	tactics.Overrun(g, u, way.Path)
	return true
}

// leaderQuestion lets a leader go with his unit, or to a friend that he can reach within two hexes (B-10.7d).
func (b battle) leaderQuestion(leader, u *army.Unit) turn.Question {
	g := b.game
	rider := *leader
	m := b.sys.Mobility(g, &rider)
	friends := []*army.Unit{u}
	for _, stop := range g.Field.Explore(leader.At, 2, func(from field.Cell, l field.Link) (int, bool) {
		cost, stop := m.Toll(from, l)
		return min(cost, 1), stop
	})[1:] {
		if g.Holds(u.Side, stop.Cell) {
			friends = append(friends, g.Holder(stop.Cell))
		}
	}
	return tactics.WhomToJoin(g, leader, friends, "B-10.7d", u.Name+" is falling back.")
}
