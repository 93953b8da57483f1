package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Charts are the figures that the regimental options read from a scenario's files.
type Charts struct {
	Printed []core.Section

	ground []limits // by field.Cover
	// The costs of manoeuvres, in the house rules' movement points.
	skirmish, mountedLine int
	rise, steep           int // the height in feet of one change of elevation, and of a steep slope
	// The command ranges of each side's brigadiers and of higher leaders, and what each grade adds to them.
	brigade                    [2]int
	division, corps, commander int
	brigadeGrade, corpsGrade   [6]int
}

// limits is a row of the house rules' Table I. It gives the most men in a stack and firing through a hexside, and whether
// cavalry may charge into the terrain.
type limits struct {
	stack, hexside int
	charge         bool
}

// Grades lists the grades of units and leaders, from the best.
func Grades() []string { return []string{"a", "b", "c", "d", "e", "f"} }

// Grade returns the index of a piece's grade in Grades. A replacement leader is one grade below the leader who fell.
func Grade(u *army.Unit) int {
	grade := max(0, slices.Index(Grades(), u.Quality))
	if u.Is(army.Repl) {
		return min(grade+1, len(Grades())-1)
	}
	return grade
}

// LoadCharts reads [limits], [command], [grades], [drill] and [heights]. It records any faults in set.
func LoadCharts(set *data.Set) *Charts {
	c := &Charts{}
	rows := set.Chart("limits", field.CoverNames()...)
	for _, name := range field.CoverNames() {
		row := rows[name]
		c.ground = append(c.ground, limits{row.Int(1, 0, 9999), row.Int(2, 0, 9999), row.OneOf(3, "yes", "P") == 0})
	}
	radii := set.Figures("command", 1, 99, string(core.Union), string(core.Confederate), "division", "corps", "army")
	for _, side := range core.Sides() {
		c.brigade[side.Index()] = radii[string(side)]
	}
	c.division, c.corps, c.commander = radii["division"], radii["corps"], radii["army"]
	rows = set.Chart("grades", "brigade", "corps")
	for i := range Grades() {
		c.brigadeGrade[i], c.corpsGrade[i] = rows["brigade"].Int(1+i, -9, 9), rows["corps"].Int(1+i, -9, 9)
	}
	rows = set.Chart("drill", "skirmish", "mounted-line", "rise")
	c.skirmish, c.mountedLine, c.rise = rows["skirmish"].Int(1, 0, 24), rows["mounted-line"].Int(1, 0, 24), rows["rise"].Int(1, 1, 999)
	c.steep = set.Figures("heights", 1, 1000, "level", "steep")["steep"]
	c.Printed = []core.Section{
		set.Print("limits", "Limits: men in a stack, men who fire through one hexside, and whether horsemen may charge in"),
		set.Print("command", "Command: the range of each side's brigadiers, and of higher leaders"),
		set.Print("grades", "Grades: what a leader's grade, from A to F, adds to his range"),
	}
	return c
}

func (c *Charts) limitsAt(g *turn.Game, cell field.Cell) limits {
	return c.ground[g.Field.At(cell).Cover]
}
