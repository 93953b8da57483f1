package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// nightStoppage is what night takes from a stoppage roll (C-29.0).
const nightStoppage = -3

// checkStoppages rolls for each attack on which small arms have fired since its side's last command phase (C-10.3a).
func (b battle) checkStoppages(side core.Side) {
	for i := range len(b.papers(side).Log) {
		d := b.papers(side).Log[i]
		head := b.game.Unit(d.To)
		if d.Stage != inForce || d.Mission.Verb != turn.Attack || b.independent(head) ||
			!b.firedOn(side, b.halves()-2, func(u *army.Unit) bool { return b.head(u) == head }) {
			continue
		}
		needs, working := b.stoppageNeeds(head)
		if b.game.InDryRun() {
			b.confide(core.EventOrder, "C-10.3a", head, fmt.Sprintf("%s's attack needs %d on 2d6 to go on.", head.Name, needs))
			continue
		}
		roll := b.rollTwo()
		if roll.sum >= needs {
			b.confideRoll("C-10.3a", head, head.Name+"'s attack goes on.", roll, working)
			continue
		}
		b.confideRoll("C-10.3b", head, head.Name+"'s attack stops, and his troops must fall back.", roll, working)
		b.stop(head)
	}
}

// stoppageNeeds reads the two stoppage tables for a force (C-10.3a.1, C-10.3d, C-10.3e).
func (b battle) stoppageNeeds(head *army.Unit) (needs int, working string) {
	divisions, leaders := []*army.Unit{head}, []*army.Unit{head}
	if b.rank(head) == army.Corps {
		divisions = b.divisions(head)
	}
	if b.rank(head) == army.Corps && b.hqOf(head) == nil {
		divisions = slices.DeleteFunc(divisions, func(u *army.Unit) bool { return !u.Active() })
		leaders = divisions
	}
	count, rating := 0, 0
	for _, u := range divisions {
		if u.Kind == army.Leader && b.divisionWrecked(u) || b.wrecked(u) {
			count++
		}
	}
	for _, u := range leaders {
		rating = max(rating, b.rating(u))
	}
	working = fmt.Sprintf("%d of %d %s wrecked", count, len(divisions), core.Agree(len(divisions), "division", "divisions"))
	if slices.ContainsFunc(leaders, b.succeeded) {
		count, working = count+1, working+", a leader lost"
	}
	value, needs := b.charts.Orders.Stoppage(len(divisions), count, rating)
	working = fmt.Sprintf("%s: value %d, rating %d", working, value, rating)
	if b.night() {
		needs, working = needs-nightStoppage, working+", night"
	}
	return needs, fmt.Sprintf("%s, needs %d", working, needs)
}

// succeeded reports whether a leader holds his post because another was lost or promoted.
func (b battle) succeeded(u *army.Unit) bool {
	_, inherited := b.chain().Ranks[u.ID]
	return u.Is(army.Repl) || inherited && (!slices.Contains(b.chain().Originals, u.ID) || b.rank(u) != u.Rank)
}

// stop ends an attack (C-10.3b). Before a corps' headquarters has come, it stops only the divisions on the map (C-10.3d).
func (b battle) stop(head *army.Unit) {
	if b.rank(head) != army.Corps || b.hqOf(head) != nil {
		b.advance(b.own(head), halted)
		b.charge(head, stopped)
		return
	}
	for _, u := range b.divisions(head) {
		if u.Active() && b.own(u) == nil {
			b.keepOrder(u, nil).Interim = true
			b.charge(u, stopped)
		}
	}
}

// standOff moves one unit that is still too near the enemy after its attack
// has stopped, where the enemy chooses, and then looks for the next (C-10.3b.1).
type standOff struct {
	Side  core.Side `json:"side"`
	After army.ID   `json:"after,omitempty"`
}

func (s standOff) Run(g *turn.Game) {
	b := on(g)
	for u := range b.game.Fighting(s.Side) {
		if u.ID <= s.After || !isUnit(u) || !b.nearEnemy(s.Side, u.At) || !b.has(b.head(u), stopped) {
			continue
		}
		if b.isExtension(u) { // its brigade is clear by now, since spare pieces are listed last
			g.Push(standOff{s.Side, u.ID})
			b.gather(b.whole(u), "C-10.3b")
			return
		}
		ways := b.waysClear(u)
		if ways == nil {
			continue
		}
		answers, ok := g.Ask(turn.Question{
			Side: s.Side.Enemy(), Kind: "stoppage", Unit: u.ID, Rule: "C-10.3b.1", Choices: tactics.RetreatChoices(ways, ""),
			Text: func() string {
				return fmt.Sprintf("The attack has stopped, and %s is still too near you. It goes to %s.", u.Name, tactics.DescribeRetreats(b.game, ways))
			},
		})
		if ok {
			g.Push(standOff{s.Side, u.ID})
			b.gather(b.whole(u), "C-10.3b")
			b.displaceTo(u, answers[0].Cell, "C-10.3b")
		}
		return
	}
}

// waysClear returns the shortest ways for a unit to a hex that is not near the enemy, those nearest its headquarters first.
func (b battle) waysClear(u *army.Unit) []turn.RetreatPath {
	const farthest = 8
	terrain, enemy := b.game.System.Mobility(b.game, u).Terrain, u.Side.Enemy()
	reach := b.game.Field.Explore(u.At, farthest, func(from field.Cell, l field.Link) (int, bool) {
		if terrain(from, l) == field.Barred || b.game.Holds(enemy, l.To) {
			return field.Barred, false
		}
		return 1, false
	})
	var ways []turn.RetreatPath
	for i, stop := range reach {
		if ways != nil && stop.Cost > len(ways[0].Path) {
			break
		}
		if !b.nearEnemy(u.Side, stop.Cell) && b.game.System.Fits(b.game, u, stop.Cell) {
			ways = append(ways, turn.RetreatPath{Path: reach.Path(i)})
		}
	}
	rear := func(c field.Cell) int { return int(b.game.Home(u.Side).Steps[c]) }
	if hq := b.headquartersOf(u); hq != field.Nowhere {
		rear = func(c field.Cell) int { return b.game.Field.Distance(c, hq) }
	}
	slices.SortStableFunc(ways, func(e, other turn.RetreatPath) int { return rear(e.End()) - rear(other.End()) })
	return ways
}
