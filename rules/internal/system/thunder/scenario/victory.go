package scenario

import (
	"math"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// victoryConditions are a scenario's victory conditions.
type victoryConditions struct {
	ByBrigades    bool   // wrecked brigades score, in place of the standard conditions (T-5.0a)
	Levels        [6]int // the least score of each level but the last
	HasLevels     bool   // the scenario gives Levels
	Shifts        []string
	EarlierLosses [2]int // losses before the scenario (T-5.0b)
	LossPoints    []int
	LossSteps     [2][]int
	Formations    []scoringFormation
	Exits         []Exit
}

// scoringFormation is a corps or division that scores when it is wrecked.
type scoringFormation struct {
	Leader         army.ID
	Pieces         []army.ID
	Points, Needed int
	Variants       []string // each of these that is on adds one to Needed
}

func loadVictory(s *setup.Scenario, set *data.Set) victoryConditions {
	t := victoryConditions{Levels: [6]int{math.MaxInt, math.MaxInt, 1, 0, math.MinInt, math.MinInt}}
	if row := set.Setting("victory"); row != nil {
		t.ByBrigades = row.OneOf(0, "standard", "brigades") == 1
	}
	if row := set.Setting("levels"); row != nil {
		t.HasLevels = true
		for i := range t.Levels {
			if t.Levels[i] = math.MaxInt; row.Word(i) != "-" {
				t.Levels[i] = row.Int(i, -999, 999)
			}
		}
	}
	if row := set.Setting("shifts"); row != nil {
		for i, name := range row.Fields {
			if t.Shifts = append(t.Shifts, name); !slices.ContainsFunc(s.Objectives, func(o setup.Objective) bool { return o.Name == name }) {
				row.FaultAt(i, "%q is not among the [objectives]", name)
			}
		}
	}
	if row := set.Setting("earlier-losses"); row != nil {
		t.EarlierLosses = [2]int{row.Int(0, 0, 9999), row.Int(1, 0, 9999)}
	}
	t.loadTables(s, set)
	return t
}

func (t *victoryConditions) loadTables(s *setup.Scenario, set *data.Set) {
	if set.Table("loss-points") != nil {
		rows := set.Chart("loss-points", "points", string(core.Union), string(core.Confederate))
		for i := 1; i < rows["points"].Len(); i++ {
			t.LossPoints = append(t.LossPoints, rows["points"].Int(i, 0, 999))
			for n, side := range core.Sides() {
				t.LossSteps[n] = append(t.LossSteps[n], rows[string(side)].Int(i, 0, 9999))
			}
		}
	}
	for _, row := range set.Table("wrecked-formations") {
		leader := readID(s, row, 0)
		t.Formations = append(
			slices.DeleteFunc(t.Formations, func(f scoringFormation) bool { return f.Leader == leader }),
			scoringFormation{leader, s.Roster.Command(leader), row.Int(1, 0, 999), row.Int(2, 1, 99), row.Rest(3)},
		)
	}
	for _, row := range set.Table("exits") {
		t.Exits = append(t.Exits, Exit{readID(s, row, 0), s.Field.Cell(row, 1), s.Track.From(setup.Time(row, 2)), row.Int(5, 0, 999)})
	}
}

// Exit is a piece that must leave the map.
type Exit struct {
	Unit         army.ID
	At           field.Cell
	From, Points int
}
