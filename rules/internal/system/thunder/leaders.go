package thunder

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// rollCasualties rolls for each leader in a hex where a shot has caused a loss (C-25.4).
func (b battle) rollCasualties(leaders []*army.Unit) {
	for _, leader := range leaders {
		roll := b.roll2d6()
		event := b.game.EventOf(core.EventLeader, "C-25.4", leader, leader.Name+" is unhurt.")
		event.Dice, event.Working = roll.dice, fmt.Sprintf("killed on 2, wounded on 11 or 12, roll %d", roll.sum)
		switch {
		case roll.sum == 2:
			event.Text = leader.Name + " is killed."
		case roll.sum >= 11:
			event.Text = leader.Name + " is wounded, and leaves the field."
		default:
			event.Routine = true
			b.game.EmitSecret(event) // the roll itself would tell of the loss
			continue
		}
		b.game.Emit(event)
		b.loseLeader(leader)
	}
}

// leadersAlone sends off the leaders whose stack has been destroyed (C-25.4d).
type leadersAlone struct {
	At field.Cell `json:"at"`
}

func (s leadersAlone) Run(g *turn.Game) {
	if p := on(g).partyIn(s.At); len(p.units) == 0 {
		for _, leader := range p.leaders {
			on(g).jump(leader, nil)
		}
	}
}

// overrun disposes of the enemy's leaders, headquarters and wagons in a hex that a unit enters (C-25.4d, C-28.2e).
func (b battle) overrun(u *army.Unit, c field.Cell) {
	for _, other := range slices.Collect(b.game.In(c)) {
		switch {
		case other.Side == u.Side || isUnit(other):
		case other.Kind == army.Wagon:
			b.destroy(other, "C-28.2e", u.Name+" overruns "+other.Name+", which is destroyed.")
		default:
			b.jump(other, u)
		}
	}
}

// jump puts a leader or a headquarters with the nearest stack of his command; by is who overran him, if anyone.
func (b battle) jump(leader, by *army.Unit) {
	stacks := b.nearestStacks(leader)
	if len(stacks) == 0 {
		b.game.EmitOf(core.EventLeader, "C-25.4d", leader, leader.Name+" has no unit left to join, and leaves the field.")
		b.game.Remove(leader, army.Departed)
		return
	}
	tactics.Join(b.game, leader, stacks[0], "C-25.4d")
	if leader.Kind == army.HQ && by != nil {
		b.overrunHQ(leader)
	}
	if len(stacks) > 1 {
		b.game.Push(chooseStack{leader.ID, army.IDs(stacks)})
	}
}

// nearestStacks returns a unit from each of the nearest stacks of a leader's command, the farthest from the enemy first.
// A headquarters goes by its leader's command, or failing that by the whole army.
func (b battle) nearestStacks(leader *army.Unit) []*army.Unit {
	all := filter(slices.Collect(b.game.Fighting(leader.Side)), isUnit)
	holder := leader.ID
	if leader.Kind == army.HQ {
		holder = leader.Under
	}
	units := filter(all, func(u *army.Unit) bool { return b.game.Serves(u, holder) })
	if len(units) == 0 && (leader.Kind == army.HQ || b.rank(leader) == army.Commander) {
		units = all
	}
	if leader.Kind == army.HQ && b.rank(b.game.Unit(holder)) == army.Commander { // C-10.0c.3
		if safe := filter(all, func(u *army.Unit) bool { return tactics.Zone(b.game, u.Side.Enemy(), u.At) == nil }); len(safe) > 0 {
			units = safe
		}
	}
	least, enemies := b.distanceTo(leader.At, army.Cells(units)), b.enemyCells(leader.Side)
	units = filter(units, func(u *army.Unit) bool { return b.game.Field.Distance(leader.At, u.At) == least })
	slices.SortStableFunc(units, func(x, y *army.Unit) int {
		return cmp.Or(b.distanceTo(y.At, enemies)-b.distanceTo(x.At, enemies), int(x.At-y.At))
	})
	return slices.CompactFunc(units, func(x, y *army.Unit) bool { return x.At == y.At })
}

// chooseStack lets the owner of a leader who has jumped choose another stack that was as near.
type chooseStack struct {
	Leader army.ID   `json:"leader"`
	Among  []army.ID `json:"among"`
}

func (r chooseStack) Run(g *turn.Game) {
	leader, stacks := g.Unit(r.Leader), filter(g.Each(r.Among), (*army.Unit).Active)
	if !leader.Active() || len(stacks) == 0 {
		return
	}
	q := tactics.WhomToJoin(g, leader, stacks, "C-25.4d", "He has had to ride for his life, and other stacks were as near.")
	q.Routine = true
	if answers, ok := g.Ask(q); ok && g.Unit(answers[0].Unit).At != leader.At {
		tactics.Join(g, leader, g.Unit(answers[0].Unit), "C-25.4d")
	}
}

// recallLeaders sends each division leader who is with none of his units to the nearest, if it is within a move (C-25.5).
func (b battle) recallLeaders(side core.Side) {
	for leader := range b.game.Active(side) {
		if b.rank(leader) != army.Division || b.withDivision(leader, leader.At) || b.servesAsHQ(leader) {
			continue
		}
		m := b.game.System.Mobility(b.game, leader)
		for _, stop := range b.game.Field.Explore(leader.At, m.Allowance, func(from field.Cell, l field.Link) (int, bool) {
			if b.game.Holds(side.Enemy(), l.To) {
				return field.Barred, false
			}
			return m.Ground(from, l)
		}) {
			if b.withDivision(leader, stop.Cell) {
				tactics.Join(b.game, leader, b.topUnit(stop.Cell), "C-25.5")
				break
			}
		}
	}
}

func (b battle) withDivision(leader *army.Unit, c field.Cell) bool {
	for u := range b.game.In(c) {
		if isUnit(u) && b.game.Serves(u, leader.ID) {
			return true
		}
	}
	return false
}
