package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// bombardments reads the active formation's orders to bombard, and spends their ammunition (S-28).
type bombardments turn.Phase

func (a bombardments) Run(g *turn.Game) {
	b := battleOf(g)
	stock := &tracksOf(g).Ammunition[a.Side.Index()]
	var steps []turn.Step
	for _, v := range declareAttacks(g, a.Side, turn.Bombarding, "bombard", func(u, target *army.Unit) *core.Refusal {
		if why := b.mayBombard(u, target); why != nil || u.Is(army.Fired) {
			return why
		}
		if *stock == 0 {
			return core.Refuse("S-28", "there is no ammunition left for %s", u.Name).Try("Each unit that fires takes a point.")
		}
		*stock--
		u.Marks |= army.Fired
		return nil
	}) {
		steps = append(steps, bombardment(v))
	}
	pushAttacks(g, a.Side, afterArtillery, steps)
}

// mayBombard applies S-26 and S-41.
func (b battle) mayBombard(u, target *army.Unit) *core.Refusal {
	if u.Kind != army.Artillery {
		return core.Refuse("S-26", "only artillery bombards, and %s is none", u.Name).Try(`Infantry attacks with "assault", and cavalry with "charge".`)
	}
	if why := mayAttack(b.game, u, target); why != nil {
		return why
	}
	if d := b.game.Field.Distance(u.At, target.At); d > b.rating(u).maxRange {
		return core.Refuse("S-26", "%s is %d areas away, and %s's range is %d", target.Name, d, u.Name, b.rating(u).maxRange).Try("Move closer, and fire in the next turn.")
	}
	if c := b.obstacle(u.At, target.At); c != field.Nowhere {
		return core.Refuse("S-41", "%s hides %s from %s", b.game.Field.Name(c), target.Name, u.Name).Try("Choose another target, or move.")
	}
	return nil
}

// bombardmentDice returns the dice that some batteries roll against a target (S-27).
func (b battle) bombardmentDice(guns []*army.Unit, target *army.Unit) pool {
	return b.dicePool(guns, func(u *army.Unit) int { return b.needToHit(u, target) }, b.terrainMods(target.At, army.Cells(guns), true))
}

// needToHit returns the roll with which a unit hits a target: 6, or for some guns 5 (S-27).
func (b battle) needToHit(u, target *army.Unit) int {
	led := slices.ContainsFunc(tactics.LeadersIn(b.game, u.Side, u.At), func(leader *army.Unit) bool { return b.rating(leader).artilleryLeader })
	if u.Kind == army.Artillery && (led || b.rating(u).heavy || arcOf(b.game, target, u.At) != field.Front) {
		return die - 1
	}
	return die
}

// bombardment is the fire of any number of guns at one target.
type bombardment tactics.Volley

func (v bombardment) Run(g *turn.Game) {
	b := battleOf(g)
	if guns, target := stillAttacking(g, tactics.Volley(v), b.mayBombard); guns != nil {
		takeHits(g, target, rollPool(g, attackEvent(g, core.EventFire, "S-26", guns, "bombard", target), b.bombardmentDice(guns, target)))
	}
}

// obstacle returns an area that blocks artillery fire between two others, or Nowhere (S-41).
func (b battle) obstacle(from, to field.Cell) field.Cell {
	if b.game.Field.Distance(from, to) <= 1 {
		return field.Nowhere
	}
	return b.game.Field.Blocker(from, to, func(c field.Cell) bool { return !b.isOpen(c) || b.above(c, from) && b.above(c, to) })
}
