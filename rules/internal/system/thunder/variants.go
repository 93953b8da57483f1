package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

func (b battle) optionOn(option string) bool { return slices.Contains(b.game.Options, option) }

// applyVariants puts the variants' leaders in the places of those they replace (T-4.3h, T-4.3i).
func (b battle) applyVariants() {
	for _, v := range b.scenario.VariantsOn(b.game.Options) {
		if v.Replaces == army.Nobody {
			continue
		}
		old, heir := b.game.Unit(v.Replaces), b.game.Unit(v.Heir)
		if heir.Status, heir.Due, heir.Entry = old.Status, old.Due, old.Entry; old.Active() {
			heir.Status = army.Absent
			b.game.Place(heir, old.At)
		}
		if f := b.forceOf(old); f != nil {
			f.Pieces[slices.Index(f.Pieces, old.ID)] = heir.ID
		}
		b.handOver(old, heir)
		b.leaveOutOfGame(old)
		b.command.Originals = append(b.command.Originals, heir.ID)
		if v.KeepsAsSpare {
			b.command.Ranks[old.ID] = army.Division
		}
	}
}

// variantPoints lists what a side is paid for the variants in play.
func (b battle) variantPoints(side core.Side) core.Mods {
	var points core.Mods
	for _, v := range b.scenario.VariantsOn(b.game.Options) {
		price := v.Price
		if v.Parts != nil {
			price *= len(slices.DeleteFunc(b.game.Each(v.Parts), func(u *army.Unit) bool { return u.Status == army.Absent }))
		}
		for other, rebate := range v.Rebates {
			if b.optionOn(other) {
				price -= rebate
			}
		}
		if v.PaidTo == side {
			points.Add(price, "variant "+v.Name)
		}
	}
	return points
}
