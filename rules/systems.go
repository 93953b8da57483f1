package rules

import (
	"cmp"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/system/brigade"
	"adjutant/rules/internal/system/regimental"
	"adjutant/rules/internal/system/states"
	"adjutant/rules/internal/system/thunder"
	"adjutant/rules/internal/turn"
)

// system is how a rule system joins the engine.
type system struct {
	tags   []string     // those that its turns may carry
	traits []army.Trait // those that its pieces may have
	// load reads the system's own tables, and notes their faults in the set.
	load func(*setup.Scenario, *data.Set) (turn.System, staff.Doctrine)
}

// systems lists the rule systems under the names that scenarios give.
func systems() map[string]system {
	return map[string]system{
		"brigade":    {brigade.TurnTags(), brigade.Traits(), brigade.New},
		"regimental": {regimental.TurnTags(), regimental.Traits(), regimental.New},
		"states":     {states.TurnTags(), states.Traits(), states.New},
		"thunder":    {thunder.TurnTags(), thunder.Traits(), thunder.New},
	}
}

func compareSummaries(a, b Summary) int {
	return cmp.Or(cmp.Compare(a.System, b.System), a.Turns-b.Turns, cmp.Compare(a.ID, b.ID))
}
