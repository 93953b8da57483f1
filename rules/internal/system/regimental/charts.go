package regimental

import (
	"fmt"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/terrain"
)

// mp is one movement point. This system counts costs in whole points.
const mp = 1

type charts struct {
	terrain *terrain.Chart
	house   *house.Charts

	foot, horse, changeCost, turnCost int // the movement allowances and costs
	disorder                          int // the percentage of its allowance that a disrupted or routed unit has
	gunMen, counters, stackMen        int
	sight                             map[string]int

	ranges              army.Ranges // the men hit for each thousand firing
	luck                [10]int     // by roll: the percentage of the expected loss
	fire, melee, morale map[string]int
	points              map[string]int

	printed []core.Section
}

func loadCharts(set *data.Set) charts {
	move := set.Figures("movement", 1, 100, "foot", "horse", "disorder", "change", "turn")
	size := set.Figures("sizes", 1, 9999, "gun", "counters", "men")
	c := charts{
		terrain: terrain.Load(set, mp), house: house.LoadCharts(set),
		foot: move["foot"] * mp, horse: move["horse"] * mp, disorder: move["disorder"], changeCost: move["change"] * mp, turnCost: move["turn"] * mp,
		gunMen: size["gun"], counters: size["counters"], stackMen: size["men"],
		ranges: army.LoadRanges(set, 60, func(row *data.Row, i int) int { return row.Int(i, 1, 1000) }),
		sight:  set.Figures("sight", 1, 999, "day", "twilight", "night", "eye", "trees"),
		fire:   set.Figures("fire", -100, 999, "disrupted", "dismounted", "marching", "enfilade", "skirmishers", "guns"),
		melee:  set.Figures("melee", -100, 999, "attack", "defence", "disrupted", "dismounted", "unready", "cut-off", "flank", "leader", "mounted", "quality"),
		morale: set.Figures("morale", -9, 100, "check", "leader", "disrupted", "shattered", "mixed", "enfilade", "night", "rout", "prisoners"),
		points: set.Figures("points", 1, 9999, "men", "gun", "leader"),
	}
	row := set.Chart("luck", "percent")["percent"]
	for i := range c.luck {
		c.luck[i] = row.Int(1+i, 0, 999)
	}
	c.printed = append([]core.Section{
		set.Print("terrain", "Terrain: MP for foot, column, horse and wheels; tenths added to fire at a unit there, and the modifier to its morale roll"),
		set.Print("range", "Range: pairs of a range and the men that a thousand hit"),
		set.Print("luck", "Luck: the share of the expected loss for each roll from 1 to 10"),
		set.Print("fire", "Fire: percentages added"),
		set.Print("melee", "Melee: the men that a thousand fell in attack and in defence, then percentages added"),
		set.Print("morale", "Morale: the percentage lost that calls for a check, modifiers to the roll, the failure that routs, and the percentage lost in each enemy zone"),
	}, c.house.Printed...)
	return c
}

// rolledLoss turns an expected loss, in hundredths of a man, into the men lost on a given roll.
func (c *charts) rolledLoss(expected, roll int) int { return (expected*c.luck[roll-1] + 5000) / 10000 }

// withPercents applies percentage modifiers to n. Together they never take away more than 90%.
func withPercents(n int, mods core.Mods) int { return n * max(10, 100+mods.Sum()) / 100 }

// percentsText formats percentage modifiers: " -30% woods +40% enfilade".
func percentsText(mods core.Mods) string {
	var text strings.Builder
	for _, mod := range mods {
		fmt.Fprintf(&text, " %+d%% %s", mod.By, mod.Why)
	}
	return text.String()
}
