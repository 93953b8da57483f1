package states

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// pool is the set of dice for one attack (S-17, S-31).
type pool struct {
	Needs   []int  `json:"needs"` // what each die must roll to hit, the easiest first
	Working string `json:"sum"`   // the sum that gives the number of dice, as reports show it
}

// hitsOnSix gives the roll needed by infantry and cavalry.
func hitsOnSix(*army.Unit) int { return die }

// dicePool counts the dice of an attack: the units' strengths, plus the tactical ratings of the leaders with
// them (S-18), less the dice that the terrain takes. At least one die is always left.
func (b battle) dicePool(units []*army.Unit, need func(*army.Unit) int, terrainMods core.Mods) pool {
	var p pool
	var terms []string
	for _, u := range units {
		p.Needs, terms = append(p.Needs, slices.Repeat([]int{need(u)}, u.Strength)...), append(terms, strconv.Itoa(u.Strength))
	}
	var counted []*army.Unit
	for _, u := range units {
		if leader := b.bestLeaderWith(u, counted); leader != nil {
			n := b.rating(leader).tactical
			p.Needs, terms = append(p.Needs, slices.Repeat([]int{need(u)}, n)...), append(terms, fmt.Sprint(n, " ", leader.Name))
			counted = append(counted, leader)
		}
	}
	slices.Sort(p.Needs)
	p.Needs = p.Needs[:max(1, len(p.Needs)+terrainMods.Sum())]
	sum := strings.Join(terms, " + ")
	for _, mod := range terrainMods { // the ground only ever takes dice away
		sum += fmt.Sprint(" - ", -mod.By, " ", mod.Why)
	}
	if p.Working = core.Plural(len(p.Needs), "1 die", fmt.Sprint(len(p.Needs), " dice")); len(terms) > 1 || terrainMods != nil {
		p.Working = sum + " = " + p.Working
	}
	return p
}

// bestLeaderWith returns the leader in a unit's area who would add most dice, other than those already counted, or nil (S-31).
func (b battle) bestLeaderWith(u *army.Unit, counted []*army.Unit) *army.Unit {
	var best *army.Unit
	most := 0
	for _, leader := range tactics.LeadersIn(b.game, u.Side, u.At) {
		if n := b.rating(leader).tactical; n > most && !slices.Contains(counted, leader) {
			best, most = leader, n
		}
	}
	return best
}

// needsText says which rolls hit.
func (p pool) needsText() string {
	switch easy := slices.Index(p.Needs, die); easy {
	case 0:
		return "hitting on 6"
	case -1:
		return "hitting on 5-6"
	default:
		return fmt.Sprintf("the first %d hitting on 5-6 and the rest on 6", easy)
	}
}

// expected returns the mean number of hits, in sixths.
func (p pool) expected() (sixths int) {
	for _, need := range p.Needs {
		sixths += die + 1 - need
	}
	return sixths
}

// oddsText describes a pool's likely result.
func (p pool) oddsText() string {
	const certain = 1_000_000
	none := certain
	for _, need := range p.Needs {
		none = none * (need - 1) / die
	}
	tenths := (10*p.expected() + die/2) / die
	return fmt.Sprintf("%d.%d hits on average, and at least one %d%% of the time", tenths/10, tenths%10, min(99, (certain-none+certain/200)*100/certain))
}

// attackEvent makes the event of an attack. rollPool adds the result to its text.
func attackEvent(g *turn.Game, kind core.EventKind, rule string, units []*army.Unit, verb string, target *army.Unit) core.Event {
	e := g.AttackEvent(kind, rule, units, verb+"s", verb, target)
	e.Text += " in " + e.To
	return e
}

// rollPool rolls a pool, emits the event and returns the hits. A dry run reports the odds instead, and scores no hits.
func rollPool(g *turn.Game, e core.Event, p pool) (hits int) {
	e.Working = p.Working + ", " + p.needsText()
	if g.InDryRun() {
		e.Text += ": " + p.oddsText() + "."
		g.Emit(e)
		return 0
	}
	e.Working += ":"
	for _, need := range p.Needs {
		roll := g.Roll(die)
		e.Working += " " + strconv.Itoa(roll)
		if e.Dice = append(e.Dice, roll); roll >= need {
			hits++
		}
	}
	e.Text += ": " + countText(hits, "hit") + "."
	g.Emit(e)
	return hits
}

// troopsIn returns the strongest infantry unit in an area, or else the strongest cavalry unit, or nil.
func troopsIn(g *turn.Game, c field.Cell) *army.Unit {
	var best *army.Unit
	for u := range g.In(c) {
		if u.IsTroops() && (best == nil || cmp.Or(int(best.Kind)-int(u.Kind), u.Strength-best.Strength) > 0) {
			best = u
		}
	}
	return best
}

// declareAttacks reads the active formation's orders for one kind of attack. An order that names an area targets
// the troops in it.
func declareAttacks(g *turn.Game, side core.Side, stage turn.Stage, verb string, may func(u, target *army.Unit) *core.Refusal) []tactics.Volley {
	return tactics.Declare(g, verb, func(yield func(*army.Unit, []order.Step) bool) {
		for u, steps := range g.Orders(side, stage, ofActiveFormation(g, verb)) {
			steps = slices.Clone(steps)
			for i, s := range steps {
				if len(s.Cells) > 0 && troopsIn(g, s.Cells[0]) != nil {
					steps[i].Cells, steps[i].Place, steps[i].Units = nil, "", []army.ID{troopsIn(g, s.Cells[0]).ID}
				}
			}
			yield(u, steps)
		}
	}, "S-12", may, nil)
}

// mayAttack checks the conditions that all attacks have in common.
func mayAttack(g *turn.Game, u, target *army.Unit) *core.Refusal {
	switch {
	case !u.Active():
		return core.Refuse("S-39", "%s is not on the map yet", u.Name).Try("Move it on.")
	case u.Is(army.OutOfCommand):
		return core.Refuse("S-4", "%s is out of command, and cannot attack", u.Name).Try("Bring its leader to it for the next turn.")
	case isNight(g):
		return core.Refuse("S-43", "nobody attacks at night").Try("Wait for the morning.")
	case !target.IsCombatUnit():
		return core.Refuse("S-42", "only troops can be attacked, and not %s", target.Name).Try("Choose another target.")
	}
	return nil
}

// mayAssaultOrCharge checks the conditions that an assault and a charge have in common.
func mayAssaultOrCharge(g *turn.Game, u, target *army.Unit) *core.Refusal {
	if why := mayAttack(g, u, target); why != nil {
		return why
	}
	if guard := troopsIn(g, target.At); guard != nil && !target.IsTroops() {
		return core.Refuse("S-16", "%s stands behind %s", target.Name, guard.Name).Try("Attack %s.", guard.Name)
	}
	return nil
}

// stillAttacking returns the units that can still make an attack that they declared, and its target. It reports
// the others as skipped.
func stillAttacking(g *turn.Game, v tactics.Volley, may func(u, target *army.Unit) *core.Refusal) ([]*army.Unit, *army.Unit) {
	target := g.Unit(v.Target)
	var units []*army.Unit
	for _, u := range g.ByIDs(v.Firers) {
		why := cmp.Or(g.Unavailable(u), g.Unavailable(target))
		if why == nil {
			why = may(u, target)
		}
		if why == nil {
			units = append(units, u)
		} else if !g.InDryRun() {
			g.EmitSecret(core.Event{
				Kind: core.EventSkipped, Rule: why.Rule, Side: u.Side, Units: []string{u.Name},
				Text: u.Name + "'s attack on " + target.Name + " is skipped: " + why.Reason(),
			})
		}
	}
	return units, target
}

// countText formats a number of things: "no hits", "1 hit".
func countText(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return fmt.Sprint(n, " ", core.Plural(n, noun, noun+"s"))
}
