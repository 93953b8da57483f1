package staff_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/scenarios"
)

// plain is a brigade scenario on open ground, with a pike up column 3 and a wood. Higher rows are farther north.
const plain = `title: Plain
system: brigade
use: charts/brigade.txt
men-per-point: 100
begins: July 1 9:00am
ends: July 1 6:00pm
first: confederate
options: rbm=off
breastworks: 2
[turns]
July 1 9:00am 6:00pm 60
[grid]
columns 1 25
rows 1 30
yards 200
[sheets]
A 1 30 0
[roads]
pike Pike A3.01 A3.02 A3.03 A3.04 A3.05 A3.06 A3.07 A3.08 A3.09 A3.10 A3.11 A3.12 A3.13 A3.14 A3.15
  A3.16 A3.17 A3.18 A3.19 A3.20 A3.21 A3.22 A3.23 A3.24 A3.25
[cover]
woods A12.13
[places]
farm Farm A11.13 A12.13 A13.13
[homes]
union north
confederate south
[union]
Cutler infantry 12 regular - - independent
Stone infantry 12 regular - - independent
Iron infantry 30 elite - - independent
Militia infantry 3 green - - independent
[confederate]
Heth division - - - -
Archer infantry 20 elite Heth -
Davis infantry 20 regular Heth -
Lane infantry 12 regular - - independent
[set-up]
`

// division puts Heth's command in the middle of the field.
const division = "Heth A10.10\nArcher A10.10\nDavis A12.10\n"

// position is a game in which the Confederates are to move, and the Union only ever passes.
type position struct {
	*testing.T
	game  *rules.Game
	field *field.Field
	rng   *rand.Rand
}

func (p *position) Roll(sides int) int { return 1 + p.rng.IntN(sides) }

func newPosition(t *testing.T, setUp string, options ...string) *position {
	t.Helper()
	files := scenarios.With(fstest.MapFS{"plain.txt": {Data: []byte(plain + setUp)}})
	scenario, err := rules.Open(files, "plain")
	if err != nil {
		t.Fatal(err)
	}
	set, _ := data.Read(files, "plain.txt")
	p := &position{T: t, field: field.Load(set), rng: rand.New(rand.NewPCG(1, 1))}
	if p.game, _, err = scenario.Start(options, p); err != nil {
		t.Fatal(err)
	}
	return p
}

// staffOrders returns the lines that the staff would add to a sheet.
func (p *position) staffOrders(sheet ...string) string {
	p.Helper()
	v := p.game.Check(rules.Confederate, sheet)
	if v.Err() != nil || v.Dropped != nil {
		p.Fatalf("%q gives %v, and drops %v", sheet, v.Err(), v.Dropped)
	}
	return strings.Join(v.Staff, "\n")
}

// play sends a sheet, and then passes for both sides until some Confederate turns have been played.
func (p *position) play(turns int, sheet ...string) {
	p.Helper()
	for ; turns > 0; turns, sheet = turns-1, []string{"pass"} {
		p.staffOrders(sheet...)
		_, err := p.game.Apply(rules.Confederate, sheet, p)
		for err == nil {
			next := p.game.Waiting()[0]
			if next.Side == rules.Confederate && next.Kind == rules.PromptTurn {
				break
			}
			_, err = p.game.Apply(next.Side, p.game.Suggest(next.Side, "idle", 0), p)
		}
		if err != nil {
			p.Fatal(err)
		}
	}
}

// cell returns where a piece stands, or the hex with the name.
func (p *position) cell(name string) field.Cell {
	p.Helper()
	for _, c := range p.game.View(rules.Referee, nil).Counters {
		if c.Name == name {
			name = c.At
		}
	}
	c, _ := p.field.Parse(name)
	if c == field.Nowhere {
		p.Fatalf("%q is not on the map", name)
	}
	return c
}

// wantDistance checks the distance in hexes between two pieces or hexes.
func (p *position) wantDistance(a, b string, least, most int) {
	p.Helper()
	if d := p.field.Distance(p.cell(a), p.cell(b)); d < least || d > most {
		p.Errorf("%s in %s is %d hexes from %s, want %d to %d", a, p.field.Name(p.cell(a)), d, b, least, most)
	}
}

// wantCount checks how often a fragment occurs in the staff's orders for a sheet.
func (p *position) wantCount(fragment string, want int, sheet ...string) {
	p.Helper()
	if orders := p.staffOrders(sheet...); strings.Count(orders, fragment) != want {
		p.Errorf("for %q, want %q %d times in:\n%s", sheet, fragment, want, orders)
	}
}

func TestAttackClosesAndConcentratesItsFire(t *testing.T) {
	newPosition(t, division+"Cutler A11.14").wantCount("fire Cutler", 2, "Heth attack Cutler")
}

func TestAttackMeleesOnlyAtGoodOdds(t *testing.T) {
	newPosition(t, division+"Militia A11.14").wantCount("melee Militia", 1, "Heth attack Militia")
	newPosition(t, "Lane A11.13\nIron A11.14").wantCount("melee", 0, "Lane attack Iron")
}

func TestDefendGoesThereTakesCoverAndDigsIn(t *testing.T) {
	p := newPosition(t, "Lane A12.10\nCutler A12.19")
	p.play(1, "Lane defend Farm")
	p.wantDistance("Lane", "A12.13", 0, 0) // the wood
	p.wantCount("Lane build", 1, "pass")
}

func TestDefendWithNoPlaceStaysWhereItIs(t *testing.T) {
	p := newPosition(t, division+"Cutler A11.16")
	p.play(2, "Heth defend")
	p.wantDistance("Archer", "A10.10", 0, 0)
	p.wantDistance("Davis", "A12.10", 0, 0)
}

func TestMarchTakesTheRoadInColumn(t *testing.T) {
	p := newPosition(t, "Lane A3.02\nCutler A25.30")
	p.wantCount("Lane column, move A3.", 1, "Lane march A3.25")
	p.play(2, "Lane march A3.25") // in line, at 6 MP, the 23 hexes would take four turns
	p.wantDistance("Lane", "A3.25", 0, 0)
}

func TestMarchSeeksNoFight(t *testing.T) {
	p := newPosition(t, division+"Militia A11.13")
	p.wantCount("Militia", 0, "Heth march A20.10")
	p.play(3, "Heth march A20.10")
	p.wantDistance("Archer", "A20.10", 0, 1)
	p.wantDistance("Davis", "A20.10", 0, 1)
	p.wantDistance("Heth", "A20.10", 0, 1)
}

func TestMarchGoesByItsWaypoint(t *testing.T) {
	p := newPosition(t, "Lane A15.05\nCutler A25.30")
	p.play(1, "Lane march A15.15 via A20.05")
	p.wantDistance("Lane", "A20.05", 0, 2)
	p.play(4, "pass")
	p.wantDistance("Lane", "A15.15", 0, 0)
}

func TestWithdrawBreaksOff(t *testing.T) {
	for sheet, goal := range map[string]string{"Lane withdraw A18.07": "A18.07", "Lane withdraw": ""} {
		p := newPosition(t, "Lane A10.10\nMilitia A10.11")
		p.wantCount("Militia", 0, sheet)
		if p.play(3, sheet); goal != "" {
			p.wantDistance("Lane", goal, 0, 0)
		} else if at := p.field.At(p.cell("Lane")); at.Edge&field.South == 0 {
			t.Errorf("Lane is in %s, and not on its own edge", at.Name)
		}
	}
}

func TestFollowKeepsCloseAndJoinsTheFight(t *testing.T) {
	p := newPosition(t, division+"Lane A9.10\nCutler A10.19")
	p.play(1, "Archer move A10.14", "Lane follow Archer")
	p.wantDistance("Lane", "Archer", 1, 1)
	p.wantCount("fire Cutler", 1, "Archer move A10.18, fire Cutler")
}

func TestAFormationOrderLastsUntilHalt(t *testing.T) {
	p := newPosition(t, division+"Cutler A25.30")
	p.play(1, "Heth march A10.29")
	if orders := p.staffOrders("pass"); !strings.Contains(orders, "Archer ") || !strings.Contains(orders, "Davis ") {
		t.Errorf("in the second turn the staff orders only %q", orders)
	}
	if orders := p.staffOrders("Heth halt"); orders != "" {
		t.Errorf("after a halt the staff orders %q", orders)
	}
}

func TestAShatteredUnitIsPulledOut(t *testing.T) {
	p := newPosition(t, "Lane A10.10\nCutler A10.12")
	if _, err := p.game.Edit("set Lane shattered", p); err != nil {
		t.Fatal(err)
	}
	p.play(1, "Lane attack Cutler")
	p.wantDistance("Lane", "Cutler", 3, field.Far)
}

func TestTheStaffLeavesOrderedPiecesAlone(t *testing.T) {
	p := newPosition(t, division+"Lane A9.10\nCutler A11.14")
	for _, sheet := range [][]string{{"Heth attack Cutler", "Archer hold"}, {"auto", "Archer move A9.09"}} {
		p.wantCount("Archer ", 0, sheet...)
		p.wantCount("Davis move", 1, sheet...)
	}
	p.wantCount("Lane ", 0, "Heth attack Cutler") // it is not of Heth's command
}

func TestTheStaffUsesOnlyWhatItsSideKnows(t *testing.T) {
	// With Cutler just behind the wood, or far away, the Confederates see no enemy.
	ordersWith := func(cutler string, options ...string) string {
		return newPosition(t, "Lane A12.12\nCutler "+cutler, options...).staffOrders("Lane attack A12.20")
	}
	if ordersWith("A12.15") == ordersWith("A25.30") {
		t.Fatal("even without fog the enemy's position changes no order, so this tests nothing")
	}
	if near, far := ordersWith("A12.15", "fog"), ordersWith("A25.30", "fog"); near != far {
		t.Errorf("an unseen enemy changes the orders from %q to %q", far, near)
	}
}

func TestTheStaffIsRepeatable(t *testing.T) {
	const setUp = division + "Lane A9.10\nCutler A11.14\nStone A13.15"
	want := newPosition(t, setUp).game.Suggest(rules.Confederate, "staff", 1)
	p := newPosition(t, setUp)
	p.staffOrders("Heth march A3.25") // this fills the cache of distances
	for seed := range uint64(5) {
		if got := p.game.Suggest(rules.Confederate, "staff", seed); len(got) < 3 || !slices.Equal(got, want) {
			t.Errorf("the staff orders %q, and before that %q", got, want)
		}
	}
}
