// The sample prints a line for each of its mutants, from none: what its functions give for 0 to 4.
package main

import (
	"fmt"

	"adjutant/rules/internal/mutationtest/mutant"
)

func main() {
	for mutant.Active = range 30 {
		fmt.Println("within:", table(within), "cost:", table(cost), "colours:", table(colours), "odds:", table(odds))
	}
}

func table[T any](f func(int) T) []T { return []T{f(0), f(1), f(2), f(3), f(4)} }
