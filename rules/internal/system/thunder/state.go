package thunder

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// battleState is what a game stores besides its pieces and orders: the loss charts, the ammunition, and this half-turn's flags.
type battleState struct {
	Stragglers   map[army.ID]int       `json:"stragglers"`         // by brigade; they still count in its Strength
	Issued       map[army.ID]int       `json:"issued"`             // the points that each wagon has given out (C-28.2)
	Expended     [2]int                `json:"expended"`           // the gun ammunition that each army has used (C-27.1a)
	Flags        map[army.ID]turnFlags `json:"doing"`              // for this half-turn
	Queue        map[field.Cell]int    `json:"queue"`              // how many units have come on at each entry in this half-turn (C-16.6a)
	Overstacked  []field.Cell          `json:"crowded"`            // the hexes already penalized for overstacking (C-12.5)
	MovementOver bool                  `json:"settled"`            // the mover's movement is over
	Joinings     []joining             `json:"joinings,omitempty"` // the moves of this phase that ended with a friend
	// SentOff holds, in a dry run, the sheet's line that has moved each extension (C-17.2a).
	SentOff map[army.ID]int `json:"-"`
	// Redacted is true for a side whose secrets have been removed from this copy.
	Redacted [2]bool `json:"-"`

	battle battle // not stored; see on
}

// turnFlags is a set of things that a piece has done, or been told, in this half-turn. It is stored as a number, so add bits only at the end.
type turnFlags uint8

const (
	faced             turnFlags = 1 << iota // its owner has chosen its facing
	held                                    // it is to do nothing
	changedFormation                        // it has changed formation
	usedRoad                                // it has used a road (C-12.2)
	forceMarched                            // it makes a forced march (C-18.0b)
	forceMarchedTwice                       // it makes a second one
	recovering                              // it is marked for straggler recovery (C-21.2a)
	passing                                 // it is on its way to a close combat, and only passes through its hex (C-24.3.1)
)

func newBattleState(stragglers map[army.ID]int) *battleState {
	return &battleState{Stragglers: stragglers, Issued: map[army.ID]int{}, Flags: map[army.ID]turnFlags{}, Queue: map[field.Cell]int{}}
}

// Copy implements turn.SystemState.
func (k *battleState) Copy() turn.SystemState {
	c := *k
	c.Stragglers, c.Issued, c.Flags, c.Queue = maps.Clone(k.Stragglers), maps.Clone(k.Issued), maps.Clone(k.Flags), maps.Clone(k.Queue)
	c.Overstacked, c.Joinings, c.SentOff, c.battle = slices.Clone(k.Overstacked), slices.Clone(k.Joinings), maps.Clone(k.SentOff), battle{}
	return &c
}

func (k *battleState) did(u *army.Unit, what turnFlags) bool { return k.Flags[u.ID]&what != 0 }

func (k *battleState) note(u *army.Unit, what turnFlags) { k.Flags[u.ID] |= what }

// commandState is what a game stores about its chain of command and its orders.
type commandState struct {
	Ranks      map[army.ID]army.Rank `json:"ranks"`               // the ranks that are not as printed
	Incumbents map[army.ID]army.ID   `json:"holders"`             // who now has the post that a leader began with
	Originals  []army.ID             `json:"originals,omitempty"` // leaders whom a variant put in another's post
	Deputy     army.ID               `json:"deputy,omitempty"`    // he commands over his seniors (T-2.2a)
	Escaped    []army.ID             `json:"escaped,omitempty"`   // pieces that left by their exit as the scenario requires (T-6.9b)
	Sides      [2]sideOrders         `json:"sides"`

	cachedLimit  *radiusLimit // for the piece last asked about; set to nil whenever it could change
	radiusWaived bool         // the move in hand need not end in radius, or nearer its headquarters
	randomPlay   bool         // in a dry run: random play is writing orders, which will come back as a player's own lines
}

// sideOrders is one side's order log and reinforcement plots, all of which is secret (C-9.0a).
type sideOrders struct {
	SetUpOver bool                     `json:"begun,omitempty"` // its set-up is over
	Log       []dispatch               `json:"log,omitempty"`
	Sent      int                      `json:"sent,omitempty"` // the number of the latest order
	Forces    []force                  `json:"forces,omitempty"`
	Flags     map[army.ID]commandFlags `json:"duties"`
	Shot      map[army.ID]int          `json:"shot"` // the half-turn in which small arms last fired on each unit

	Points        int  `json:"points,omitempty"`     // the command points spent in this turn (C-10.1b)
	UsedInPerson  bool `json:"spoken,omitempty"`     // the commander has used his order in person (C-10.6b)
	Conference    int  `json:"conference,omitempty"` // the day of the year of the last conference (C-10.6c)
	HQMovingUntil int  `json:"unsettled,omitempty"`  // the last turn in which an overrun army headquarters counts as moving
}

// commandFlags is a set of facts about a piece or its force. All but lastingFlags last for one turn. It is stored as a number, so add bits only at the end.
type commandFlags uint16

const (
	triedInitiative    commandFlags = 1 << iota // he has rolled for initiative (C-10.2c)
	stopped                                     // its attack has stopped (C-10.3b)
	retreating                                  // it makes an emergency retreat (C-10.4)
	hqOverrun                                   // its headquarters was overrun, so it must retreat in its next turn (C-10.0c.2)
	isLooseCannon                               // it is a loose cannon (C-10.2g)
	toldToMove                                  // the sheet has a move for it
	toldToHold                                  // the sheet holds it
	mayGetOrder                                 // in a dry run: the dice may give it a new order
	mayGetComplexOrder                          // and that order is complex
	newInPost                                   // he has been promoted, and has yet to reach his headquarters (C-25.4a)
)

const lastingFlags = hqOverrun | newInPost

func newCommandState() *commandState {
	return &commandState{Ranks: map[army.ID]army.Rank{}, Incumbents: map[army.ID]army.ID{}, Sides: [2]sideOrders{newSideOrders(), newSideOrders()}}
}

func newSideOrders() sideOrders {
	return sideOrders{Flags: map[army.ID]commandFlags{}, Shot: map[army.ID]int{}}
}

// Copy implements turn.SystemState.
func (k *commandState) Copy() turn.SystemState {
	c := *k
	c.Ranks, c.Incumbents, c.Originals, c.Escaped, c.cachedLimit = maps.Clone(k.Ranks), maps.Clone(k.Incumbents), slices.Clone(k.Originals), slices.Clone(k.Escaped), nil
	for s := range pointers(c.Sides[:]) {
		s.Log, s.Forces, s.Flags, s.Shot = slices.Clone(s.Log), slices.Clone(s.Forces), maps.Clone(s.Flags), maps.Clone(s.Shot)
	}
	return &c
}

// UpgradeFormat1 is called by turn's Resume. In that format, only an order's text said that it had been carried out.
func (k *commandState) UpgradeFormat1() {
	for _, s := range k.Sides {
		for d := range pointers(s.Log) {
			d.CarriedOut = strings.HasSuffix(d.Text, " (carried out)")
		}
	}
}

func (k *commandState) of(side core.Side) *sideOrders { return &k.Sides[side.Index()] }

func (k *commandState) has(u *army.Unit, d commandFlags) bool { return k.of(u.Side).Flags[u.ID]&d != 0 }

func (k *commandState) set(u *army.Unit, d commandFlags) { k.of(u.Side).Flags[u.ID] |= d }

// SetState implements turn.System. It carries out a referee's change to a morale state or to low ammunition.
func (*system) SetState(g *turn.Game, u *army.Unit, word string, set bool) (bool, error) {
	mark := army.ParseMark(word)
	switch {
	case mark&moraleMarks != 0 && (!isUnit(u) || !u.Active()):
		return true, fmt.Errorf("only infantry, cavalry and guns on the map have a morale state")
	case mark&moraleMarks != 0: // C-24.1
		for _, other := range stackIn(g, u.At) {
			if set {
				other.Marks &^= moraleMarks
			}
			other.Marks.Set(mark, set)
		}
	case mark == army.LowOnAmmunition && u.IsTroops():
		u.Marks.Set(mark, set)
	case word == "wrecked":
		return true, errors.New(`wrecking follows from losses (C-22.0a); write "set UNIT strength N" or "set UNIT stragglers N"`)
	default:
		return false, nil
	}
	return true, nil
}

// setCount carries out "set UNIT stragglers N", "set WAGON load N" and "set BATTERY ammunition N". The last sets the whole army's stock.
func setCount(g *turn.Game, u *army.Unit, what string, n int) (string, error) {
	b := on(g)
	switch stock := b.scenario.Ammunition[u.Side.Index()]; {
	case what == "stragglers" && b.units.isBrigade(u) && n < u.Strength:
		b.state.Stragglers[u.ID] = n
		return fmt.Sprintf("%s now has %d SP of stragglers", u.Name, n), nil
	case what == "load" && u.Kind == army.Wagon && n <= wagonLoad:
		b.state.Issued[u.ID] = wagonLoad - n
		return fmt.Sprintf("%s now holds %d points", u.Name, n), nil
	case what == "ammunition" && isBattery(u) && stock != scenario.Unlimited:
		b.state.Expended[u.Side.Index()] = stock - n
		return fmt.Sprintf("The %s guns now have %d points left", u.Side.Title(), n), nil
	}
	return "", errors.New(`a brigade has "stragglers", fewer than its strength; a wagon a "load" of up to 5; and a battery its army's "ammunition", where that is limited`)
}

// edited keeps stragglers and extensions consistent after a referee's change to a piece.
func edited(g *turn.Game, u *army.Unit) {
	b := on(g)
	if u.Strength <= b.state.Stragglers[u.ID] {
		b.state.Stragglers[u.ID] = max(0, u.Strength-1)
	}
	b.movement.repairBrigades()
}
