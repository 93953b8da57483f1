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

// checkAttacks rolls for each attack on which small arms have fired since its side's last command phase (C-10.3a).
func (b battle) checkAttacks(side core.Side) {
	for i := range len(b.command.of(side).Log) {
		d := b.command.of(side).Log[i]
		holder := b.game.Unit(d.To)
		if d.Stage != inForce || d.Mission.Verb != turn.Attack || b.independent(holder) ||
			!b.firedOn(side, b.halfTurn()-2, func(u *army.Unit) bool { return b.holder(u) == holder }) {
			continue
		}
		needs, working := b.needs(holder)
		if b.game.InDryRun() {
			b.emitSecret(core.EventOrder, "C-10.3a", holder, fmt.Sprintf("%s's attack needs %d on 2d6 to go on.", holder.Name, needs))
			continue
		}
		roll := b.roll2d6()
		if roll.sum >= needs {
			b.emitSecretRoll("C-10.3a", holder, holder.Name+"'s attack goes on.", roll, working)
			continue
		}
		b.emitSecretRoll("C-10.3b", holder, holder.Name+"'s attack stops, and his troops must fall back.", roll, working)
		b.stop(holder)
	}
}

// needs reads the two stoppage tables for a force (C-10.3a.1, C-10.3d, C-10.3e).
func (b battle) needs(holder *army.Unit) (needs int, working string) {
	divisions, leaders := []*army.Unit{holder}, []*army.Unit{holder}
	if b.rank(holder) == army.Corps {
		divisions = b.divisions(holder)
	}
	if b.rank(holder) == army.Corps && b.hqOf(holder) == nil {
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
	if slices.ContainsFunc(leaders, b.isSuccessor) {
		count, working = count+1, working+", a leader lost"
	}
	value, needs := b.charts.Orders.Stoppage(len(divisions), count, rating)
	working = fmt.Sprintf("%s: value %d, rating %d", working, value, rating)
	if b.isNight() {
		needs, working = needs-nightStoppage, working+", night"
	}
	return needs, fmt.Sprintf("%s, needs %d", working, needs)
}

// isSuccessor reports whether a leader holds his post because another was lost or promoted.
func (b battle) isSuccessor(u *army.Unit) bool {
	_, inherited := b.command.Ranks[u.ID]
	return u.Is(army.Repl) || inherited && (!slices.Contains(b.command.Originals, u.ID) || b.rank(u) != u.Rank)
}

// stop ends an attack (C-10.3b). Before a corps' headquarters has come, it stops only the divisions on the map (C-10.3d).
func (b battle) stop(holder *army.Unit) {
	if b.rank(holder) != army.Corps || b.hqOf(holder) != nil {
		b.setStage(b.current(holder), halted)
		b.command.set(holder, stopped)
		return
	}
	for _, u := range b.divisions(holder) {
		if u.Active() && b.current(u) == nil {
			b.keepOrder(u, nil).Interim = true
			b.command.set(u, stopped)
		}
	}
}

// stoppageWithdrawal moves one unit that is still too near the enemy after its attack
// has stopped, where the enemy chooses, and then looks for the next (C-10.3b.1).
type stoppageWithdrawal struct {
	Side  core.Side `json:"side"`
	After army.ID   `json:"after,omitempty"`
}

func (s stoppageWithdrawal) Run(g *turn.Game) {
	b := on(g)
	for u := range b.game.Fighting(s.Side) {
		if u.ID <= s.After || !isUnit(u) || !b.nearEnemy(s.Side, u.At) || !b.command.has(b.holder(u), stopped) {
			continue
		}
		if b.isExtension(u) { // its brigade is clear by now, since spare pieces are listed last
			g.Push(stoppageWithdrawal{s.Side, u.ID})
			b.recallExtensions(b.brigadeOf(u), "C-10.3b")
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
			g.Push(stoppageWithdrawal{s.Side, u.ID})
			b.recallExtensions(b.brigadeOf(u), "C-10.3b")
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
	if hq := b.hqHex(u); hq != field.Nowhere {
		rear = func(c field.Cell) int { return b.game.Field.Distance(c, hq) }
	}
	slices.SortStableFunc(ways, func(e, other turn.RetreatPath) int { return rear(e.End()) - rear(other.End()) })
	return ways
}
