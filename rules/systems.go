package rules

import (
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

// system is what the engine needs in order to load a rule system's scenarios.
type system struct {
	tags   []string     // the tags that its turns may carry
	traits []army.Trait // the traits that its pieces may have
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
