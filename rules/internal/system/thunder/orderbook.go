package thunder

import (
	"maps"
	"slices"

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

// commandState is the state of the chain of command.
type commandState struct {
	Ranks     map[army.ID]army.Rank `json:"ranks"`               // where they are not as printed
	Holders   map[army.ID]army.ID   `json:"holders"`             // who has the post that a leader began with
	Originals []army.ID             `json:"originals,omitempty"` // leaders whom a variant put in another's post
	Deputy    army.ID               `json:"deputy,omitempty"`    // he commands over his seniors (T-2.2a)
	Escaped   []army.ID             `json:"escaped,omitempty"`   // pieces that left the map when they had to
	Sides     [2]sideOrders         `json:"sides"`

	cachedLimit *radiusLimit // of the piece last asked about; it is worked out again whenever it could differ
	randomPlay  bool         // in a dry run: the orders being written will come back as a player's own lines
}

// sideOrders is one side's orders, all of which is secret (C-9.0a).
type sideOrders struct {
	SetUpOver bool                     `json:"begun,omitempty"` // its set-up is over
	Log       []dispatch               `json:"log,omitempty"`
	Sent      int                      `json:"sent,omitempty"` // the number of the latest order
	Forces    []force                  `json:"forces,omitempty"`
	Flags     map[army.ID]commandFlags `json:"duties"`
	Shot      map[army.ID]int          `json:"shot"` // the half-turn in which small arms last fired on each unit

	Points        int  `json:"points,omitempty"`     // spent in this turn (C-10.1b)
	UsedInPerson  bool `json:"spoken,omitempty"`     // the commander has used his order in person (C-10.6b)
	Conference    int  `json:"conference,omitempty"` // the day of the year of the last (C-10.6c)
	HQMovingUntil int  `json:"unsettled,omitempty"`  // the last turn in which an overrun army headquarters counts as moving
}

// commandFlags is a set of things that hold of a piece, or of the force that it leads, for one turn.
type commandFlags uint16

const (
	triedInitiative    commandFlags = 1 << iota // he has rolled for initiative (C-10.2c)
	stopped                                     // its attack has stopped (C-10.3b)
	retreating                                  // it makes an emergency retreat (C-10.4)
	hqOverrun                                   // it must make one in its next turn (C-10.0c.2)
	isLooseCannon                               // it is a loose cannon (C-10.2g)
	toldToMove                                  // the sheet has a move for it
	toldToHold                                  // the sheet holds it
	mayGetOrder                                 // in a dry run: the dice may give it a new order
	mayGetComplexOrder                          // and that order is complex
)

// stage is how far an order has come.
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
	Number  int          `json:"number"`
	From    army.ID      `json:"from,omitempty"` // nobody, for one given before play
	To      army.ID      `json:"to"`
	Text    string       `json:"text"`
	Mission army.Mission `json:"mission"`
	Sender  int          `json:"sender,omitempty"` // his rating when he sent it
	Method  string       `json:"method,omitempty"`
	Complex bool         `json:"complex,omitempty"`
	Sent    int          `json:"sent,omitempty"`
	Due     int          `json:"due,omitempty"`
	Stage   stage        `json:"stage"`
	Since   int          `json:"since,omitempty"` // the turn in which it came to that stage

	Start  int          `json:"start,omitempty"`
	Signal army.ID      `json:"signal,omitempty"` // it starts once small arms have fired on this command
	Heard  int          `json:"heard,omitempty"`  // the turn in which they did
	Held   bool         `json:"held,omitempty"`   // until then its troops may not move (T-6.4b)
	Within int          `json:"within,omitempty"`
	Of     []field.Cell `json:"of,omitempty"`     // its troops keep Within of these
	Post   field.Cell   `json:"post,omitempty"`   // for its headquarters
	Parent int          `json:"parent,omitempty"` // the order that this is a clause of (C-10.5b.1)
	Under  army.ID      `json:"under,omitempty"`  // to whom it attaches Mission.Target (C-10.5c.1)

	Read    bool         `json:"read,omitempty"`    // its leader has been at his headquarters since he accepted it (C-10.0a)
	Taken   []field.Cell `json:"taken,omitempty"`   // the part of an attack's goal that is won
	Settled bool         `json:"settled,omitempty"` // its headquarters has come to rest (C-10.0c.1)
	// Interim is true of an order that a division keeps only until it is in radius (C-10.5a.4).
	Interim bool `json:"interim,omitempty"`
}

func newCommandState() *commandState {
	return &commandState{Ranks: map[army.ID]army.Rank{}, Holders: map[army.ID]army.ID{}, Sides: [2]sideOrders{newSideOrders(), newSideOrders()}}
}

func newSideOrders() sideOrders {
	return sideOrders{Flags: map[army.ID]commandFlags{}, Shot: map[army.ID]int{}}
}

// Copy implements turn.Book.
func (k *commandState) Copy() turn.SystemState {
	c := *k
	c.Ranks, c.Holders, c.Originals, c.Escaped, c.cachedLimit = maps.Clone(k.Ranks), maps.Clone(k.Holders), slices.Clone(k.Originals), slices.Clone(k.Escaped), nil
	for i := range c.Sides {
		s := &c.Sides[i]
		s.Log, s.Forces, s.Flags, s.Shot = slices.Clone(s.Log), slices.Clone(s.Forces), maps.Clone(s.Flags), maps.Clone(s.Shot)
	}
	return &c
}

func (k *commandState) of(side core.Side) *sideOrders { return &k.Sides[side.Index()] }

func (k *commandState) has(u *army.Unit, d commandFlags) bool { return k.of(u.Side).Flags[u.ID]&d != 0 }

func (k *commandState) set(u *army.Unit, d commandFlags) { k.of(u.Side).Flags[u.ID] |= d }

// find returns a piece's latest order at a stage that suits, or nil. It is good until the log next grows.
func (r *orderRules) find(u *army.Unit, suits func(stage) bool) *dispatch {
	log := r.command.of(u.Side).Log
	for i := len(log) - 1; i >= 0; i-- {
		if d := &log[i]; d.To == u.ID && d.Under == army.Nobody && suits(d.Stage) {
			return d
		}
	}
	return nil
}

// current returns the order in force that was given to a piece itself, or nil.
func (r *orderRules) current(u *army.Unit) *dispatch {
	return r.find(u, func(s stage) bool { return s == inForce })
}

// holder returns the piece whose orders bind another: the lowest over it that
// holds one or has just lost one, and otherwise the highest in the game, short of the army's commander.
func (r *orderRules) holder(u *army.Unit) *army.Unit {
	for u = r.units.brigadeOf(u); r.current(u) == nil && !r.command.has(u, stopped|retreating|isLooseCannon); u = r.game.Unit(u.Under) {
		if over := r.game.Unit(u.Under); over.Status == army.Absent || r.chain.rank(over) == army.Commander {
			break
		}
	}
	return u
}

// followers returns the pieces in play that a piece's orders bind, itself among them.
func (r *orderRules) followers(holder *army.Unit) []*army.Unit {
	return collect(r.game.Of(holder.Side), func(u *army.Unit) bool {
		return u.Orderable() && (r.units.brigadeOf(u) == holder || r.game.Serves(u, holder.ID)) && r.holder(u) == holder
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

// setStage brings an order to a stage. If that ends it, it ends its clauses too.
func (r *orderRules) setStage(d *dispatch, to stage) {
	d.Stage, d.Since = to, r.game.Turn
	log := r.command.of(r.game.Unit(d.To).Side).Log
	for i := range log {
		if clause := &log[i]; clause.Parent == d.Number && clause.Stage.pending() && !to.pending() && to != inForce {
			clause.Stage, clause.Since = void, r.game.Turn
		}
	}
}

// cancel ends those of a piece's orders whose stage suits, but for one.
func (r *orderRules) cancel(u *army.Unit, but *dispatch, suits func(stage) bool, to stage) {
	log := r.command.of(u.Side).Log
	for i := range log {
		if d := &log[i]; d != but && d.To == u.ID && d.Under == army.Nobody && suits(d.Stage) {
			r.setStage(d, to)
		}
	}
}

// received reports whether an order has reached its receiver, and still counts.
func received(s stage) bool { return s == inForce || s == accepted || s.delayed() }

// keptTurns is how long an order that has ended stays in the log, unless it is its receiver's last.
const keptTurns = 2

// prune drops old orders from the log, and the duties of the turn gone by.
func (r *orderRules) prune(side core.Side) {
	own, last := r.command.of(side), map[army.ID]int{}
	for _, d := range own.Log {
		last[d.To] = d.Number
	}
	own.Log = slices.DeleteFunc(own.Log, func(d dispatch) bool {
		return !d.Stage.pending() && d.Stage != inForce && d.Since < r.game.Turn-keptTurns && d.Number != last[d.To]
	})
	for id, d := range own.Flags {
		if own.Flags[id] = d & hqOverrun; d&hqOverrun == 0 {
			delete(own.Flags, id)
		}
	}
	own.Points = 0
}

// halfTurn numbers the half-turn that is being played.
func halfTurn(g *turn.Game) int {
	if g.Mover == g.First {
		return 2 * g.Turn
	}
	return 2*g.Turn + 1
}

// noteSmallArms notes that small arms have fired on a unit (C-10.3a, C-10.1h.2).
func (r *orderRules) noteSmallArms(u *army.Unit) {
	r.command.cachedLimit = nil
	r.command.of(u.Side).Shot[r.units.brigadeOf(u).ID] = halfTurn(r.game)
	r.noteSignal(r.units.brigadeOf(u))
}

// firedOn reports whether small arms have fired, in or after a half-turn, on a unit that counts.
func (r *orderRules) firedOn(side core.Side, since int, counts func(*army.Unit) bool) bool {
	for id, half := range r.command.of(side).Shot {
		if half >= since && counts(r.game.Unit(id)) {
			return true
		}
	}
	return false
}

func (s stage) is(other stage) bool { return s == other }
