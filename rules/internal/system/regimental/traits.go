package regimental

import "adjutant/rules/internal/army"

// Traits are those that this system's pieces may have, for its own rules and for the house options that it allows.
func Traits() []army.Trait {
	return []army.Trait{
		{Name: "independent"},
		{Name: "horse", For: []army.Kind{army.Artillery}},
		{Name: "sharpshooters", For: []army.Kind{army.Infantry, army.Cavalry}},
		{Name: "district", For: []army.Kind{army.Leader}},
		{Name: "hold", Value: "HEX"},
		{Name: "take", Value: "HEX"},
	}
}
