package thunder

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/data"
)

// fp is one fire point, in parts small enough to bear three halvings of a half.
const fp = 16

// result is a cell of the fire table (C-20.5).
type result struct {
	name   string
	halves int  // of a strength point lost
	checks bool // morale is checked
	ease   int  // that many rows better
}

// fireChart holds fire points and the fire table.
type fireChart struct {
	smallArms [3][2][3]int // for A, B and C; ordinary and plus; by range
	bands     [6]int       // the longest range of each
	guns      [6][6]int    // by gun points and band
	columns   []int        // the least fire points of each
	results   [11][]result // by the roll less 2, and column
}

func loadFire(set *data.Set) fireChart {
	var c fireChart
	rows := set.Chart("small-arms", "A", "B", "C")
	for level, name := range letters()[:3] {
		for i := range 6 {
			c.smallArms[level][i/3][i%3] = rows[name].Parts(i+1, 2) * fp / 2
		}
	}
	rows = set.Chart("guns", append(numbers(1, 5), "range")...)
	for band := range c.bands {
		c.bands[band] = rows["range"].Int(band+1, band, 40)
		for points := 1; points <= 5; points++ {
			c.guns[points][band] = rows[strconv.Itoa(points)].Parts(band+1, 2) * fp / 2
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

func loadResult(row *data.Row, i int) result {
	word := strings.ToLower(row.Word(i))
	if ease := slices.Index([]string{"m", "m1", "m2"}, word); ease >= 0 || word == "-" {
		return result{name: word, checks: ease >= 0, ease: max(0, ease)}
	}
	whole, half := strings.CutSuffix(word, ".5")
	n, err := strconv.Atoi(whole)
	r := result{name: word, halves: 2 * n, checks: true}
	if half {
		r.halves++
	}
	if err != nil || n < 0 || n > 99 || r.halves == 0 {
		row.FaultAt(i, `%q should be "-", m, m1, m2, or a loss such as 1 or 1.5`, row.Word(i))
	}
	return r
}
