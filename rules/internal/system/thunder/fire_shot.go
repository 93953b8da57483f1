package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// fireRules rolls for shots and applies their results (C-20.0b).
type fireRules struct {
	game    *turn.Game
	charts  *charts.Charts
	units   *unitRules
	orders  *orderRules
	supply  *supplyRules
	targets *targetRules
	losses  *lossRules
	morale  *moraleRules
	leaders *leaderRules
}

// shot is the fire of any number of units at one hex (C-20.0b).
type shot struct {
	Firers []share    `json:"firers"`
	At     field.Cell `json:"at"`
	Rule   string     `json:"rule"`
	Guns   bool       `json:"guns,omitempty"`   // it is aimed at the guns there
	Caught army.ID    `json:"caught,omitempty"` // or at a unit that is changing formation
	// Close is true in close combat. Chargers are then the attackers, if the shot is at
	// them, and Turned says that they come from a flank.
	Close    bool      `json:"close,omitempty"`
	Chargers []army.ID `json:"chargers,omitempty"`
	Turned   bool      `json:"turned,omitempty"`
}

func (s shot) Run(g *turn.Game) {
	b := on(g)
	p, target := shotTarget(g, s)
	firers := b.fire.ableFirers(s, target)
	if len(firers) == 0 {
		return
	}
	batteries, ok := gunsToLose(g, p, target)
	if !ok {
		return
	}
	formation := target.Formation
	if s.Caught != army.Nobody {
		_, target.Formation = target.Kind.Formations() // of its two formations, the marching one is the worse (C-15.0b)
	}
	a := b.targets.aim(firers, aimPoint{Unit: target, at: s.At, close: s.Close, charger: s.Chargers != nil, turned: s.Turned})
	switch {
	case a.points == 0:
		emitSecret(g, core.EventNote, "C-20.1.1", firers[0].Unit, firers[0].Name+" is too weak to fire at "+target.Name+" at that range without more guns.")
	case g.InDryRun():
		b.fire.forecast(shotEvent(g, s, firers, target), a, p)
	default:
		b.fire.resolve(s, firers, a, target, batteries)
	}
	if target.Status != army.Absent {
		target.Formation = formation
	}
}

// shotTarget returns the party under fire and the piece that is hit. The piece is nil if the target has left the hex (C-20.3e).
func shotTarget(g *turn.Game, s shot) (party, *army.Unit) {
	if s.Chargers != nil {
		if p := partyOf(g, s.Chargers, s.At); len(p.units) > 0 {
			return p, p.units[0]
		}
		return party{}, nil
	}
	if caught := g.Unit(s.Caught); caught.At == s.At {
		return partyIn(g, s.At), caught
	}
	return partyIn(g, s.At), targetIn(g, s.At, s.Guns)
}

// ableFirers returns those of the firers that still can fire.
func (r *fireRules) ableFirers(s shot, target *army.Unit) []firer {
	var firers []firer
	for _, allotted := range s.Firers {
		u := r.game.Unit(allotted.Unit)
		if target == nil || u.Side == target.Side || !u.CanFire() || !s.Close && !r.targets.bears(u, s.At) {
			continue
		}
		has, _ := r.targets.armament(u)
		if f := (firer{Unit: u, from: u.At, share: min(has, allotted.Most)}); f.share > 0 {
			f.unsupplied = isBattery(u) && !r.supply.supplied(u)
			firers = append(firers, f)
		}
	}
	return firers
}

// gunsToLose returns the batteries that bear a shot's loss, in order. It returns false while their owner has yet to choose (C-26.2).
func gunsToLose(g *turn.Game, p party, target *army.Unit) ([]*army.Unit, bool) {
	if !isBattery(target) {
		return nil, true
	}
	others := filter(p.units, func(u *army.Unit) bool { return isBattery(u) && u != target })
	batteries := append([]*army.Unit{target}, others...)
	q := turn.Question{Side: target.Side, Kind: "battery", Unit: target.ID, Rule: "C-26.2", Routine: true, Text: func() string {
		return "The guns in " + g.Field.Name(target.At) + " are under fire. Name the battery that is to bear any loss."
	}}
	for _, u := range batteries {
		q.Choices = append(q.Choices, turn.Choice{Verb: "lose", Unit: u.ID})
	}
	answers, ok := g.Ask(q)
	if !ok {
		return nil, false
	}
	first := g.Unit(answers[0].Unit)
	return append([]*army.Unit{first}, filter(batteries, func(u *army.Unit) bool { return u != first })...), true
}

func shotEvent(g *turn.Game, s shot, firers []firer, target *army.Unit) core.Event {
	e := core.Event{Kind: core.EventFire, Rule: s.Rule, Side: firers[0].Side, Target: target.Name, To: g.Field.Name(s.At)}
	for _, f := range firers {
		if e.Units = append(e.Units, f.Name); !slices.Contains(e.From, g.Field.Name(f.from)) {
			e.From = append(e.From, g.Field.Name(f.from))
		}
	}
	occasion := map[string]string{"C-20.0a": " in defence", "C-23.0b": " at close range"}[s.Rule]
	suffix := map[string]string{"C-15.0a": " as it falls back", "C-15.0b": " as it changes formation", "C-15.0d": " as it unlimbers"}[s.Rule]
	e.Text = core.List(e.Units, "and") + core.Plural(len(firers), " fires", " fire") + occasion + " at " + target.Name + suffix
	return e
}

// resolve rolls for a shot, and applies its losses and checks in the order of C-20.0b.
func (r *fireRules) resolve(s shot, firers []firer, a aim, target *army.Unit, batteries []*army.Unit) {
	p, _ := shotTarget(r.game, s)
	r.supply.expend(firers)
	event := shotEvent(r.game, s, firers, target)
	event.Dice, event.Mods = []int{r.game.Roll(6), r.game.Roll(6)}, a.shifts
	roll := event.Dice[0] + event.Dice[1]
	result := r.charts.FireResult(a.column, roll)
	event.Working, event.Loss = fmt.Sprintf("%s, roll %d: %s", r.targets.aimText(a), roll, result.Name), result.Halves/2
	if result.Halves%2 == 1 { // C-20.5d
		half := r.game.Roll(6)
		event.Dice, event.Loss = append(event.Dice, half), event.Loss+half/4
		event.Working += fmt.Sprintf(", rounded by %d", half)
	}
	loss := event.Loss
	r.emitShot(event, a, target, batteries)
	r.underFire(p, firers)
	switch {
	case loss == 0:
	case target.IsTroops():
		r.losses.casualties(target, loss)
	case target.Kind == army.Wagon:
		r.losses.destroy(target, "C-28.2e", target.Name+" is destroyed.")
	default:
		r.losses.loseGuns(batteries, loss)
	}
	if roll >= 11 {
		runLow(r.game, firers)
	}
	if loss > 0 {
		r.leaders.rollCasualties(p.leaders)
	}
	if result.Halves > 0 {
		hitFirst := slices.Concat(filter(p.units, func(u *army.Unit) bool { return u == target }), filter(p.units, func(u *army.Unit) bool { return u != target }))
		r.losses.checkStragglers(hitFirst, result.Halves > 2, a.flanked)
	}
	if !s.Close {
		r.checkTargetMorale(s, firers, a, result)
	}
}

// checkTargetMorale makes the morale check that a shot calls for, and lets columns deploy (C-11.3).
func (r *fireRules) checkTargetMorale(s shot, firers []firer, a aim, result *charts.Result) {
	p := partyIn(r.game, s.At)
	if len(p.units) == 0 {
		return
	}
	var from []field.Cell
	for _, f := range firers {
		from = append(from, f.from)
	}
	if s.Caught == army.Nobody {
		r.game.Push(deployUnderFire{Units: army.IDs(p.units), Near: distanceTo(r.game, s.At, from) <= smallArmsRange})
	}
	if result.Checks {
		in := moraleContext{flanked: a.flanked, covered: a.covered, fireBonus: result.Bonus}
		pushRetreat(r.game, retreat{Pieces: p.ids(), At: s.At, From: from, Hexes: r.morale.check(p, in)}, a.covered)
	}
}

// underFire takes a party's recovery marks off, and notes any small-arms fire for its orders, whatever the shot's result.
func (r *fireRules) underFire(p party, firers []firer) {
	smallArms := slices.ContainsFunc(firers, func(f firer) bool { return f.IsTroops() })
	for _, u := range p.units {
		if r.units.cancelRecovery(u); smallArms {
			r.orders.noteSmallArms(r.units.brigadeOf(u))
		}
	}
}

// deployUnderFire lets troops in column or in the saddle form line free, once they have been shot at (C-11.3, C-23.1i).
type deployUnderFire struct {
	Units []army.ID `json:"units"`
	Near  bool      `json:"near,omitempty"` // the fire came from within two hexes
}

func (d deployUnderFire) Run(g *turn.Game) {
	var questions []turn.Question
	for _, u := range g.ByIDs(d.Units) {
		if !u.Active() || !u.IsTroops() || !u.Formation.Marching() || u.Is(army.Routed) || on(g).mobility.keepsColumn(u) {
			continue
		}
		line, _ := u.Kind.Formations()
		q := turn.Question{
			Side: u.Side, Kind: "deploy", Unit: u.ID, Rule: "C-11.3", Routine: true,
			Choices: []turn.Choice{{Verb: "stand", When: "never"}, {Verb: line.Verb(), When: "always"}},
			Text: func() string {
				return u.Name + " has come under fire" + u.Formation.Phrase() + ", and may deploy for nothing."
			},
		}
		if d.Near {
			q.Best = 1
		}
		questions = append(questions, q)
	}
	answers, _ := g.Ask(questions...)
	for _, a := range answers {
		if u := g.Unit(a.For); a.Verb != "stand" {
			on(g).mobility.setFormation(u, army.FormationOf(a.Verb))
			g.EmitOf(core.EventFormation, "C-11.3", u, u.Name+" "+u.Formation.Change()+" under fire.")
		}
	}
}

// emitShot tells each viewer his part of a shot. The firer learns his own fire points, and the target
// its loss; either could work out the other's from the dice, which only the referee sees (C-9.0a).
func (r *fireRules) emitShot(full core.Event, a aim, target *army.Unit, batteries []*army.Unit) {
	seen := full
	seen.Text, seen.Dice, seen.Mods, seen.Working, seen.Loss = full.Text+".", nil, nil, "", 0
	emitTo(r.game, seen, core.Only(core.Observer))
	own := seen
	own.Working = a.pointsText()
	emitTo(r.game, own, core.Only(core.Viewer(full.Side)))

	most, unit := r.units.present(target), "SP"
	if batteries != nil {
		most, unit = 0, "GP"
		for _, u := range batteries {
			most += u.Strength
		}
	}
	if full.Loss = min(full.Loss, most); full.Loss > 0 {
		full.Text += fmt.Sprintf(": %d %s lost.", full.Loss, unit)
	} else {
		full.Text += ": no loss."
	}
	seen.Text, seen.Loss = full.Text, full.Loss
	emitTo(r.game, seen, core.Only(core.Viewer(target.Side)))
	emitTo(r.game, full, core.Only(core.Referee))
}

// shotForecast is the expected result of a shot.
type shotForecast struct {
	loss int // the mean loss, in hundredths of an SP
	back int // the percentage chance that the target is driven back
}

func hundredths(n int) string { return fmt.Sprintf("%d.%d", (n+5)/100, (n+5)/10%10) }

// expectedResult averages a shot over all rolls, for a target that checks morale on a given row.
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

// forecast reports the expected result of a shot in a dry run, which rolls no dice.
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
