package turn

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// Sighted is a System that has lines of sight.
type Sighted interface {
	// Sight traces the line from a piece in one cell to another cell. With no piece, only the ground counts.
	Sight(g *Game, u *army.Unit, from, to field.Cell) Sight
}

// Sight is the outcome of tracing a line of sight.
type Sight struct {
	Rule    string // that decides it
	Blocked bool
	// Why says what blocks the line or, if it is clear, what hinders fire along it. It is a clause, and may be empty.
	Why string
}
