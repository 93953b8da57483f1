package states

import "adjutant/rules/internal/army"

// Traits are those that this system's pieces may have.
func Traits() []army.Trait {
	leader, battery := []army.Kind{army.Leader}, []army.Kind{army.Artillery}
	return []army.Trait{
		{Name: "radius", Value: "N", For: leader},
		{Name: "tactical", Value: "N", For: leader},
		{Name: "initiative", Value: "N", For: leader},
		{Name: "artillery", For: leader},
		{Name: "range", Value: "N", For: battery},
		{Name: "heavy", For: battery},
		{Name: "horse", For: battery},
	}
}
