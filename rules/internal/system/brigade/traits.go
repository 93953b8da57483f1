package brigade

import "adjutant/rules/internal/army"

// Traits are those that this system's pieces may have.
func Traits() []army.Trait {
	return []army.Trait{{Name: "independent"}, {Name: "shattered", Value: "N"}}
}
