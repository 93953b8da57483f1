package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

func optionOn(g *turn.Game, option string) bool { return slices.Contains(g.Options, option) }

// applyVariants puts the variants' leaders in the places of those they replace (T-4.3h, T-4.3i).
func (r *leaderRules) applyVariants() {
	for _, v := range r.scenario.VariantsOn(r.game.Options) {
		if v.Replaces == army.Nobody {
			continue
		}
		old, heir := r.game.Unit(v.Replaces), r.game.Unit(v.Heir)
		if heir.Status, heir.Due, heir.Entry = old.Status, old.Due, old.Entry; old.Active() {
			heir.Status = army.Absent
			r.game.Place(heir, old.At)
		}
		if f := r.arrivals.forceOf(old); f != nil {
			f.Pieces[slices.Index(f.Pieces, old.ID)] = heir.ID
		}
		r.handOver(old, heir)
		leaveOutOfGame(r.game, old)
		r.command.Originals = append(r.command.Originals, heir.ID)
		if v.KeepsAsSpare {
			r.command.Ranks[old.ID] = army.Division
		}
	}
}

// variantPoints lists what a side is paid for the variants in play.
func (r *victoryRules) variantPoints(side core.Side) core.Mods {
	var points core.Mods
	for _, v := range r.scenario.VariantsOn(r.game.Options) {
		price := v.Price
		if v.Parts != nil {
			price *= len(slices.DeleteFunc(r.game.Each(v.Parts), func(u *army.Unit) bool { return u.Status == army.Absent }))
		}
		for other, rebate := range v.Rebates {
			if optionOn(r.game, other) {
				price -= rebate
			}
		}
		if v.PaidTo == side {
			points.Add(price, "variant "+v.Name)
		}
	}
	return points
}
