package thunder

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// supplyRules keeps the ammunition of guns and small arms (C-27, C-28).
type supplyRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	state    *battleState
	units    *unitRules
	chain    *chainRules
}

// The distances and loads of supply (C-27.1b, C-28.2, C-28.4).
const (
	offRoadSupply = 5
	issueRange    = 2
	wagonLoad     = 5
)

// ammunition is the points that a side's guns have left, or scenario.Unlimited (T-2.3).
func (r *supplyRules) ammunition(side core.Side) int {
	if stock := r.scenario.Ammunition[side.Index()]; stock != scenario.Unlimited {
		return stock - r.state.Expended[side.Index()]
	}
	return scenario.Unlimited
}

// expend takes a shot's gun ammunition from the army's stock (C-27.1a).
func (r *supplyRules) expend(firers []firer) {
	side, guns := firers[0].Side, 0
	for _, f := range firers {
		if isBattery(f.Unit) && !f.unsupplied {
			guns += f.share
		}
	}
	if left := r.ammunition(side); left > 0 {
		r.state.Expended[side.Index()] += min(left, (guns+charts.FullBattery-1)/charts.FullBattery)
	}
}

// train returns a side's army train, or nil if the game has none.
func (r *supplyRules) train(side core.Side) *army.Unit {
	for u := range r.game.Of(side) {
		if r.units.isTrain(u) {
			return u
		}
	}
	return nil
}

// supplied reports whether a battery fires at full strength (C-27.0, C-27.1b).
func (r *supplyRules) supplied(u *army.Unit) bool {
	if left := r.ammunition(u.Side); left <= 0 {
		return left == scenario.Unlimited
	}
	source := r.scenario.Depots[u.Side.Index()]
	switch train := r.train(u.Side); {
	case train == nil && source == field.Nowhere:
		return true
	case train == nil:
	case !train.Orderable() && train.Status != army.Due:
		return false
	default:
		source = train.Where()
	}
	trace := func(byRoad bool) field.StepCost {
		return func(from field.Cell, l field.Link) (int, bool) {
			if byRoad && !r.charts.Highway(r.game.Field, from, l) || cutByEnemy(r.game, u.Side, l.To) {
				return field.Barred, false
			}
			return 1, false
		}
	}
	var sources []field.Cell // a train may stand beside its road
	for _, stop := range r.game.Field.Explore(source, issueRange, trace(false)) {
		if stop.Cell == source || !r.charts.OnHighway(r.game.Field, source) && r.charts.OnHighway(r.game.Field, stop.Cell) {
			sources = append(sources, stop.Cell)
		}
	}
	road, near := r.game.Field.Costs(sources, trace(true)), r.game.Field.Explore(u.At, offRoadSupply, trace(false))
	return !cutByEnemy(r.game, u.Side, source) && slices.ContainsFunc(near, func(s field.Stop) bool { return road[s.Cell] < field.Far })
}

// runLow leaves the troops among a shot's firers low on ammunition (C-28.1).
func runLow(g *turn.Game, firers []firer) {
	for _, f := range firers {
		if f.IsTroops() && !f.Is(army.LowOnAmmunition) {
			f.Marks |= army.LowOnAmmunition
			emitSecret(g, core.EventNote, "C-28.1", f.Unit, f.Name+" is low on ammunition.")
		}
	}
}

// resupply refills a side's wagons, and resupplies its brigades that are low on ammunition.
// They draw first on the train, then on their own corps' wagons, and then on other wagons (C-28.2, C-28.4, C-28.4b).
func (r *supplyRules) resupply(side core.Side) {
	var wagons, low []*army.Unit
	for u := range r.game.CombatUnits(side) {
		if u.Kind == army.Wagon {
			wagons = append(wagons, u)
		} else if u.Is(army.LowOnAmmunition) && !slices.Contains(low, r.units.brigadeOf(u)) {
			low = append(low, r.units.brigadeOf(u))
		}
	}
	anybody := func(*army.Unit) bool { return true }
	if train := r.train(side); train != nil && train.Active() {
		low = r.issue(train, low, anybody)
		r.refill(wagons, train)
		defer r.refill(wagons, train)
	}
	low = slices.DeleteFunc(low, r.drawsOnlyOnTrain)
	for _, w := range wagons {
		low = r.issue(w, low, func(u *army.Unit) bool { return r.sameCorps(u, w) })
	}
	for before := 0; before != len(low); { // to cure an outsider may free his own corps' wagon for others
		before = len(low)
		for _, w := range wagons {
			if !slices.ContainsFunc(low, func(u *army.Unit) bool { return r.sameCorps(u, w) }) {
				low = r.issue(w, low, anybody)
			}
		}
	}
}

// refill fills the wagons that are near the train (C-28.2).
func (r *supplyRules) refill(wagons []*army.Unit, train *army.Unit) {
	for _, w := range wagons {
		if r.state.Issued[w.ID] > 0 && r.game.Field.Distance(w.At, train.At) <= issueRange {
			delete(r.state.Issued, w.ID)
			emitSecret(r.game, core.EventNote, "C-28.2", w, w.Name+" is refilled at "+train.Name+".")
		}
	}
}

// drawsOnlyOnTrain reports whether a brigade is of the Confederate cavalry division, wherever it is attached (T-3.7).
func (r *supplyRules) drawsOnlyOnTrain(u *army.Unit) bool {
	return u.Side == core.Confederate && u.Kind == army.Cavalry && r.corps(u, true) == army.Nobody
}

// issue resupplies the brigades that a wagon serves and can reach, and returns those that are still low.
func (r *supplyRules) issue(w *army.Unit, low []*army.Unit, serves func(*army.Unit) bool) []*army.Unit {
	return slices.DeleteFunc(low, func(u *army.Unit) bool {
		parts := r.units.parts(u)
		if !serves(u) || r.state.Issued[w.ID] == wagonLoad || distanceTo(r.game, w.At, army.Cells(parts)) > issueRange {
			return false
		}
		if !r.units.isTrain(w) {
			r.state.Issued[w.ID]++
		}
		for _, part := range parts {
			part.Marks &^= army.LowOnAmmunition
		}
		emitSecret(r.game, core.EventNote, "C-28.4", u, u.Name+" draws ammunition from "+w.Name+".")
		return true
	})
}

// sameCorps reports whether a wagon is of a brigade's own corps, or of that which it is attached to.
func (r *supplyRules) sameCorps(u, w *army.Unit) bool {
	return r.corps(w, false) == r.corps(u, false) || r.corps(w, true) == r.corps(u, true)
}

// corps returns the corps leader over a piece, either now or in the printed order of battle, or army.Nobody.
func (r *supplyRules) corps(u *army.Unit, printed bool) army.ID {
	for u.ID != army.Nobody && r.chain.rank(u) < army.Corps {
		over := r.game.Unit(u.Under)
		if printed {
			over = r.chain.printedSuperior(u)
		}
		if r.chain.rank(u) > 0 && r.chain.rank(over) <= r.chain.rank(u) {
			return army.Nobody
		}
		u = over
	}
	if r.chain.rank(u) != army.Corps {
		return army.Nobody
	}
	return u.ID
}

// detach splits 2 or 3 gun points off a battery, and moves them if the step names a hex (C-26.1).
func (r *movementRules) detach(u *army.Unit, s order.Step) *core.Refusal {
	n, _ := strconv.Atoi(strings.Join(s.Words, " "))
	spares := r.game.ByIDs(r.scenario.Counters[u.ID].Spares)
	switch {
	case !isBattery(u) || !u.Active() || len(spares) == 0 || u.Is(army.Routed):
		return core.Refuse("C-26.1", "%s has no guns that it can detach", u.Name).Try("Only a battery on the map has, and not while it is routed. A detachment must merge into one first.")
	case n < 2 || n > 3 || n >= u.Strength:
		return core.Refuse("C-26.1", "a detachment is 2 or 3 gun points, and leaves some of %s's %d", u.Name, u.Strength).Try(`Write "%s detach 2".`, u.Name)
	case spares[0].Status == army.Present:
		return core.Refuse("C-26.1", "%s is already out", spares[0].Name).Try("Merge it first.")
	}
	part := spares[0]
	bringOut(r.game, part, u)
	part.Under, part.Mission = u.Under, u.Mission
	moveGunPoints(u, part, n)
	r.game.EmitOf(core.EventFormation, "C-26.1", u, u.Name+" detaches "+part.Name+".")
	if s.Cells != nil {
		r.move(part, []order.Step{{Verb: "limber", Line: s.Line}, {Verb: "move", Cells: s.Cells, Line: s.Line}}, false)
	}
	return nil
}

// merge puts a detachment into a battery in its hex (C-26.1).
func (r *movementRules) merge(u *army.Unit, s order.Step) *core.Refusal {
	into := r.game.Unit(s.Units[0])
	switch {
	case !isBattery(u) || r.scenario.Counters[u.ID].Parent == army.Nobody:
		return core.Refuse("C-26.1", "only a detachment can merge").Try("Leave this out.")
	case !isBattery(into) || into == u || !into.Active() || into.At != u.At:
		return core.Refuse("C-26.1", "%s is no other battery in %s", into.Name, r.game.Field.Name(u.At)).Try("Move to the battery first.")
	case into.Strength+u.Strength > charts.FullBattery:
		return core.Refuse("C-26.1", "%s would have more than %d gun points", into.Name, charts.FullBattery).Try("Choose a weaker battery.")
	case u.Formation != into.Formation && (inEnemyZone(r.game, u.Side, u.At) > 0 || r.targets.drawsFire(u, into.Formation) != ""):
		return core.Refuse("C-26.1", "so near the enemy, %s cannot %s by merging", u.Name, into.Formation.Verb()).Try("Put both in one formation first.")
	}
	r.game.EmitOf(core.EventFormation, "C-26.1", u, u.Name+" merges into "+into.Name+".")
	into.Spent = max(into.Spent, u.Spent)
	moveGunPoints(u, into, u.Strength)
	r.units.removeSpare(u)
	return nil
}

// moveGunPoints passes gun points from one battery to another. It moves their starting strength too, so that they count as no loss.
func moveGunPoints(from, to *army.Unit, n int) {
	from.Strength, from.Start = from.Strength-n, from.Start-n
	to.Strength, to.Start = to.Strength+n, to.Start+n
}

// limber limbers a battery that the rules force to move. It does nothing to any other piece (C-26.6b).
func (r *lossRules) limber(u *army.Unit, inCloseCombat bool) {
	if !unlimbered(u) {
		return
	}
	if u.Formation = army.Limbered; !r.game.InDryRun() && (inCloseCombat || inEnemyZone(r.game, u.Side, u.At) > 0) {
		r.rollLimberLoss(u)
	}
}

// rollLimberLoss rolls for the gun points that a battery loses by limbering in an enemy zone of control or a close combat (C-26.6b).
func (r *lossRules) rollLimberLoss(u *army.Unit) {
	roll := r.game.Roll(6)
	lost := min(u.Strength, [...]int{0, 0, 1, 1, 2, 3}[roll-1])
	r.game.EmitSecret(core.Event{
		Kind: core.EventLoss, Rule: "C-26.6b", Side: u.Side, Units: []string{u.Name}, To: r.game.Field.Name(u.At), Dice: []int{roll}, Loss: lost,
		Text: fmt.Sprintf("%s loses %d GP in limbering.", u.Name, lost), Working: fmt.Sprintf("1 on 3-4, 2 on 5, 3 on 6, roll %d", roll),
	})
	r.loseGuns([]*army.Unit{u}, lost)
}
