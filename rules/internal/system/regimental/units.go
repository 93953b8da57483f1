package regimental

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// men is a unit's head count; a battery's strength is its guns.
func (c *charts) men(u *army.Unit) int {
	if u.Kind == army.Artillery {
		return u.Strength * c.gunMen
	}
	return u.Strength
}

// Broken reports whether a unit is shattered.
func (s *system) Broken(_ *turn.Game, u *army.Unit) bool { return u.Troops() && 2*u.Strength <= u.Full }

// Fits applies, and the options' limits to a piece that is not yet in the hex.
func (s *system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	if g.Shuts(u, c) {
		return false
	}
	counters, men := 1, s.men(u)
	for other := range g.In(c) {
		if other.ID != u.ID && other.Fights() {
			counters, men = counters+1, men+s.men(other)
		}
	}
	if counters == 1 || !u.Fights() {
		return true
	}
	return counters <= s.counters && men <= s.stackMen && (g.Unit(u.ID).At == c || g.House.MayStand(g, u, c) == nil)
}

// Controls gives a unit that can fight the three hexes before it.
func (s *system) Controls(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return !u.Is(army.Routed) && u.Formation != army.Limbered && u.Kind != army.Wagon && g.Ahead(u, c) && s.terrain.Open(g.Field, u.At, c)
}

// loadFacings reads [facing]: a point of the compass, and the pieces that begin
// facing it. The rest face the enemy's edge of the map.
func (s *system) loadFacings(set *data.Set) {
	for id := range s.scenario.SetUp {
		if u := &s.scenario.SetUp[id]; u.Where() != field.Nowhere {
			u.Facing = towardEnemyEdge(s.scenario, u)
		}
	}
	for _, row := range set.Table("facing") {
		dir, ok := turn.ParsePoint(row.Word(0))
		if !ok {
			row.Fault("%q should be N, NE, SE, S, SW or NW", row.Word(0))
		}
		for i := 1; i < max(2, row.Len()); i++ {
			if p := s.scenario.Roster.Named(row, i); p != nil {
				s.scenario.SetUp[p.ID].Facing = dir
			}
		}
	}
}

func towardEnemyEdge(s *setup.Scenario, u *army.Unit) uint8 {
	steps := s.Home(u.Side.Enemy()).Steps
	ahead := func(l field.Link) int { return 2*int(steps[l.To]) + min(1, int(l.Dir%3)) } // due north or south wins a tie
	return slices.MinFunc(s.Field.Links(u.Where()), func(a, b field.Link) int { return ahead(a) - ahead(b) }).Dir
}

// leaderWith returns a leader in a unit's hex who can lead it, or nil (R-8.1, H-I.D.6).
func (b battle) leaderWith(u *army.Unit) *army.Unit {
	for leader := range b.In(u.At) {
		if leader.Kind == army.Leader && leader.Side == u.Side && (leader.Rank == army.Commander || b.Serves(u, leader.ID) || u.Has("independent")) {
			return leader
		}
	}
	return nil
}

// lose takes strength from a unit, and reports whether it survives.
func (b battle) lose(u *army.Unit, loss int) bool {
	survives := b.Weaken(u, loss, "R-1.2")
	if !survives {
		b.eliminate(u, "R-1.2", u.Name+" is destroyed.")
	}
	return survives
}

// toll turns men hit into strength lost. A part of a gun's crew is rounded by a die.
func (b battle) toll(u *army.Unit, men int) (loss int, dice []int) {
	if loss = men; u.Kind == army.Artillery {
		if loss = men / b.sys.gunMen; men%b.sys.gunMen > 0 {
			dice = []int{b.Roll(b.sys.gunMen)}
			loss = (men + dice[0] - 1) / b.sys.gunMen
		}
	}
	return min(loss, u.Strength), dice
}

// wordLoss spells some of a unit's strength: "12 men", "1 gun".
func wordLoss(u *army.Unit, n int) string {
	if u.Kind == army.Artillery {
		return fmt.Sprint(n, core.Agree(n, " gun", " guns"))
	}
	return fmt.Sprint(n, core.Agree(n, " man", " men"))
}

func (b battle) eliminate(u *army.Unit, rule, text string) {
	at := u.At
	b.Destroy(u, rule, text)
	u.Route = nil
	b.Strand(u.Side, at)
}

// Amend implements turn.System.
func (s *system) Amend(_ *turn.Game, u *army.Unit, state string, set bool) (bool, error) {
	point, faces := strings.CutPrefix(state, "facing-")
	switch dir, ok := turn.ParsePoint(point); {
	case faces && ok && set:
		u.Facing = dir
	case state == "routed" && set && u.Fights():
		rout(u)
	case state == "disrupted" && u.Fights(), state == "reserve" && u.Fights(), state == "isolated" && u.Fights(), state == "skirmishing" && u.Troops(), state == "scouting" && !set:
		u.Marks.Set(army.ParseMark(state), set)
	case state == "shattered" && u.Troops() && u.Full > 1 && set:
		u.Strength = min(u.Strength, u.Full/2)
	case state == "out-of-command":
		return true, errors.New("command follows from where the leaders stand (H-II.A.0); move one of them")
	default:
		return false, nil
	}
	return true, nil
}

// describe adds quality, facing, brigade colours and shattered units to a view.
func (s *system) describe(g *turn.Game, v *core.View) {
	turn.ShowFacing(g, v)
	for c, u := range g.Counters(v) {
		if u.Fights() {
			c.Morale = strings.ToUpper(u.Quality)
		}
		if leader := g.Unit(u.Under); u.Rank == army.Brigade { // at this scale it is brigades that must be told apart
			c.Command = u.Name
		} else if u.Fights() && leader.Rank == army.Brigade {
			c.Command = leader.Name
		} else {
			c.Command = ""
		}
		if u.Strength > 0 && s.Broken(g, u) {
			c.State = append(c.State, "shattered")
		}
	}
}
