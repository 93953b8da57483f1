package rules_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/scenarios"
)

// skirmish is a user's own scenario on the built-in map, armies and charts. Tests count on its line numbers.
const skirmish = `title: Skirmish
system: brigade
use: maps/gettysburg.txt
use: armies/gettysburg.txt
use: charts/brigade.txt
begins: July 1 9:00am
ends: July 1 11:00am
first: confederate
[turns]
July 1 9:00am 11:00am 60
[homes]
union east south
confederate west north
[set-up]
APHill A11.21
Heth A11.21
Archer A12.19
Davis A12.21
Pegram A10.22
Gamble A16.19 dismounted
Barlow A28.20
Day A28.20
Grant A29.20
[arrivals]
July 1 10:00am A Pettigrew
[objectives]
Farm 3 3 union A16.19
`

// ownFile lays one file, own.txt, over the built-in ones.
func ownFile(text string) fs.FS {
	return scenarios.With(fstest.MapFS{"own.txt": {Data: []byte(text)}})
}

func startSkirmish(t testing.TB) (*rules.Scenario, *rules.Game) {
	t.Helper()
	s, err := rules.Open(ownFile(skirmish), "own")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := s.Start(nil, &seededDice{})
	if err != nil {
		t.Fatal(err)
	}
	return s, g
}
