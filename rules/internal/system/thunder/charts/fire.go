package charts

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/data"
)

const (
	// FP is one fire point. Fire is counted in sixteenths, so that half a point can be halved three times.
	FP = 16
	// FullBattery is the most gun points on a counter, and the most that a hex fires (C-26.1, C-12.3).
	FullBattery = 5
	// Bands is the number of range bands for guns.
	Bands = 6
)

// Result is a cell of the fire table (C-20.5).
type Result struct {
	Name   string
	Halves int  // the loss, in halves of a strength point
	Checks bool // it calls for a morale check
	Bonus  int  // the rows by which that check is easier
}

// fireChart holds fire points and the fire table.
type fireChart struct {
	smallArms [3][2][3]int                // for A, B and C; ordinary and plus; by range
	bands     [Bands]int                  // the longest range of each
	guns      [FullBattery + 1][Bands]int // by gun points and band
	columns   []int                       // the least fire points of each
	results   [11][]Result                // by the roll less 2, and column
}

func loadFire(set *data.Set) fireChart {
	var c fireChart
	rows := set.Chart("small-arms", "A", "B", "C")
	for level, name := range Letters()[:3] {
		for i := range 6 {
			c.smallArms[level][i/3][i%3] = rows[name].Parts(i+1, 2) * FP / 2
		}
	}
	rows = set.Chart("guns", append(numbers(1, 5), "range")...)
	for band := range c.bands {
		c.bands[band] = rows["range"].Int(band+1, band, 40)
		for points := 1; points <= 5; points++ {
			c.guns[points][band] = rows[strconv.Itoa(points)].Parts(band+1, 2) * FP / 2
		}
	}
	rows = set.Chart("fire", append(numbers(2, 12), "points")...)
	c.columns = []int{rows["points"].Int(1, 0, 0)}
	for i := 2; i < rows["points"].Len(); i++ {
		c.columns = append(c.columns, rows["points"].Int(i, c.columns[i-2]+1, 999))
	}
	for roll, key := range numbers(2, 12) {
		for i := range c.columns {
			c.results[roll] = append(c.results[roll], loadResult(rows[key], i+1))
		}
		rows[key].End(len(c.columns) + 1)
	}
	return c
}

func loadResult(row *data.Row, i int) Result {
	word := strings.ToLower(row.Word(i))
	if bonus := slices.Index([]string{"m", "m1", "m2"}, word); bonus >= 0 || word == "-" {
		return Result{Name: word, Checks: bonus >= 0, Bonus: max(0, bonus)}
	}
	whole, half := strings.CutSuffix(word, ".5")
	n, err := strconv.Atoi(whole)
	r := Result{Name: word, Halves: 2 * n, Checks: true}
	if half {
		r.Halves++
	}
	if err != nil || n < 0 || n > 99 || r.Halves == 0 {
		row.FaultAt(i, `%q should be "-", m, m1, m2, or a loss such as 1 or 1.5`, row.Word(i))
	}
	return r
}

// SmallArms is the fire of up to 7 quarters, read as an A, a B and a C, at a range from 0 to 2 (C-20.1).
func (c *fireChart) SmallArms(quarters int, plus bool, distance int) int {
	weapons, total := 0, 0
	if plus {
		weapons = 1
	}
	for level, size := range [3]int{4, 2, 1} {
		if quarters&size != 0 && distance < len(c.smallArms[level][weapons]) {
			total += c.smallArms[level][weapons][distance]
		}
	}
	return total
}

// Band returns the guns' range band for a distance, or Bands if it is out of range.
func (c *fireChart) Band(distance int) int {
	band, _ := slices.BinarySearch(c.bands[:], distance)
	return band
}

// Guns is the fire of some gun points in one band, read as fives and one remainder (C-26.3).
func (c *fireChart) Guns(points, band int) int {
	return points/FullBattery*c.guns[FullBattery][band] + c.guns[points%FullBattery][band]
}

// GunRange is the longest range at which a battery of so many gun points has any fire.
func (c *fireChart) GunRange(points int) int {
	band := Bands - 1
	for band > 0 && c.guns[min(points, FullBattery)][band] == 0 {
		band--
	}
	return c.bands[band]
}

// FireColumn is the column of the fire table for some fire, after the net column shift (C-20.1.1, C-20.4a).
func (c *fireChart) FireColumn(fire, shift int) int {
	column, exact := slices.BinarySearch(c.columns, fire/FP)
	if !exact {
		column--
	}
	return max(0, min(column+shift, len(c.columns)-1))
}

// ColumnName is the heading of a column of the fire table, such as "12-14".
func (c *fireChart) ColumnName(column int) string {
	name := strconv.Itoa(c.columns[column])
	switch {
	case column == len(c.columns)-1:
		return name + "+"
	case column == 0:
		return "<1"
	case c.columns[column+1] > c.columns[column]+1:
		return name + "-" + strconv.Itoa(c.columns[column+1]-1)
	}
	return name
}

// FireResult reads the fire table for a roll of 2d6 (C-20.5).
func (c *fireChart) FireResult(column, roll int) *Result { return &c.results[roll-2][column] }
