package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
)

// prospect is what a shot may do, in hundredths.
type prospect struct {
	loss int // the mean, in strength points
	back int // the chance that the target is driven back
}

func hundredths(n int) string { return fmt.Sprintf("%d.%d", (n+5)/100, (n+5)/10%10) }

// prospect counts all the rolls of a shot, and of the morale check that follows on some row.
func (b battle) prospect(a aim, row int) prospect {
	var p prospect
	if a.points == 0 {
		return p
	}
	for roll := 2; roll <= 12; roll++ {
		r, ways := b.charts.FireResult(a.column, roll), min(roll-1, 13-roll)
		if p.loss += ways * r.Halves * 50; r.Checks {
			p.back += ways * b.charts.RetreatChance(row-r.Bonus)
		}
	}
	return prospect{p.loss / 36, p.back / 36}
}

func (b battle) rowFor(p party, in plight) int {
	return b.charts.MoraleRow(b.letterOf(p.units[0]), b.moraleMods(p, in).Sum())
}

// forecast tells the odds of a shot in a dry run.
func (b battle) forecast(e core.Event, a aim, p party) {
	row := 1
	if len(p.units) > 0 {
		row = b.rowFor(p, plight{flanked: a.flanked, covered: a.covered})
	}
	odds := b.prospect(a, row)
	if e.Text += fmt.Sprintf(": %s lost on average", hundredths(odds.loss)); len(p.units) > 0 {
		e.Text += fmt.Sprintf(", and %d%% driven back if they are fresh troops of morale C", odds.back)
	}
	e.Text, e.Working, e.Mods = e.Text+".", b.wordAim(a), a.shifts
	b.game.Emit(e)
}

// chances is how a close combat may go, in hundredths.
type chances struct {
	attackerLoss, defenderLoss int
	win                        int // that the attacker takes the hex
}

// chances weighs a close combat by attackers supposed to be in from, leaving aside what its own losses change.
func (b battle) chances(attackers party, from field.Cell, defenders party) chances {
	top, at := defenders.units[0], defenders.units[0].At
	flanked := !tactics.Ahead(b.game, top, from)
	covered, _ := b.crosses(from, at)
	exchange := func(p party, at field.Cell, t mark) int {
		var firers []firer
		able := only(p.units, func(u *army.Unit) bool { return u.Formation.Deployed() && !u.Is(army.Routed) })
		for i, s := range b.shares(able) {
			firers = append(firers, firer{Unit: able[i], from: at, share: s.Most})
		}
		return b.prospect(b.aim(firers, t), 1).loss
	}
	c := chances{
		attackerLoss: exchange(defenders, at, mark{Unit: attackers.units[0], at: from, close: true, charger: true, turned: flanked}),
		defenderLoss: exchange(attackers, from, mark{Unit: top, at: at, close: true}),
	}
	arrives := 100
	if c.attackerLoss > 0 && !attackers.units[0].Is(army.BloodLust) {
		arrives -= b.charts.RetreatChance(b.rowFor(attackers, plight{combat: attacking}))
	}
	flees := b.charts.RetreatChance(b.rowFor(defenders, plight{flanked: flanked, covered: covered, combat: defending}))
	if top.Is(army.Routed) {
		flees = 100
	}
	column, mods := b.odds(attackers, defenders, covered)
	wins := 0
	for roll := 1; roll <= 6; roll++ {
		wins += 50 * (b.charts.OddsResult(column, roll+mods.Sum()) + 1)
	}
	c.win = arrives * (flees*100 + (100-flees)*wins/6) / 10000
	return c
}

// wordChances describes a close combat by what this copy of the game knows.
func (b battle) wordChances(attackers, defenders party) string {
	c := b.chances(attackers, attackers.units[0].At, defenders)
	return fmt.Sprintf("If the enemy is at full strength and of morale C, %s loses about %s SP and %s about %s, and the hex falls %d%% of the time.",
		attackers.units[0].Name, hundredths(c.attackerLoss), defenders.units[0].Name, hundredths(c.defenderLoss), c.win)
}
