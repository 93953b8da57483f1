package tactics_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/brigade"
	"adjutant/rules/internal/turn"
	"adjutant/scenarios"
)

// These tests call the shared rules as the brigade system does, and cite the ids of its RULES.md.
// The field is level and clear. North is toward higher rows, and an even column lies half a hex
// north of its neighbours, so A6.05 touches A5.05, A5.06, A7.05 and A7.06.
const scenario = `title: Tactics
use: charts/brigade.txt
men-per-point: 100
begins: July 1 9:00am
ends: July 1 11:00am
first: confederate
[grid]
columns 1 12
rows 1 16
yards 200
[sheets]
A 1 16 0
[roads]
pike "The Pike" A9.01 A9.02
[entries]
A A9.01 The Pike
[turns]
July 1 9:00am 11:00am 60
[homes]
union north
confederate south
[union]
Reynolds corps - - - -
Cutler infantry 20 regular Reynolds -
Meredith infantry 18 regular Reynolds -
Stone infantry 12 regular Reynolds -
[confederate]
Archer infantry 12 regular - - independent
Davis infantry 20 regular - - independent
[objectives]
Farm 3 5 - A2.02 A2.03
`

// position sets up pieces, such as "Archer A5.05, Cutler A5.06", with any further tables of the scenario.
func position(t *testing.T, pieces string, tables ...string) *turn.Game {
	t.Helper()
	text := fmt.Sprintf("%s[set-up]\n%s\n%s\n", scenario, strings.ReplaceAll(pieces, ", ", "\n"), strings.Join(tables, "\n"))
	set, err := data.Read(scenarios.With(fstest.MapFS{"own.txt": {Data: []byte(text)}}), "own.txt")
	if err != nil {
		t.Fatal(err)
	}
	base := setup.Load(set, brigade.TurnTags())
	if base == nil {
		t.Fatal(set.Err())
	}
	system, _ := brigade.New(base, set)
	if err := set.Err(); err != nil {
		t.Fatal(err)
	}
	g := turn.NewRules(base, system, nil).Blank()
	for u := range g.All() {
		u.Began = u.At
	}
	return g
}

func cell(t *testing.T, g *turn.Game, name string) field.Cell {
	t.Helper()
	c, _ := g.Field.Parse(name)
	if c == field.Nowhere {
		t.Fatalf("there is no cell %s", name)
	}
	return c
}

// step lets a test run code under the driver, which supplies dice and collects events.
type step func()

func (s step) Run(*turn.Game) { s() }

// die always rolls its own value.
type die int

func (d die) Roll(int) int { return int(d) }

func play(g *turn.Game, roll die, do step) []core.Event {
	g.Push(do)
	return g.Play(roll)
}
