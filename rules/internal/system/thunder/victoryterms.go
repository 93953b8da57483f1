package thunder

import (
	"math"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/setup"
)

// victoryTerms are a scenario's victory conditions.
type victoryTerms struct {
	byBrigades bool   // in place of the standard conditions (T-5.0a)
	levels     [6]int // the least score of each level but the last
	graded     bool   // the scenario gives them
	shifts     []string
	earlier    [2]int // losses before the scenario (T-5.0b)
	lossPoints []int
	lossSteps  [2][]int
	formations []scoringFormation
	exits      []exit
}

// scoringFormation is a corps or division that scores when it is wrecked.
type scoringFormation struct {
	leader         army.ID
	pieces         []army.ID
	points, needed int
	variants       []string // each adds one to needed
}

func loadVictoryTerms(s *setup.Scenario, set *data.Set) victoryTerms {
	t := victoryTerms{levels: [6]int{math.MaxInt, math.MaxInt, 1, 0, math.MinInt, math.MinInt}}
	if row := set.Setting("victory"); row != nil {
		t.byBrigades = row.OneOf(0, "standard", "brigades") == 1
	}
	if row := set.Setting("levels"); row != nil {
		t.graded = true
		for i := range t.levels {
			if t.levels[i] = math.MaxInt; row.Word(i) != "-" {
				t.levels[i] = row.Int(i, -999, 999)
			}
		}
	}
	if row := set.Setting("shifts"); row != nil {
		for i, name := range row.Fields {
			if t.shifts = append(t.shifts, name); !slices.ContainsFunc(s.Objectives, func(o setup.Objective) bool { return o.Name == name }) {
				row.FaultAt(i, "%q is not among the [objectives]", name)
			}
		}
	}
	if row := set.Setting("earlier-losses"); row != nil {
		t.earlier = [2]int{row.Int(0, 0, 9999), row.Int(1, 0, 9999)}
	}
	t.loadTables(s, set)
	return t
}

func (t *victoryTerms) loadTables(s *setup.Scenario, set *data.Set) {
	if set.Table("loss-points") != nil {
		rows := set.Chart("loss-points", "points", string(core.Union), string(core.Confederate))
		for i := 1; i < rows["points"].Len(); i++ {
			t.lossPoints = append(t.lossPoints, rows["points"].Int(i, 0, 999))
			for n, side := range core.Sides() {
				t.lossSteps[n] = append(t.lossSteps[n], rows[string(side)].Int(i, 0, 9999))
			}
		}
	}
	for _, row := range set.Table("wrecked-formations") {
		leader := readID(s, row, 0)
		t.formations = append(
			slices.DeleteFunc(t.formations, func(f scoringFormation) bool { return f.leader == leader }),
			scoringFormation{leader, s.Roster.Command(leader), row.Int(1, 0, 999), row.Int(2, 1, 99), row.Rest(3)},
		)
	}
	for _, row := range set.Table("exits") {
		t.exits = append(t.exits, exit{readID(s, row, 0), s.Field.Cell(row, 1), s.Track.From(setup.Time(row, 2)), row.Int(5, 0, 999)})
	}
}
