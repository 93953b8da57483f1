package thunder

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// orderRules keeps each side's order log, and says whose order binds a piece and who may be given one.
type orderRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	units    *unitRules
	chain    *chainRules
}

// stage is how far an order has come. Its values are stored, and shown in the order log.
type stage string

const (
	inTransit stage = "riding"
	delayed1  stage = "D1"
	delayed2  stage = "D2"
	accepted  stage = "accepted" // it waits for its leader or its start
	inForce   stage = "in force"
	distorted stage = "distorted"
	replaced  stage = "replaced"
	halted    stage = "stopped"
	void      stage = "void"
	done      stage = "done"
)

func (s stage) delayed() bool { return s == delayed1 || s == delayed2 }

// pending reports whether an order may yet come into force.
func (s stage) pending() bool { return s == inTransit || s.delayed() || s == accepted }

// dispatch is one order in the log (C-10.1c).
type dispatch struct {
	Number       int          `json:"number"`
	From         army.ID      `json:"from,omitempty"` // nobody, for an order given before play
	To           army.ID      `json:"to"`
	Text         string       `json:"text"`
	Mission      army.Mission `json:"mission"`
	SenderRating int          `json:"sender,omitempty"` // the sender's rating when he sent it
	Method       string       `json:"method,omitempty"`
	Complex      bool         `json:"complex,omitempty"`
	Sent         int          `json:"sent,omitempty"`
	Due          int          `json:"due,omitempty"`
	Stage        stage        `json:"stage"`
	Since        int          `json:"since,omitempty"` // the turn in which it came to that stage

	Start      int          `json:"start,omitempty"`
	Signal     army.ID      `json:"signal,omitempty"` // it starts once small arms have fired on this command
	SignalTurn int          `json:"heard,omitempty"`  // the turn in which they first did
	Held       bool         `json:"held,omitempty"`   // until then its troops may not move (T-6.4b)
	Within     int          `json:"within,omitempty"`
	Boundary   []field.Cell `json:"of,omitempty"`     // its troops must keep within Within hexes of these
	Post       field.Cell   `json:"post,omitempty"`   // where its headquarters is to stand
	Parent     int          `json:"parent,omitempty"` // the order that this is a clause of (C-10.5b.1)
	AttachTo   army.ID      `json:"under,omitempty"`  // for an order to attach Mission.Target: its new leader (C-10.5c.1)

	Late    bool         `json:"late,omitempty"`    // it was given before play, but accepted in play
	Read    bool         `json:"read,omitempty"`    // its leader has been at his headquarters since he accepted it (C-10.0a)
	Taken   []field.Cell `json:"taken,omitempty"`   // the part of an attack's goal that is won
	Settled bool         `json:"settled,omitempty"` // its headquarters has reached its goal, and is fixed again (C-10.0c.1)
	// Arrived lists the division leaders who have reached its goal while they stood for its headquarters, and are fixed again (C-10.5d).
	Arrived []army.ID `json:"arrived,omitempty"`
	// Blank is true of an entry that stands for having no order. It keeps a force from taking up its superior's.
	Blank bool `json:"blank,omitempty"`
	// Interim is true of an order that a division keeps only until it is in radius (C-10.5a.4).
	Interim bool `json:"interim,omitempty"`
	// CarriedOut is true of an attack that has taken its goal, and has become a defence of it.
	CarriedOut bool `json:"carried,omitempty"`
}

// heldBy reports whether an order counts among a piece's own. An order to transfer a division does so only while it is in delay (C-10.1f.3).
func (d *dispatch) heldBy(u *army.Unit) bool {
	return d.To == u.ID && (d.AttachTo == army.Nobody || d.Stage.delayed())
}

// fixes reports whether an order no longer calls for a headquarters, or a leader who stands for one, to move (C-10.0c.1, C-10.5d).
func (d *dispatch) fixes(post *army.Unit) bool {
	return d.Settled || slices.Contains(d.Arrived, post.ID)
}

// find returns a piece's latest order whose stage passes a test, or nil. The pointer is valid until an order is added to the log.
func (r *orderRules) find(u *army.Unit, test func(stage) bool) *dispatch {
	log := r.command.of(u.Side).Log
	for i := len(log) - 1; i >= 0; i-- {
		if d := &log[i]; d.heldBy(u) && test(d.Stage) {
			return d
		}
	}
	return nil
}

// current returns the order in force that was given to a piece itself, or nil.
func (r *orderRules) current(u *army.Unit) *dispatch {
	return r.find(u, func(s stage) bool { return s == inForce })
}

// hasOrder reports whether a piece holds an order whose stage passes a test. A blank entry is none.
func (r *orderRules) hasOrder(u *army.Unit, test func(stage) bool) bool {
	return slices.ContainsFunc(r.command.of(u.Side).Log, func(d dispatch) bool { return d.heldBy(u) && test(d.Stage) && !d.Blank })
}

// onItsOwn reports whether a piece has an order of its own in force, or has just lost one.
func (r *orderRules) onItsOwn(u *army.Unit) bool {
	return r.current(u) != nil || r.command.has(u, stopped|retreating|isLooseCannon)
}

// holder returns the piece whose orders bind u, which may be u itself. It is the lowest in u's chain of command that is on its own.
// If there is none, it is the highest in the game below the army commander. A detachment's chain begins with its battery.
func (r *orderRules) holder(u *army.Unit) *army.Unit {
	if battery := r.game.Unit(r.scenario.Counters[u.ID].Parent); isBattery(u) && battery.Active() && r.onItsOwn(battery) && !r.onItsOwn(u) {
		return battery
	}
	for u = r.units.brigadeOf(u); !r.onItsOwn(u); u = r.game.Unit(u.Under) {
		if over := r.game.Unit(u.Under); over.Status == army.Absent || r.chain.rank(over) == army.Commander {
			break
		}
	}
	return u
}

// followers returns the pieces in play that a holder's orders bind, including the holder.
func (r *orderRules) followers(holder *army.Unit) []*army.Unit {
	return collect(r.game.Of(holder.Side), func(u *army.Unit) bool {
		return u.Orderable() && (u == holder || r.scenario.Counters[u.ID].Parent == holder.ID || r.game.ServesUnder(u, holder.ID)) && r.holder(u) == holder
	})
}

// add numbers an order and adds it to the log.
func (r *orderRules) add(d dispatch) *dispatch {
	own := r.command.of(r.game.Unit(d.To).Side)
	own.Sent++
	d.Number, d.Since = own.Sent, r.game.Turn
	own.Log = append(own.Log, d)
	return &own.Log[len(own.Log)-1]
}

// setStage moves an order to a stage. If that ends the order, its pending clauses become void.
func (r *orderRules) setStage(d *dispatch, to stage) {
	d.Stage, d.Since = to, r.game.Turn
	for clause := range pointers(r.command.of(r.game.Unit(d.To).Side).Log) {
		if clause.Parent == d.Number && clause.Stage.pending() && !to.pending() && to != inForce {
			clause.Stage, clause.Since = void, r.game.Turn
		}
	}
}

// cancel moves to a final stage each of a piece's orders whose stage passes a test, except the order but.
func (r *orderRules) cancel(u *army.Unit, but *dispatch, test func(stage) bool, to stage) {
	for d := range pointers(r.command.of(u.Side).Log) {
		if d != but && d.heldBy(u) && test(d.Stage) {
			r.setStage(d, to)
		}
	}
}

// cancelGoals voids the goals of all under a leader, but for those of a division that has rolled for initiative in this turn (C-10.2c).
func (r *orderRules) cancelGoals(leader *army.Unit) {
	for u := range r.game.Of(leader.Side) {
		division := r.chain.above(u, army.Division)
		if u.Active() && r.game.ServesUnder(u, leader.ID) && (division == nil || division == leader || !r.command.has(division, triedInitiative)) {
			r.cancel(u, nil, received, void)
		}
	}
}

// received reports whether an order has reached its receiver, and still counts.
func received(s stage) bool { return s == inForce || s == accepted || s.delayed() }

// keptTurns is how long an order that has ended stays in the log, unless it is its receiver's last.
const keptTurns = 2

// prune starts a side's turn: it drops old orders from the log, clears the last turn's flags, and restores the command points.
func (r *orderRules) prune(side core.Side) {
	own, last := r.command.of(side), map[army.ID]int{}
	for _, d := range own.Log {
		last[d.To] = d.Number
	}
	own.Log = slices.DeleteFunc(own.Log, func(d dispatch) bool {
		return !d.Stage.pending() && d.Stage != inForce && d.Since < r.game.Turn-keptTurns && d.Number != last[d.To]
	})
	for id, d := range own.Flags {
		if own.Flags[id] = d & lastingFlags; d&lastingFlags == 0 {
			delete(own.Flags, id)
		}
	}
	own.Points = 0
}

// noteSmallArms notes that small arms have fired on a unit (C-10.3a, C-10.1h.2).
func (r *orderRules) noteSmallArms(u *army.Unit) {
	r.command.cachedLimit = nil
	r.command.of(u.Side).Shot[r.units.brigadeOf(u).ID] = halfTurn(r.game)
	r.noteSignal(r.units.brigadeOf(u))
}

// firedOn reports whether small arms have fired, in or since a half-turn, on any unit of a side that passes a test.
func (r *orderRules) firedOn(side core.Side, since int, counts func(*army.Unit) bool) bool {
	for id, half := range r.command.of(side).Shot {
		if half >= since && counts(r.game.Unit(id)) {
			return true
		}
	}
	return false
}

func (s stage) is(other stage) bool { return s == other }

// accept makes an order binding. It replaces any that was accepted and has yet to start.
func (r *orderRules) accept(d *dispatch) {
	if r.setStage(d, accepted); d.AttachTo == army.Nobody {
		r.cancel(r.game.Unit(d.To), d, accepted.is, replaced)
	}
}

// unread reports whether an order that was accepted in play needs its leader to come to his headquarters (C-10.0a).
func (d *dispatch) unread() bool { return (d.From != army.Nobody || d.Late) && !d.Read }

// waitsFor says what an accepted order still waits for, or returns "" (C-10.0a, C-10.1c, C-10.4).
func (r *orderRules) waitsFor(d *dispatch) string {
	u := r.game.Unit(d.To)
	switch hq := r.chain.hqOf(u); {
	case hq != nil && d.unread():
		return u.Name + " to reach " + hq.Name
	case r.command.has(u, retreating):
		return "the retreat to end"
	case d.Start > r.game.Turn:
		return timeText(r.game, d.Start)
	case d.Signal != army.Nobody && !r.signalled(d):
		return r.game.Unit(d.Signal).Name + " to be fired on"
	}
	return ""
}

// signalled reports whether small arms have fired on an order's signal since it was sent, and before this turn (T-6.4b).
func (r *orderRules) signalled(d *dispatch) bool {
	return d.SignalTurn != 0 && d.SignalTurn < r.game.Turn
}

// noteSignal notes the turn in which each waiting order's signal is first given.
func (r *orderRules) noteSignal(u *army.Unit) {
	for d := range pointers(r.command.of(u.Side).Log) {
		if d.Signal != army.Nobody && d.SignalTurn == 0 && (d.Signal == u.ID || r.game.ServesUnder(u, r.chain.named(d.Signal).ID)) {
			d.SignalTurn = r.game.Turn
		}
	}
}

// markRead notes that a leader has been at his headquarters, if it lies on a path. He may then act on what he has accepted (C-10.0a).
func (r *orderRules) markRead(leader *army.Unit, path []field.Cell) {
	hq := r.summons(leader)
	if hq == nil || !slices.Contains(path, hq.At) && !slices.Contains(path, hq.Began) {
		return
	}
	own := r.command.of(leader.Side)
	own.Flags[leader.ID] &^= newInPost
	for d := range pointers(own.Log) {
		d.Read = d.Read || d.To == leader.ID && d.Stage == accepted
	}
}

// summons returns the headquarters that a leader must ride to, for a new order or a new post, or nil (C-10.0a, C-25.4a).
func (r *orderRules) summons(leader *army.Unit) *army.Unit {
	if leader.Kind != army.Leader {
		return nil
	}
	due := r.command.has(leader, newInPost)
	for d := range pointers(r.command.of(leader.Side).Log) {
		due = due || d.To == leader.ID && d.Stage == accepted && d.unread()
	}
	if !due {
		return nil
	}
	return r.chain.hqOf(leader)
}

// keepOrder gives a division its own copy of an order. If the order is nil, it gives one to stay where it is.
func (r *orderRules) keepOrder(u *army.Unit, d *dispatch) *dispatch {
	kept := dispatch{Text: turn.Defend + " " + army.InPlace, Mission: *standFast(r.game, u), Settled: true, Blank: true}
	if d != nil {
		kept = *d
		kept.Settled, kept.Arrived = d.fixes(u), nil
	}
	kept.To, kept.Stage, kept.Post = u.ID, inForce, field.Nowhere
	return r.add(kept)
}

// keepOldOrders lets the divisions already on the map go on as before when their headquarters enters (C-10.5a.4).
func (r *orderRules) keepOldOrders(side core.Side) {
	for _, hq := range r.game.ByIDs(r.scenario.Headquarters) {
		corps := r.game.Unit(hq.Under)
		if hq.Side != side || hq.Status != army.Arriving || r.chain.rank(corps) != army.Corps || r.chain.independent(corps) {
			continue
		}
		for _, u := range r.chain.divisions(corps) {
			if u.Active() && r.current(u) == nil {
				r.keepOrder(u, r.current(corps)).Interim = true
			}
		}
	}
}

// expect notes, in a dry run, that the dice may bring an order into force. The player's own lines may then count on it (C-8.1b).
func (r *orderRules) expect(d *dispatch) {
	if u := r.game.Unit(d.To); d.AttachTo == army.Nobody && d.Start <= r.game.Turn {
		if r.command.set(u, mayGetOrder); d.Complex {
			r.command.set(u, mayGetComplexOrder)
		}
	}
}

// expected reports whether this is a dry run in which a player's own line for a piece may count on an order that expect has noted.
func (r *orderRules) expected(u *army.Unit, what commandFlags) bool {
	own := func(u *army.Unit) bool { return slices.Contains(r.game.Sheet(u.Side).Ordered, u.ID) }
	if !r.game.InDryRun() || !r.command.randomPlay && !own(u) && !own(r.units.brigadeOf(u)) {
		return false
	}
	for u = r.units.brigadeOf(u); u.ID != army.Nobody; u = r.game.Unit(u.Under) {
		if r.command.has(u, what) {
			return true
		}
	}
	return false
}

// inHand lists the numbers of a side's accepted orders, and the negatives of those in force. Two lists differ if the orders have changed.
func (r *orderRules) inHand(side core.Side) []int {
	var numbers []int
	for _, d := range r.command.of(side).Log {
		switch d.Stage {
		case accepted:
			numbers = append(numbers, d.Number)
		case inForce:
			numbers = append(numbers, -d.Number)
		}
	}
	return numbers
}

func (d *dispatch) kind() string {
	if d.Complex {
		return charts.Complex
	}
	return charts.Simple
}

// logLine is an order's line in the log, after its title (C-10.1c).
func (r *orderRules) logLine(d *dispatch) string {
	to, text := r.game.Unit(d.To), d.Text
	switch {
	case d.Parent != 0:
		text += fmt.Sprintf(" (a clause of order %d)", d.Parent)
	case d.From != army.Nobody:
		text += fmt.Sprintf(" (%s, %s, from %s at %s)", d.kind(), strings.ReplaceAll(d.Method, "-", " "), r.game.Unit(d.From).Name, timeText(r.game, d.Sent))
	}
	if to.Status == army.Due && d.Stage == inForce && len(r.followers(to)) == 0 {
		return text + ": on arrival"
	}
	return text + ": " + r.stageText(d)
}

// dispatchTitle names an order by its number and its receiver: "3. Ewell".
func (r *orderRules) dispatchTitle(d *dispatch) string {
	return fmt.Sprintf("%d. %s", d.Number, r.game.Unit(d.To).Name)
}

func (r *orderRules) stageText(d *dispatch) string {
	switch {
	case d.Stage == inTransit && d.Parent != 0:
		return "waiting for that order"
	case d.Stage == inTransit && d.Due > len(r.game.Track):
		return "on its way, and too late to arrive"
	case d.Stage == inTransit:
		return "due at " + timeText(r.game, d.Due)
	case d.Stage.delayed():
		return "delayed (" + string(d.Stage) + ")"
	case d.Stage == accepted && r.waitsFor(d) != "":
		return "accepted, and waiting for " + r.waitsFor(d)
	case d.Stage == inForce && d.Interim:
		return "in force until it is in radius"
	}
	return string(d.Stage)
}
