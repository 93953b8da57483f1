package regimental

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// expectedHits is what one unit's fire is expected to do at a range, in hundredths of a man.
func (c *charts) expectedHits(u *army.Unit, distance int) int {
	hits := c.men(u) * c.ranges.Effect(u.Kind, distance) / 10
	if u.Is(army.Disrupted) {
		hits += hits * c.fire["disrupted"] / 100
	}
	if u.Formation == army.Dismounted {
		hits += hits * c.fire["dismounted"] / 100
	}
	return hits
}

// enfiladed reports whether any of some hexes is behind a unit's front.
func enfiladed(g *turn.Game, u *army.Unit, from []field.Cell) bool {
	return u.Formation.Deployed() && !u.Is(army.Routed) && slices.ContainsFunc(from, func(c field.Cell) bool { return !tactics.Ahead(g, u, c) })
}

// fireMods lists the percentages that a target's ground and state add to fire from some hexes.
func (b battle) fireMods(target *army.Unit, at field.Cell, from []field.Cell) core.Mods {
	var mods core.Mods
	cover := b.sys.terrain.Shelter(b.game.Field, at, from, terrain.AgainstFire)
	mods.Add(10*cover.Fire, cover.Name)
	switch {
	case target.Formation.Marching():
		mods.Add(b.sys.fire["marching"], string(target.Formation))
	case target.Formation == army.Unlimbered:
		mods.Add(b.sys.fire["guns"], "guns")
	case b.game.House.Skirmisher(b.game, target):
		mods.Add(b.sys.fire["skirmishers"], "skirmishers")
	}
	if at == target.At && enfiladed(b.game, target, from) {
		mods.Add(b.sys.fire["enfilade"], "enfilade")
	}
	return mods
}

// manValue is what the staff counts for a man, on its scale of 150 to a good volley.
const manValue = 7

// shotValue weighs one unit's shot from a hex at a target in another.
func (b battle) shotValue(u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !b.hasClearShot(u, from, at) {
		return 0
	}
	return 1 + manValue*withPercents(b.sys.expectedHits(u, b.game.Field.Distance(from, at)), b.fireMods(target, at, []field.Cell{from}))/100
}

// volley is one shot by any number of units at one target.
type volley struct {
	tactics.Volley
}

func (v volley) Run(g *turn.Game) {
	b, target := battleOf(g), g.Unit(v.Target)
	firers := slices.DeleteFunc(g.Each(v.Firers), func(u *army.Unit) bool { return !b.canFireAt(u, target) })
	if len(firers) == 0 || g.EventsDiscarded() {
		return
	}
	from, hits := army.Cells(firers), 0
	for _, u := range firers {
		hits += b.sys.expectedHits(u, g.Field.Distance(u.At, target.At))
	}
	mods, event := b.fireMods(target, target.At, from), volleyEvent(g, firers, target)
	expected := withPercents(hits, mods)
	event.Mods, event.Working = mods, fmt.Sprintf("%d.%d hits%s", hits/100, hits/10%10, percentsText(mods))
	if g.InDryRun() {
		event.Text += fmt.Sprintf(": from %d to %d men hit.", b.sys.rolledLoss(expected, 1), b.sys.rolledLoss(expected, 10))
		g.Emit(event)
		return
	}
	roll := g.Roll(10)
	men := b.sys.rolledLoss(expected, roll)
	loss, dice := b.strengthLost(target, men)
	event.Dice, event.Loss = append([]int{roll}, dice...), loss
	event.Working += fmt.Sprintf(", roll %d for %d%%: %d", roll, b.sys.luck[roll-1], men)
	if dice != nil {
		event.Working += fmt.Sprintf(" of the crews, rounded by a roll of %d in %d", dice[0], b.sys.gunMen)
	}
	if loss == 0 {
		event.Text += ", to no effect."
		g.Emit(event)
		return
	}
	event.Text += ", who loses " + lossText(target, loss) + "."
	g.Emit(event)
	shaken := 100*loss >= b.sys.morale["check"]*target.Strength
	if riskLeaders(g, target.Side, target.At, roll); takeLoss(g, target, loss) && shaken {
		g.Push(morale{Unit: target.ID, From: from, Defensive: g.Mover == target.Side})
	}
}

func volleyEvent(g *turn.Game, firers []*army.Unit, target *army.Unit) core.Event {
	if g.Mover == target.Side {
		return g.AttackEvent(core.EventFire, "R-5.2", firers, "fires in defence at", "fire in defence at", target)
	}
	return g.AttackEvent(core.EventFire, "R-5.3", firers, "fires at", "fire at", target)
}
