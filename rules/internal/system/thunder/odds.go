package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
)

// shotForecast is what a shot may do, in hundredths.
type shotForecast struct {
	loss int // the mean, in strength points
	back int // the chance that the target is driven back
}

func hundredths(n int) string { return fmt.Sprintf("%d.%d", (n+5)/100, (n+5)/10%10) }

// expectedResult counts all the rolls of a shot, and of the morale check that follows on some row.
func (r *targetRules) expectedResult(a aim, row int) shotForecast {
	var p shotForecast
	if a.points == 0 {
		return p
	}
	for roll := 2; roll <= 12; roll++ {
		result, ways := r.charts.FireResult(a.column, roll), min(roll-1, 13-roll)
		if p.loss += ways * result.Halves * 50; result.Checks {
			p.back += ways * r.charts.RetreatChance(row-result.Bonus)
		}
	}
	return shotForecast{p.loss / 36, p.back / 36}
}

func (r *moraleRules) rowFor(p party, in moraleContext) int {
	return r.charts.MoraleRow(r.units.moraleLetter(p.units[0]), r.modifiers(p, in).Sum())
}

// forecast tells the odds of a shot in a dry run.
func (r *fireRules) forecast(e core.Event, a aim, p party) {
	row := 1
	if len(p.units) > 0 {
		row = r.morale.rowFor(p, moraleContext{flanked: a.flanked, covered: a.covered})
	}
	odds := r.targets.expectedResult(a, row)
	if e.Text += fmt.Sprintf(": %s lost on average", hundredths(odds.loss)); len(p.units) > 0 {
		e.Text += fmt.Sprintf(", and %d%% driven back if they are fresh troops of morale C", odds.back)
	}
	e.Text, e.Working, e.Mods = e.Text+".", r.targets.aimText(a), a.shifts
	r.game.Emit(e)
}

// combatForecast is how a close combat may go, in hundredths.
type combatForecast struct {
	attackerLoss, defenderLoss int
	win                        int // that the attacker takes the hex
}

// chances weighs a close combat by attackers supposed to be in from, leaving aside what its own losses change.
func (r *closeCombatRules) chances(attackers party, from field.Cell, defenders party) combatForecast {
	top, at := defenders.units[0], defenders.units[0].At
	flanked := !tactics.Ahead(r.game, top, from)
	covered, _ := r.sight.coverAt(from, at)
	exchange := func(p party, at field.Cell, t aimPoint) int {
		var firers []firer
		able := filter(p.units, func(u *army.Unit) bool { return u.Formation.Deployed() && !u.Is(army.Routed) })
		for i, s := range r.targets.shares(able) {
			firers = append(firers, firer{Unit: able[i], from: at, share: s.Most})
		}
		return r.targets.expectedResult(r.targets.aim(firers, t), 1).loss
	}
	c := combatForecast{
		attackerLoss: exchange(defenders, at, aimPoint{Unit: attackers.units[0], at: from, close: true, charger: true, turned: flanked}),
		defenderLoss: exchange(attackers, from, aimPoint{Unit: top, at: at, close: true}),
	}
	arrives := 100
	if c.attackerLoss > 0 && !attackers.units[0].Is(army.BloodLust) {
		arrives -= r.charts.RetreatChance(r.morale.rowFor(attackers, moraleContext{combat: attacking}))
	}
	flees := r.charts.RetreatChance(r.morale.rowFor(defenders, moraleContext{flanked: flanked, covered: covered, combat: defending}))
	if top.Is(army.Routed) {
		flees = 100
	}
	column, mods := r.odds(attackers, defenders, covered)
	wins := 0
	for roll := 1; roll <= 6; roll++ {
		wins += 50 * (r.charts.OddsResult(column, roll+mods.Sum()) + 1)
	}
	c.win = arrives * (flees*100 + (100-flees)*wins/6) / 10000
	return c
}

// chancesText describes a close combat by what this copy of the game knows.
func (r *closeCombatRules) chancesText(attackers, defenders party) string {
	c := r.chances(attackers, attackers.units[0].At, defenders)
	return fmt.Sprintf("If the enemy is at full strength and of morale C, %s loses about %s SP and %s about %s, and the hex falls %d%% of the time.",
		attackers.units[0].Name, hundredths(c.attackerLoss), defenders.units[0].Name, hundredths(c.defenderLoss), c.win)
}
