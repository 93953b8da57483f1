package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// movementRules carries out moves, both those that a player orders and those that the rules force (C-16).
type movementRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	state    *battleState
	command  *commandState
	units    *unitRules
	chain    *chainRules
	radius   *radiusRules
	limits   *limitRules
	targets  *targetRules
	losses   *lossRules
	morale   *moraleRules
	mobility *mobilityRules
	stacking *stackRules
}

// moveVerbs are the verbs that make up a piece's move.
func moveVerbs() []string {
	return []string{"move", "hold", "face", "column", "line", "limber", "unlimber", "mount", "dismount", "hasten", "extend", "rejoin", "detach", "merge", "top"}
}

// movement moves a side's pieces one at a time, each as far as its first close combat (C-16.1).
// The close combats follow, and then whatever their attackers were to do next (C-23.1d).
type movement struct {
	Side  core.Side `json:"side"`
	Again bool      `json:"again,omitempty"`
}

func (m movement) Run(g *turn.Game) {
	b, stage := on(g), turn.NoStaff
	if b.movement.repairBrigades(); !m.Again {
		stage = turn.Moving
		g.House.MoveStart(g, m.Side)
	}
	later := deferAfterCharges(g, m.Side)
	b.stacking.notePassers(m.Side)
	exchanged := b.stacking.noteExchanges(m.Side)
	var moves []pieceMove
	for u, steps := range g.Orders(m.Side, stage, turn.Verbs(moveVerbs()...)) {
		next := pieceMove{Unit: u.ID, Steps: steps, Exchange: slices.Contains(exchanged, u)}
		if moves = append(moves, next); g.InDryRun() { // the staff must see each move before it gives the next
			next.Run(g)
		}
	}
	if moves = b.movement.dropIdleHaste(moves); g.InDryRun() {
		moves = nil
	}
	g.Push(append(asSteps(moves), chargeOrders{m, later})...)
}

// deferAfterCharges takes off a side's sheet, and returns, the moves and close combats that follow each piece's first close combat.
func deferAfterCharges(g *turn.Game, side core.Side) []order.Order {
	var now, later []order.Order
	charges := map[army.ID][]order.Step{}
	for _, o := range g.Sheet(side).Orders {
		first, rest := o, o
		first.Steps, rest.Steps = nil, nil
		for _, s := range o.Steps {
			follows := slices.ContainsFunc(charges[o.Unit], func(charge order.Step) bool { return !order.Excludes(charge, s) })
			if follows && (s.Verb == "melee" || slices.Contains(moveVerbs(), s.Verb)) {
				rest.Steps = append(rest.Steps, s)
			} else if first.Steps = append(first.Steps, s); s.Verb == "melee" {
				charges[o.Unit] = append(charges[o.Unit], s)
			}
		}
		if first.Steps != nil {
			now = append(now, first)
		}
		if rest.Steps != nil {
			later = append(later, rest)
		}
	}
	g.Sheet(side).Orders = now
	return later
}

// pieceMove is one piece's move, or what is left of it after it has been shot at.
type pieceMove struct {
	Unit     army.ID      `json:"unit"`
	Steps    []order.Step `json:"steps"`
	DrewFire bool         `json:"braved,omitempty"`   // the enemy has already had his free shot at the first step
	Exchange bool         `json:"exchange,omitempty"` // it changes places with another, and has been marked as passing for that
}

func (s pieceMove) Run(g *turn.Game) {
	b, u := on(g), g.Unit(s.Unit)
	if s.Exchange {
		b.units.stopPassing(u)
	}
	b.movement.move(u, s.Steps, s.DrewFire)
}

// move carries out a piece's steps of movement. Runs of plain steps go to march, and each of the others to manoeuvre.
func (r *movementRules) move(u *army.Unit, steps []order.Step, drewFire bool) {
	if friend := r.game.Unit(turn.Joins(steps)); friend.ID != army.Nobody && friend.Side == u.Side && friend != u {
		r.bringOn(friend)
		defer r.noteJoining(u, steps)
	}
	r.units.noteSentOff(u, steps)
	for len(steps) > 0 {
		if why := r.game.Unavailable(u); why != nil {
			r.game.Skip(u, steps[0], why)
			return
		}
		n := slices.IndexFunc(steps, func(s order.Step) bool { return r.manoeuvre(u, s, false) != nil })
		if n == 0 {
			if why := r.manoeuvre(u, steps[0], !order.Says(steps, "move"))(); why != nil {
				r.game.Skip(u, steps[0], why)
				return
			}
			steps = steps[1:]
			continue
		}
		if n < 0 {
			n = len(steps)
		}
		n = r.beforeLimberLoss(u, steps[:n])
		done, fire := r.march(u, steps[:n], drewFire)
		if fire != "" {
			r.game.Push(reactionFire{At: u.At, Caught: u.ID, Rule: fire}, pieceMove{Unit: u.ID, Steps: steps[done:], DrewFire: true})
		}
		if done < n || u.Status == army.Eliminated {
			return
		}
		steps, drewFire = steps[n:], false
	}
}

// beforeLimberLoss returns how many of some plain steps a piece takes in one go. Guns that limber in an
// enemy zone of control stop there to roll for their loss, since it may leave none to move (C-26.6b).
func (r *movementRules) beforeLimberLoss(u *army.Unit, steps []order.Step) int {
	i := slices.IndexFunc(steps, func(s order.Step) bool { return s.Verb == "limber" })
	if i < 0 || r.game.InDryRun() || !u.Active() || !unlimbered(u) || inEnemyZone(r.game, u.Side, u.At) == 0 {
		return len(steps)
	}
	return i + 1
}

// manoeuvre returns the function that carries out a step which affects other pieces or rolls dice. For a plain step it returns nil.
// Stays says that no move follows the step.
func (r *movementRules) manoeuvre(u *army.Unit, s order.Step, stays bool) func() *core.Refusal {
	switch s.Verb {
	case "hasten":
		return func() *core.Refusal { return r.hasten(u) }
	case "extend":
		return func() *core.Refusal { return r.extend(u, s) }
	case "rejoin":
		return func() *core.Refusal { return r.orderRejoin(u, stays) }
	case "detach":
		return func() *core.Refusal { return r.detach(u, s) }
	case "merge":
		return func() *core.Refusal { return r.merge(u, s) }
	case "top":
		return func() *core.Refusal { return goOnTop(r.game, u, s) }
	}
	return nil
}

// automaticMoves makes the moves that need no order: reinforcements enter, extensions follow, and division leaders rejoin.
type automaticMoves turn.Phase

func (l automaticMoves) Run(g *turn.Game) {
	b := on(g)
	b.stacking.notePassers(l.Side)
	b.movement.forgetParted()
	for u := range g.Of(l.Side) {
		b.movement.bringOn(u)
	}
	b.movement.followParents(l.Side)
	b.movement.recallLeaders(l.Side)
}

// movementEnd ends the movement phase (C-8.1c).
type movementEnd turn.Phase

func (c movementEnd) Run(g *turn.Game) {
	b := on(g)
	b.movement.catchUp()
	b.stacking.spreadOut(c.Side)
	b.movement.followParents(c.Side)
	b.movement.recallLeaders(c.Side) // the rules may have moved their brigades since automaticMoves
	b.stacking.checkLimits()
	b.stacking.faceTheEnemy(c.Side)
	b.supply.resupply(c.Side)
	b.state.MovementOver = true
}

func moveStep(to ...field.Cell) []order.Step { return []order.Step{{Verb: "move", Cells: to}} }

// moveLeader moves a leader or a headquarters, and returns the hexes that it entered.
func (r *movementRules) moveLeader(u *army.Unit, steps []order.Step) []field.Cell {
	r.command.cachedLimit = nil
	m := marcher{rules: r, steps: steps}
	return tactics.MovePiece(r.game, u, steps, m.take)
}

// moveLeaderTo moves a leader or a headquarters to a hex in its reach, when the rules and not the sheet call for that.
func (r *movementRules) moveLeaderTo(u *army.Unit, c field.Cell) {
	if c != u.At {
		r.moveLeader(u, moveStep(c))
	}
}

// bringOn enters a piece, if it is a reinforcement that was given no move, as near its entry as there is room (C-16.6a).
func (r *movementRules) bringOn(u *army.Unit) {
	if u.Status != army.Arriving || r.state.did(u, held) && r.mobility.mayWait(u) {
		return
	}
	c := *u
	if c.At = tactics.EntryCell(r.game, u, field.Nowhere); r.mobility.queue(&c, c.At) != nil {
		return
	}
	for _, stop := range tactics.Reach(r.game, &c, 0) {
		if tactics.MayEnd(r.game, &c, stop.Cell) && r.mobility.checkRoadStacking(&c, stop.Cell) == nil {
			r.march(u, moveStep(c.At, stop.Cell), false)
			return
		}
	}
}

// marcher tries a piece's steps on a copy of the piece, so that a refused move changes nothing.
type marcher struct {
	rules    *movementRules
	steps    []order.Step
	drewFire bool       // the enemy has already had his free shot at the first step
	move     *turn.Move // holds the copy
	taken    int        // the number of steps done
	fire     string     // the rule by which the next step draws fire
	did      turnFlags
	limbers  bool // the guns limber in an enemy zone of control
	closesUp bool // it forms column or mounts, which draws in its extensions
}

// march carries out plain steps of movement. If one is refused, none is done. It stops before a step that draws fire,
// and returns the number of steps done and the rule by which that step draws fire.
func (r *movementRules) march(u *army.Unit, steps []order.Step, drewFire bool) (done int, fire string) {
	if steps[0].Verb == "hold" && u.Status == army.Arriving && !r.mobility.mayWait(u) {
		r.game.Skip(u, steps[0], core.Refuse("C-16.6a", "%s must come on when it is due", u.Name).Try("Leave it out, and it stops at its entry."))
		return 0, ""
	}
	m, arriving := marcher{rules: r, steps: steps, drewFire: drewFire}, u.Status == army.Arriving
	entered := tactics.MovePiece(r.game, u, steps, m.take)
	switch {
	case m.move == nil:
		r.state.note(u, held)
		return len(steps), ""
	case m.taken < len(steps) && m.fire == "", entered == nil && (m.move.At != u.At || m.move.Formation != u.Formation): // it has been refused
		return 0, ""
	case !u.Active():
		return m.taken, ""
	}
	if r.state.note(u, m.did); arriving && u.IsCombatUnit() {
		r.state.Queue[m.move.From]++
	}
	r.stacking.enter(u, entered)
	if m.closesUp {
		r.morale.recallExtensions(u, "C-17.0")
	}
	r.stacking.settle(u, m.did&faced != 0, entered != nil)
	if m.limbers && !r.game.InDryRun() {
		r.losses.rollLimberLoss(u)
	}
	return m.taken, m.fire
}

func (m *marcher) take(move *turn.Move, s order.Step) (why *core.Refusal) {
	if m.move = move; m.fire != "" {
		return nil
	}
	switch s.Verb {
	case "move":
		why = m.walk(s)
	case "face":
		why = m.face(s)
	default:
		why = m.form(army.FormationOf(s.Verb))
	}
	if why == nil && m.taken == len(m.steps)-1 && m.fire == "" && (m.did|m.rules.state.Flags[move.ID])&usedRoad != 0 {
		why = m.rules.mobility.checkRoadStacking(&move.Unit, move.At)
	}
	if why == nil && m.fire == "" {
		m.taken++
	}
	return why
}

func (m *marcher) walk(s order.Step) *core.Refusal {
	u := &m.move.Unit
	from, known := u.At, len(m.move.Path)
	if waypoints, why := tactics.Waypoints(m.rules.game, u, s); why == nil && from == field.Nowhere {
		from = tactics.EntryCell(m.rules.game, u, waypoints[0])
		if why := m.rules.mobility.queue(u, from); why != nil {
			return why
		}
		if m.rules.game.Field.Carries(from, field.AnyRoad) {
			m.did |= usedRoad
		}
	}
	if why := tactics.Walk(m.rules.game, m.move, s); why != nil {
		return why
	}
	if len(s.Via)+len(s.Cells) > 1 {
		if why := m.rules.limits.checkDetour(m.move); why != nil {
			return why
		}
	}
	for _, c := range m.move.Path[known:] {
		l, _ := m.rules.game.Field.Link(from, c)
		if m.rules.charts.ByRoad(m.rules.game.Field, charts.ModeOf(u), from, l, mud(m.rules.game, u)) {
			m.did |= usedRoad
		}
		from = c
	}
	return nil
}

func (m *marcher) face(s order.Step) *core.Refusal {
	u := &m.move.Unit
	if !isUnit(u) {
		return core.Refuse("C-25.0", "%s has no facing", u.Name).Try("Leave that out.")
	}
	dir, why := tactics.FaceDirection(m.rules.game, u, s)
	u.Facing, m.did, m.move.Words = dir, m.did|faced, append(m.move.Words, "faces "+tactics.CompassPoint(dir))
	return why
}

func (m *marcher) form(to army.Formation) *core.Refusal {
	u := &m.move.Unit
	changed := *u
	if m.taken == 0 && m.drewFire { // the change is finished, even if the shot has halved its allowance (C-15.0b)
		changed.Spent = min(changed.Spent, m.rules.mobility.allowance(u)-m.rules.charts.Rates[charts.ModeOf(u)].Change)
	}
	if why := m.rules.mobility.changeFormation(&changed, to); why != nil || to == u.Formation {
		return why
	}
	if rule := m.rules.targets.drawsFire(u, to); rule != "" && (m.taken > 0 || !m.drewFire) {
		if !m.rules.game.InDryRun() {
			m.fire = rule
			return nil
		}
		m.move.Words = append(m.move.Words, "draws fire ("+rule+")")
	}
	if to == army.Limbered && u.At != field.Nowhere && inEnemyZone(m.rules.game, u.Side, u.At) > 0 {
		m.limbers = true
	}
	if u.At != field.Nowhere { // a reinforcement begins in the formation that it chooses
		m.did |= changedFormation
	}
	m.closesUp = m.closesUp || to.Marching()
	*u, m.move.Words = changed, append(m.move.Words, to.Change())
	return nil
}

// dropIdleHaste skips each "hasten" that stands alone, if neither the staff nor the rules will move its unit (C-18.0b).
func (r *movementRules) dropIdleHaste(moves []pieceMove) []pieceMove {
	return slices.DeleteFunc(slices.Clone(moves), func(m pieceMove) bool {
		u := r.game.Unit(m.Unit)
		if !turn.OnlyQualifies(r.game, m.Steps) || r.game.Sheet(u.Side).Says(u, "melee") || u.Is(army.OutOfCommand) || r.limits.beyondBounds(u, u.Where()) > 0 ||
			slices.ContainsFunc(moves, func(other pieceMove) bool { return other.Unit == u.ID && order.Says(other.Steps, "move") }) {
			return false
		}
		cause := "it has no line that moves it, and the staff has no order to move it by"
		if turn.LeftToStaff(r.game, u) {
			cause = "the staff keeps it where it is"
		}
		r.game.Skip(u, m.Steps[0], core.Refuse("C-18.0b", "%s has no march to hasten: %s", u.Name, cause).Try(`Write "%s hasten, move HEX", or leave the line out.`, u.Name))
		return true
	})
}

// forcedMarchBonus is the movement that each "hasten" adds (C-18.0b).
const forcedMarchBonus = 2 * mp

// hasten makes a forced march, at the price of a straggler check (C-18.0a, C-18.0b).
func (r *movementRules) hasten(u *army.Unit) *core.Refusal {
	switch {
	case u.Formation != army.Column || r.state.did(u, changedFormation) || u.Is(army.Disorganized|army.Routed):
		return core.Refuse("C-18.0a", "a forced march is for infantry that begins on the map in column or enters in it, and is not disorganized").Try("Leave it out.")
	case r.state.did(u, forceMarchedTwice):
		return core.Refuse("C-18.0b", "a forced march adds 4 MP at most").Try(`Write "hasten" once or twice.`)
	}
	again := r.state.did(u, forceMarched)
	if r.state.note(u, forceMarched); again {
		r.state.note(u, forceMarchedTwice)
	}
	if !r.game.InDryRun() {
		r.losses.checkStragglers([]*army.Unit{u}, again, false)
	}
	return nil
}
