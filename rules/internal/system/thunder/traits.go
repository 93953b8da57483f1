package thunder

import "adjutant/rules/internal/army"

// Traits are those that this system's pieces may have.
func Traits() []army.Trait {
	troops := []army.Kind{army.Infantry, army.Cavalry}
	return []army.Trait{
		{Name: "independent"},
		{Name: "optional"},
		{Name: "alone"},
		{Name: "plus"},
		{Name: "wreck", Value: "N"},
		{Name: "poor", For: troops},
		{Name: "brittle", For: troops},
		{Name: "morale", Value: "LETTER", For: troops},
		{Name: "train", For: []army.Kind{army.Wagon}},
		{Name: "rating", Value: "N", For: []army.Kind{army.Leader}},
	}
}
