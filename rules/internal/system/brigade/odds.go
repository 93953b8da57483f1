package brigade

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// odds describes the likely results of a shot. All its figures are in hundredths.
type odds struct {
	loss   int // the mean loss, in strength points
	hit    int // the chance of any result
	rout   int // the chance that the target routs, or runs again
	leaves int // the chance that it leaves its hex in any way
}

func (o odds) String() string {
	return fmt.Sprintf("it is hit %d%% of the time, loses %s SP on average, and gives way %d%% of the time", o.hit, hundredths(o.loss), o.leaves)
}

func hundredths(n int) string { return fmt.Sprintf("%d.%d", (n+5)/100, (n+5)/10%10) }

// odds works out the odds of a shot over all ten rolls, and of the morale check that follows it.
func (b battle) odds(s shot, target *army.Unit, from []field.Cell) odds {
	return b.oddsWithMorale(s, target, b.moraleMods(target, from).Sum())
}

func (b battle) oddsWithMorale(s shot, target *army.Unit, moraleMod int) odds {
	fails := 10
	if !target.Is(army.Routed) {
		fails = max(1, min(10, 10-b.sys.ratings[target.ID].morale+moraleMod))
	}
	var o odds
	for roll, mod := 1, s.mods.Sum(); roll <= 10; roll++ {
		r := b.sys.result(s.column, roll+mod)
		if !r.morale {
			continue
		}
		o.loss, o.hit, o.rout = o.loss+10*min(r.loss, target.Strength), o.hit+10, o.rout+fails
		if o.leaves += fails; r.retreat || r.loss >= target.Strength {
			o.leaves += 10 - fails
		}
	}
	return o
}

// meleeOdds returns what each side of a melee can expect to suffer if the defender stands.
func (b battle) meleeOdds(attacker, defender *army.Unit) (toAttacker, toDefender odds) {
	exchange := func(u, target *army.Unit, r role) odds {
		from := []field.Cell{u.At}
		return b.odds(b.prepareShot([]*army.Unit{u}, from, target, target.At, r), target, from)
	}
	if defender.CanFire() {
		toAttacker = exchange(defender, attacker, meleeDefence)
	}
	o, arrives := exchange(attacker, defender, meleeAttack), 100-toAttacker.leaves
	return toAttacker, odds{o.loss * arrives / 100, o.hit * arrives / 100, o.rout * arrives / 100, o.leaves * arrives / 100}
}

func (b battle) meleeOddsText(attacker, defender *army.Unit) string {
	toAttacker, toDefender := b.meleeOdds(attacker, defender)
	return fmt.Sprintf("If %s stands, %s loses %s SP on average and is thrown back %d%% of the time; %[1]s loses about %[5]s and is driven out %[6]d%% of the time.",
		defender.Name, attacker.Name, hundredths(toAttacker.loss), toAttacker.leaves, hundredths(toDefender.loss), toDefender.leaves)
}
