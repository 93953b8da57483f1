// Package house holds the house options, each in the file of its name. Each is a turn.Option:
// a name, what it needs, and hooks into the phases of whichever system allows it.
package house

import _ "embed" // for RULES.md

//go:embed RULES.md
var rulebook string
