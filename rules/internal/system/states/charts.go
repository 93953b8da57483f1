package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// charts holds the figures that the rulebook does not give, because they are printed on the map and the counters.
type charts struct {
	terrain  []terrainEffect // by field.Cover
	uphill   terrainEffect
	rise     int // the feet by which one area counts as higher than another
	morale   map[string]int
	recovery int // how many lost steps give one back (S-44)
	printed  []core.Section
}

// terrainEffect is a row of the terrain chart: the dice that the terrain takes from each kind of attack, and whether it is open.
type terrainEffect struct {
	assault, bombard int
	open             bool
}

func loadCharts(set *data.Set) charts {
	c := charts{
		rise: set.Need("rise").Int(0, 1, 9999), recovery: set.Need("recovery").Int(0, 1, 99),
		morale: set.Figures("morale", 1, die, army.Qualities()...),
		printed: []core.Section{
			set.Print("terrain", "Terrain: dice taken from an assault or charge, and from a bombardment"),
			set.Print("morale", "Morale: at full strength"),
		},
	}
	rows := set.Chart("terrain", append(field.CoverNames(), "uphill")...)
	dice := func(row *data.Row) terrainEffect {
		return terrainEffect{assault: row.Int(1, 0, 99), bombard: row.Int(2, 0, 99)}
	}
	for _, cover := range field.CoverNames() {
		g := dice(rows[cover])
		g.open = rows[cover].OneOf(3, "open", "close") == 0
		c.terrain = append(c.terrain, g)
	}
	c.uphill = dice(rows["uphill"])
	return c
}

// isOpen reports whether the terrain chart calls an area open, so that charges and artillery fire can cross it.
func (b battle) isOpen(c field.Cell) bool { return b.sys.terrain[b.game.Field.At(c).Cover].open }

func (b battle) above(c, other field.Cell) bool {
	return b.game.Field.At(c).Feet >= b.game.Field.At(other).Feet+b.sys.rise
}

// terrainMods returns the dice that an area takes from an attack out of some others: for its cover, and for being
// above them all (S-40).
func (b battle) terrainMods(c field.Cell, from []field.Cell, bombarded bool) core.Mods {
	dice := func(g terrainEffect) int {
		if bombarded {
			return -g.bombard
		}
		return -g.assault
	}
	var mods core.Mods
	cover := b.game.Field.At(c).Cover
	mods.Add(dice(b.sys.terrain[cover]), cover.String())
	if !slices.ContainsFunc(from, func(other field.Cell) bool { return !b.above(c, other) }) {
		mods.Add(dice(b.sys.uphill), "uphill")
	}
	return mods
}
