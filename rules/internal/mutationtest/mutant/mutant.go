// Package mutant is the switch that a rewritten source file asks which of its mutants is in force.
// Only the test binary that mutationtest builds imports it.
package mutant

var (
	// Active is the number of the mutant in force, or 0 for none.
	Active int
	// Reached collects the mutants whose code runs while none is in force.
	Reached = map[int]bool{}
)

// A Trial asks for one rule case to be played with one mutant in force.
type Trial struct{ Case, Mutant int }

// An Outcome is the answer to a Trial.
type Outcome struct {
	Failed  bool
	Reached []int
}

// On reports whether a mutant is in force.
func On(id int) bool {
	if Active == 0 {
		Reached[id] = true
	}
	return Active == id
}

// Pick chooses between two constants.
func Pick[T any](id int, mutated, original T) T {
	if On(id) {
		return mutated
	}
	return original
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Work applies the mutated or the original operator to two numbers, which are so worked out only once.
func Work[T integer](id int, mutated, original string, a, b T) T {
	switch Pick(id, mutated, original) {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "%":
		return a % b
	case "min":
		return min(a, b)
	}
	return max(a, b)
}
