package thunder

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// moraleRules makes morale checks and changes morale states (C-24).
type moraleRules struct {
	game   *turn.Game
	charts *charts.Charts
	units  *unitRules
	chain  *chainRules
	losses *lossRules
}

// moraleState is a morale state, from the best to the worst (C-24.1).
type moraleState int

const (
	bloodLust moraleState = iota
	normal
	shaken
	disorganized
	routed
)

const moraleMarks = army.BloodLust | army.Shaken | army.Disorganized | army.Routed

func (s moraleState) mark() army.Marks {
	return [...]army.Marks{army.BloodLust, 0, army.Shaken, army.Disorganized, army.Routed}[s]
}

func (s moraleState) String() string {
	return [...]string{"in blood lust", "in good order", "shaken", "disorganized", "routed"}[s]
}

func stateOf(u *army.Unit) moraleState {
	for s := routed; s >= bloodLust; s-- {
		if u.Is(s.mark()) {
			return s
		}
	}
	return normal
}

// after combines a state with a new result (C-24.4).
func (s moraleState) after(result moraleState) moraleState {
	switch {
	case result == normal:
		return s
	case result == bloodLust:
		return [...]moraleState{bloodLust, bloodLust, bloodLust, normal, shaken}[s]
	case result == disorganized && s == disorganized:
		return routed
	}
	return max(s, result)
}

// setState gives some units a morale state. A rout is announced to both sides, and draws in the brigade's extensions (C-17.2a.1).
func (r *moraleRules) setState(units []*army.Unit, s moraleState) {
	for _, u := range units {
		was := u.Is(army.Routed)
		if !u.Active() {
			continue
		}
		if u.Marks = u.Marks&^moraleMarks | s.mark(); s != routed || was {
			continue
		}
		u.Marks &^= army.Withdrawing
		r.game.EmitOf(core.EventMorale, "C-24.1a", u, u.Name+" breaks.")
		if parent := r.units.brigadeOf(u); len(r.units.extensions(parent)) > 0 {
			r.recallExtensions(parent, "C-17.2a.1")
		}
	}
}

// impose gives some units a state for a reason other than a check, and tells their owner.
func (r *moraleRules) impose(units []*army.Unit, s moraleState, rule, cause string) {
	changed := slices.DeleteFunc(slices.Clone(units), func(u *army.Unit) bool { return stateOf(u) == s })
	if len(changed) > 0 {
		emitSecret(r.game, core.EventMorale, rule, changed[0], fmt.Sprintf("%s %s %s, %s.", names(changed), core.Plural(len(changed), "is", "are"), s, cause))
		r.setState(changed, s)
	}
}

func worst(units []*army.Unit) moraleState {
	s := bloodLust
	for _, u := range units {
		s = max(s, stateOf(u))
	}
	return s
}

// shareWorst gives the units in a hex the worst state among them. It leaves out those that are only passing through (C-24.3.1).
func (r *moraleRules) shareWorst(c field.Cell) {
	units := slices.DeleteFunc(stackIn(r.game, c), r.units.isPassing)
	r.impose(units, worst(units), "C-24.3.1", "like the rest of the stack")
}

// moraleResult is a column of the morale table (C-24.2).
type moraleResult struct {
	state      moraleState
	back, lose int
}

func moraleResults() [7]moraleResult {
	return [7]moraleResult{{bloodLust, 0, 0}, {normal, 0, 0}, {shaken, 0, 0}, {shaken, 1, 0}, {disorganized, 1, 0}, {disorganized, 2, 1}, {routed, 2, 3}}
}

func (v moraleResult) String() string {
	text := v.state.String()
	if v.state == normal {
		text = "no effect"
	}
	if v.back > 0 {
		text += fmt.Sprintf(", back %d", v.back)
	}
	if v.lose > 0 {
		text += fmt.Sprintf(", lose %d", v.lose)
	}
	return text
}

// moraleContext is what modifies a morale check besides the party's own condition.
type moraleContext struct {
	flanked, covered bool
	fireBonus        int // the rows that a result of m1 or m2 gives
	combat           int // the modifier for close combat
}

// The modifiers for close combat (C-24.2.2).
const (
	defending = -4
	attacking = -6
)

// modifiers lists all that modifies a party's morale check (C-24.2.1, C-24.2.2).
func (r *moraleRules) modifiers(p party, in moraleContext) core.Mods {
	var mods core.Mods
	top := p.units[0]
	addIf(&mods, in.covered, 3, "sunken road")
	addIf(&mods, top.IsTroops() && top.Formation.Deployed() && p.hasUnlimberedGuns(), 1, "guns")
	mods.Add(in.fireBonus, "light fire")
	if leader := r.chain.senior(p.leaders); leader != nil {
		mods.Add(r.chain.rating(leader)-1, leader.Name)
	}
	addIf(&mods, top.Is(army.LowOnAmmunition), -1, "low ammunition")
	mods.Add([...]int{0, 0, -1, -3, -6}[stateOf(top)], stateOf(top).String())
	addIf(&mods, isNight(r.game), -3, "night")
	addIf(&mods, r.chain.wreckLevel(top) == 1, -4, "wrecked")
	addIf(&mods, r.chain.wreckLevel(top) == 2, -6, "division wrecked")
	mods.Add(in.combat, "close combat")
	switch {
	case top.Formation == army.Column || top.Formation == army.Limbered:
		mods.Add(-6, string(top.Formation))
	case in.flanked:
		mods.Add(-6, "flanked")
	}
	return mods
}

// senior returns the highest ranking of some leaders, or nil. A replacement ranks below a named leader of his level.
// Among equals it returns the best rated (C-24.2.1, C-X.6).
func (r *chainRules) senior(leaders []*army.Unit) *army.Unit {
	if len(leaders) == 0 {
		return nil
	}
	return slices.MaxFunc(leaders, func(x, y *army.Unit) int {
		return cmp.Or(cmp.Compare(r.rank(x), r.rank(y)), cmp.Compare(y.Marks&army.Repl, x.Marks&army.Repl), r.rating(x)-r.rating(y))
	})
}

// wreckLevel is 1 for a wrecked brigade, and 2 if its division is wrecked too (C-22.0b, T-2.7).
func (r *chainRules) wreckLevel(u *army.Unit) int {
	if !r.units.wrecked(u) {
		return 0
	}
	u = r.units.brigadeOf(u)
	if leader := r.game.Unit(u.Under); r.scenario.Counters[u.ID].OwnDivision || r.rank(leader) == army.Division && r.units.divisionWrecked(leader) {
		return 2
	}
	return 1
}

// check makes a party's morale check, and applies the result except for its retreat. It returns the hexes to retreat.
func (r *moraleRules) check(p party, in moraleContext) int {
	top := p.units[0]
	if top.Is(army.BloodLust) {
		r.checkBloodLust(p.units)
		return 0
	}
	mods := r.modifiers(p, in)
	dice, row := []int{r.game.Roll(6), r.game.Roll(6)}, r.charts.MoraleRow(r.units.moraleLetter(top), mods.Sum())
	roll := 10*dice[0] + dice[1]
	v := moraleResults()[r.charts.MoraleColumn(row, roll)]
	text := fmt.Sprintf("%s is %s.", top.Name, stateOf(top).after(v.state))
	if v.state == normal {
		text = top.Name + " holds."
	}
	r.game.EmitSecret(core.Event{
		Kind: core.EventMorale, Rule: "C-24.2", Side: top.Side, Units: army.Names(p.units), To: r.game.Field.Name(top.At), Dice: dice, Mods: mods,
		Text: text, Working: fmt.Sprintf("morale %s%s, row %d, roll %d: %s", r.units.moraleLetter(top), mods, row, roll, v),
	})
	return r.apply(p, v)
}

// apply gives a party a morale result, the stragglers first (C-24.2d). It returns the hexes to retreat.
func (r *moraleRules) apply(p party, v moraleResult) int {
	s := stateOf(p.units[0]).after(v.state)
	r.losses.addStragglers(p.units, v.lose, core.Event{Rule: "C-24.2d"})
	r.setState(p.units, s)
	return v.back
}

// checkBloodLust rolls to see whether a stack's blood lust ends (C-24.2c).
func (r *moraleRules) checkBloodLust(units []*army.Unit) {
	top, dice := units[0], []int{r.game.Roll(6), r.game.Roll(6)}
	roll, text := 10*dice[0]+dice[1], " is still in blood lust."
	if roll > 43 {
		text = "'s blood lust is over."
		r.setState(units, normal)
	}
	r.game.EmitSecret(core.Event{
		Kind: core.EventMorale, Rule: "C-24.2c", Side: top.Side, Units: army.Names(units), To: r.game.Field.Name(top.At),
		Dice: dice, Text: top.Name + text, Working: fmt.Sprintf("ends on 44 or more, roll %d", roll),
	})
}

func (r *moraleRules) rowFor(p party, in moraleContext) int {
	return r.charts.MoraleRow(r.units.moraleLetter(p.units[0]), r.modifiers(p, in).Sum())
}

// addIf adds a modifier if its condition holds.
func addIf(mods *core.Mods, when bool, by int, why string) {
	if when {
		mods.Add(by, why)
	}
}
