package charts

import (
	"slices"
	"strconv"

	"adjutant/rules/internal/data"
)

// moraleChart holds the straggler, morale and odds tables.
type moraleChart struct {
	straggling [5]struct{ light, heavy, recovery []int } // by letter
	morale     [15][6]int                                // the highest roll for each result but the rout
	odds       [5]struct{ defender, even int }
}

// OddsNames lists the columns of the odds table.
func OddsNames() []string { return []string{"1:2", "1:1", "2:1", "3:1", "4:1"} }

func loadMorale(set *data.Set) moraleChart {
	var c moraleChart
	rows := set.Chart("straggling", Letters()...)
	for i, name := range Letters() {
		var n []int
		for j := range 22 {
			n = append(n, rows[name].Int(j+1, 0, 9))
		}
		c.straggling[i].light, c.straggling[i].heavy, c.straggling[i].recovery = n[:8], n[8:16], n[16:]
	}
	rows = set.Chart("morale", numbers(1, len(c.morale))...)
	for i := range c.morale {
		for j := range c.morale[i] {
			c.morale[i][j] = optional(rows[strconv.Itoa(i+1)], j+1, 11, 66)
		}
	}
	rows = set.Chart("odds", OddsNames()...)
	for i, name := range OddsNames() {
		c.odds[i].defender, c.odds[i].even = rows[name].Int(1, 0, 6), optional(rows[name], 2, 1, 6)
	}
	return c
}

// optional reads a number, or 0 for "-".
func optional(row *data.Row, i, least, most int) int {
	if row.Word(i) == "-" {
		return 0
	}
	return row.Int(i, least, most)
}

// Stragglers is the SP that straggle on the modified roll of a light or heavy check (C-21.1).
func (c *moraleChart) Stragglers(l Letter, heavy bool, roll int) int {
	if heavy {
		return entry(c.straggling[l].heavy, roll)
	}
	return entry(c.straggling[l].light, roll)
}

// Recovered is the SP of stragglers that come back on a modified roll (C-21.2c).
func (c *moraleChart) Recovered(l Letter, roll int) int { return entry(c.straggling[l].recovery, roll) }

// MoraleRow is the row of the morale table, from 1, for a letter and the sum of the modifiers (C-24.2).
func (c *moraleChart) MoraleRow(l Letter, mods int) int {
	return max(1, min(len(c.morale), 2+2*int(l)-mods))
}

// MoraleColumn is the column in which a d66 falls on a row, from 0 for blood lust to 6 for a rout (C-24.2).
func (c *moraleChart) MoraleColumn(row, roll int) int {
	if i := slices.IndexFunc(c.morale[row-1][:], func(most int) bool { return roll <= most }); i >= 0 {
		return i
	}
	return len(c.morale[row-1])
}

// RetreatChance is the percentage of checks on a row of the morale table that give a retreat.
func (c *moraleChart) RetreatChance(row int) int {
	shaken := entry(c.morale[:], row)[2]
	return (36 - max(0, 6*(shaken/10-1)+shaken%10)) * 100 / 36
}

// OddsColumn is the column of the odds table for two strengths, rounded down (C-23.0e).
func (c *moraleChart) OddsColumn(attack, defence int) int { return min(attack/defence, len(c.odds)-1) }

// OddsResult is -1 if the defender wins on a modified roll, 0 if it is even, and 1 if the attacker wins (C-23.0f).
func (c *moraleChart) OddsResult(column, roll int) int {
	switch row := c.odds[column]; {
	case roll <= row.defender:
		return -1
	case roll == row.even:
		return 0
	}
	return 1
}
