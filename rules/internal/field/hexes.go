package field

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"adjutant/rules/internal/core"
)

// hexes lays cells out as flat-topped hexes in columns that run north. Even
// columns lie half a hex north of odd ones.
type hexes struct {
	west, east, south, north int
	yards                    float64
	sheets                   []sheet
	axial                    []axial // by Cell
}

// sheet is a map sheet, whose letter begins the names of its rows. A row may be
// named from any sheet, but is printed from the first that holds it.
type sheet struct {
	letter      string
	first, last int // the rows printed on it
	offset      int // added to a printed row to give the field's
}

// axial coordinates make distance and straight lines simple sums.
type axial struct{ q, r int }

func toAxial(col, row int) axial { return axial{col, row - (col-1)>>1} }

func (h *hexes) cell(a axial) Cell {
	row := a.r + (a.q-1)>>1
	if a.q < h.west || a.q > h.east || row < h.south || row > h.north {
		return Nowhere
	}
	return Cell(1 + (a.q-h.west)*(h.north-h.south+1) + row - h.south)
}

// build makes the cells, each linked to its neighbours clockwise from the north.
func (h *hexes) build() []Ground {
	cells := make([]Ground, 1, 1+(h.east-h.west+1)*(h.north-h.south+1))
	links := make([]Link, 0, 6*cap(cells))
	h.axial = make([]axial, 1, cap(cells))
	for col := h.west; col <= h.east; col++ {
		for row := h.south; row <= h.north; row++ {
			a, first := toAxial(col, row), len(links)
			for dir := range 6 {
				if to := h.cell(a.next(dir)); to != Nowhere {
					links = append(links, Link{To: to, Dir: uint8(dir)})
				}
			}
			h.axial = append(h.axial, a)
			cells = append(cells, Ground{
				Name: h.name(col, row), Edge: h.edge(col, row), Centre: h.centre(a),
				Links: links[first:len(links):len(links)],
			})
		}
	}
	return cells
}

func (h *hexes) edge(col, row int) Edge {
	var e Edge
	for i, on := range [4]bool{row == h.north, col == h.east, row == h.south, col == h.west} {
		if on {
			e |= 1 << i
		}
	}
	return e
}

func (h *hexes) name(col, row int) string {
	for _, s := range h.sheets {
		if printed := row - s.offset; printed >= s.first && printed <= s.last {
			return fmt.Sprintf("%s%d.%02d", s.letter, col, printed)
		}
	}
	return ""
}

func (h *hexes) noun() string { return "hex" }

// parse reads A15.19, a15.19, A1519 and A5.4.
func (h *hexes) parse(name string) (Cell, bool) {
	if len(name) < 4 || name[1] < '0' || name[1] > '9' { // this quickly rejects most words
		return Nowhere, false
	}
	cols, rows, dotted := strings.Cut(name[1:], ".")
	if !dotted {
		cols, rows = name[1:len(name)-2], name[len(name)-2:]
	}
	col, err1 := strconv.ParseUint(cols, 10, 10)
	row, err2 := strconv.ParseUint(rows, 10, 10)
	if letter := name[0] | ' '; err1 != nil || err2 != nil || letter < 'a' || letter > 'z' {
		return Nowhere, false
	}
	for _, s := range h.sheets {
		// Sheets overlap by a row, which has a name on each.
		if strings.EqualFold(s.letter, name[:1]) && int(row) >= s.first-1 && int(row) <= s.last+1 {
			return h.cell(toAxial(int(col), int(row)+s.offset)), true
		}
	}
	return Nowhere, true
}

func (h *hexes) distance(a, b Cell) int {
	dq, dr := h.axial[a].q-h.axial[b].q, h.axial[a].r-h.axial[b].r
	return max(dq, dr, -dq-dr, -min(dq, dr, -dq-dr))
}

// across returns a point's position on three axes, each perpendicular to one pair of a hex's sides. On each axis a hex
// extends 1 from its centre.
func (a axial) across() [3]int { return [3]int{a.q - a.r, a.q + 2*a.r, -2*a.q - a.r} }

// between follows the line from hex to hex, leaving each by the side that it
// meets first. It is exact, so a hex whose corner is cut counts, and one whose
// corner is only touched does not.
func (h *hexes) between(a, b Cell, visit func(one, other Cell) bool) {
	h.trace(h.axial[a], h.axial[b], visit)
}

// trace is between for any two centres, on the map or off it.
func (h *hexes) trace(start, end axial, visit func(one, other Cell) bool) {
	steps, span := [3]axial{{1, -1}, {0, 1}, {-1, 0}}, axial{end.q - start.q, end.r - start.r}.across()
	var offset, sign [3]int // how far along each axis the present hex lies, and which way that is
	for k := range span {
		if sign[k] = 1; span[k] < 0 {
			sign[k], span[k], steps[k] = -1, -span[k], axial{-steps[k].q, -steps[k].r}
		}
	}
	for at := start; at != end; {
		first, twin := firstSide(offset, span)
		next := axial{at.q + steps[first].q, at.r + steps[first].r}
		if twin >= 0 {
			if !visit(h.cell(next), h.cell(axial{at.q + steps[twin].q, at.r + steps[twin].r})) {
				return
			}
			next = axial{next.q + steps[twin].q, next.r + steps[twin].r}
		}
		if c := h.cell(next); next != end && c != Nowhere && !visit(c, c) {
			return
		}
		at, offset = next, axial{next.q - start.q, next.r - start.r}.across()
		for k := range offset {
			offset[k] *= sign[k]
		}
	}
}

// firstSide returns the axis on which a line first leaves a hex. If it leaves by a corner and runs on along a hexside,
// twin is the other axis. Otherwise twin is -1.
func firstSide(offset, span [3]int) (first, twin int) {
	first, twin = -1, -1
	for k := range span {
		if span[k] == 0 {
			continue
		}
		if first < 0 {
			first = k
			continue
		}
		// The line reaches the side on axis k after the fraction (offset+1)/span of its length.
		switch lead := (offset[first]+1)*span[k] - (offset[k]+1)*span[first]; {
		case lead > 0 || lead == 0 && span[k] > span[first]:
			first = k
		case lead == 0 && span[3-first-k] == 0:
			twin = k
		}
	}
	return first, twin
}

func (h *hexes) centre(a axial) core.Point {
	return core.Point{
		X: float64(a.q) * h.yards * math.Sqrt(3) / 2,
		Y: (float64(a.r) + float64(a.q-1)/2) * h.yards,
	}
}

func (h *hexes) outline(c Cell) []core.Point {
	centre, radius := h.centre(h.axial[c]), h.yards/math.Sqrt(3)
	corners := make([]core.Point, 6)
	for i := range corners {
		sin, cos := math.Sincos(float64(i) * math.Pi / 3)
		corners[i] = core.Point{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	}
	return corners
}
