package regimental

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// meleeOdds holds the figures of a melee before the dice are rolled. In each array the attackers come first.
type meleeOdds struct {
	*charts
	men      [2]int
	mods     [2]core.Mods
	expected [2]int // the mean loss suffered, in hundredths of a man
}

// oddsOf works out each side's strength, modifiers and expected loss in a melee.
func (b battle) oddsOf(attackers, defenders []*army.Unit) meleeOdds {
	g := b.game
	odds, chart, from := meleeOdds{charts: &b.sys.charts}, b.sys.melee, army.Cells(attackers)
	for side, units := range [2][]*army.Unit{attackers, defenders} {
		for _, u := range units {
			odds.men[side] += b.meleeStrength(u)
		}
		if i := slices.IndexFunc(units, func(u *army.Unit) bool { return leaderWith(g, u) != nil }); i >= 0 {
			odds.mods[side].Add(chart["leader"], leaderWith(g, units[i]).Name)
		}
		if !g.House.Replaced("R-7.4") && house.Grade(units[0]) <= 1 {
			odds.mods[side].Add(chart["quality"], "quality")
		}
	}
	at := defenders[0].At
	cover := b.sys.terrain.Shelter(g.Field, at, from, terrain.AgainstFire)
	odds.mods[0].Add(10*cover.Fire, cover.Name)
	if slices.ContainsFunc(from, func(c field.Cell) bool { return !tactics.Ahead(g, defenders[0], c) }) {
		odds.mods[0].Add(chart["flank"], "flank")
	}
	if g.Field.At(at).Cover == field.Clear && !slices.ContainsFunc(attackers, func(u *army.Unit) bool { return u.Formation != army.Mounted }) {
		odds.mods[0].Add(chart["mounted"], "mounted")
	}
	odds.expected = [2]int{withPercents(odds.men[1]*chart["defence"]/10, odds.mods[1]), withPercents(odds.men[0]*chart["attack"]/10, odds.mods[0])}
	return odds
}

// meleeStrength returns how many of a unit's men count in a melee. Only its worst handicap applies.
func (b battle) meleeStrength(u *army.Unit) int {
	handicap := ""
	switch {
	case u.Is(army.Routed | army.CutOff):
		handicap = "cut-off"
	case u.Formation == army.Column || u.Formation == army.Limbered || u.Kind == army.Wagon:
		handicap = "unready"
	case u.Is(army.Disrupted):
		handicap = "disrupted"
	case u.Formation == army.Dismounted:
		handicap = "dismounted"
	}
	return b.sys.men(u) * (100 + b.sys.melee[handicap]) / 100
}

// winChance returns the percentage chance that the attackers win.
func (o meleeOdds) winChance() int {
	wins := 0
	for own := 1; own <= 10; own++ {
		for enemy := 1; enemy <= 10; enemy++ {
			if o.rolledLoss(o.expected[1], own) > o.rolledLoss(o.expected[0], enemy) {
				wins++
			}
		}
	}
	return wins
}

func (o meleeOdds) String() string {
	return fmt.Sprintf("In a fight the attackers lose about %d men and the defenders %d, and the hex is carried %d%% of the time.",
		(o.expected[0]+50)/100, (o.expected[1]+50)/100, o.winChance())
}

// fight resolves a melee.
type fight assault

func (f fight) Run(g *turn.Game) {
	b := battleOf(g)
	attackers, defenders := combatants(g, assault(f))
	if attackers == nil || g.EventsDiscarded() {
		return
	}
	odds, names, from := b.oddsOf(attackers, defenders), army.Names(attackers), army.Cells(attackers)
	event := core.Event{
		Kind: core.EventMelee, Rule: "R-7.3", Side: attackers[0].Side, Units: names, Target: defenders[0].Name, From: g.Field.Names(from), To: g.Field.Name(f.At),
		Text:    core.List(names, "and") + core.Plural(len(names), " charges ", " charge ") + core.List(army.Names(defenders), "and"),
		Working: fmt.Sprintf("%d men%s against %d%s", odds.men[0], percentsText(odds.mods[0]), odds.men[1], percentsText(odds.mods[1])), Mods: odds.mods[0],
	}
	if g.InDryRun() {
		event.Text += ". " + odds.String()
		g.Emit(event)
		return
	}
	event.Dice = []int{g.Roll(10), g.Roll(10)}
	dealt, taken := odds.rolledLoss(odds.expected[1], event.Dice[0]), odds.rolledLoss(odds.expected[0], event.Dice[1])
	event.Working += fmt.Sprintf(", rolls %d and %d: %d hits to %d", event.Dice[0], event.Dice[1], dealt, taken)
	if dealt > taken {
		event.Text += core.Plural(len(names), ", and carries", ", and carry") + " the hex."
		g.Push(advance(f))
	} else {
		event.Text += core.Plural(len(names), ", and is", ", and are") + " beaten off."
	}
	g.Emit(event)
	riskLeaders(g, defenders[0].Side, f.At, event.Dice[0])
	for _, c := range slices.Compact(slices.Sorted(slices.Values(from))) {
		riskLeaders(g, attackers[0].Side, c, event.Dice[1])
	}
	b.shareLoss(attackers, taken)
	if b.shareLoss(defenders, dealt); dealt > taken {
		driveOut(g, defenders, from)
	}
}

// shareLoss divides a melee's loss among one side's units in proportion to their size, and disrupts them.
func (b battle) shareLoss(units []*army.Unit, men int) {
	left := 0
	for _, u := range units {
		left += b.sys.men(u)
	}
	for _, u := range units {
		part := men * b.sys.men(u) / left
		men, left = men-part, left-b.sys.men(u)
		loss, dice := b.strengthLost(u, part)
		disrupt(u)
		event := b.game.EventOf(core.EventLoss, "R-7.3", u, u.Name+" loses "+lossText(u, loss)+", and is in disorder.")
		event.Dice, event.Loss = dice, loss
		b.game.Emit(event)
		takeLoss(b.game, u, loss)
	}
}

// driveOut makes the defenders who have lost a melee retreat. Unlimbered guns are captured.
func driveOut(g *turn.Game, defenders []*army.Unit, from []field.Cell) {
	for _, u := range slices.Backward(defenders) {
		switch at := u.At; {
		case !u.Active():
		case u.Formation != army.Unlimbered:
			g.Push(retreat{Unit: u.ID, From: from}, morale{Unit: u.ID, From: from})
		case g.House.Capture(g, u):
			tactics.DisplaceLoneLeaders(g, u.Side, at)
		default:
			eliminate(g, u, "R-7.6", "The guns of "+u.Name+" are captured.")
		}
	}
}

// advance moves a melee's winners into the hex that they have emptied, if their orders say so.
type advance assault

func (a advance) Run(g *turn.Game) {
	for _, u := range g.ByIDs(a.Attackers) {
		if u.Active() && u.Is(army.Advancing) && g.Field.Distance(u.At, a.At) == 1 && tactics.Standable(g, u, a.At) && tactics.MayEnd(g, u, a.At) {
			relocate(g, u, []field.Cell{a.At}, core.Event{Kind: core.EventMove, Rule: "R-7.7", Text: u.Name + " advances into " + g.Field.Name(a.At) + "."})
			if takesObjectives(u) {
				tactics.Claim(g, u, a.At)
			}
		}
	}
}
