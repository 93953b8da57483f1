// Package rules is Adjutant's engine: state, orders and dice in, events out.
//
// It does no I/O beyond reading a scenario's files, and keeps no clock, so the
// same orders and dice always give the same game. A Scenario may be shared
// between goroutines; a Game may not.
package rules
