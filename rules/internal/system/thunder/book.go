package thunder

import (
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// battleState is the loss charts and tracks: what a game holds besides its pieces.
type battleState struct {
	Stragglers   map[army.ID]int       `json:"stragglers"` // by brigade; they are part of its Strength
	Issued       map[army.ID]int       `json:"issued"`     // the points that each wagon lacks (C-28.2)
	Expended     [2]int                `json:"expended"`   // each army's gun ammunition (C-27.1a)
	Flags        map[army.ID]turnFlags `json:"doing"`      // in this half of the turn
	Queue        map[field.Cell]int    `json:"queue"`      // the units that have come on at each entry in it (C-16.6a)
	Overstacked  []field.Cell          `json:"crowded"`    // overstacked hexes that have paid for it (C-12.5)
	MovementOver bool                  `json:"settled"`    // the mover's movement is over
	// Redacted is true for a side whose secrets have been cut from this copy.
	Redacted [2]bool `json:"-"`

	battle battle // see on
}

// turnFlags is a set of things that a piece has done, or been told, in this half of the turn.
type turnFlags uint8

const (
	faced             turnFlags = 1 << iota // its owner has chosen its facing
	held                                    // it is to do nothing
	changedFormation                        // it has changed formation
	usedRoad                                // it has used a road (C-12.2)
	forceMarched                            // it makes a forced march (C-18.0b)
	forceMarchedTwice                       // and a second
	recovering                              // it is marked for straggler recovery (C-21.2a)
)

func newBattleState(stragglers map[army.ID]int) *battleState {
	return &battleState{Stragglers: stragglers, Issued: map[army.ID]int{}, Flags: map[army.ID]turnFlags{}, Queue: map[field.Cell]int{}}
}

// Copy implements turn.Book.
func (k *battleState) Copy() turn.SystemState {
	c := *k
	c.Stragglers, c.Issued, c.Flags, c.Queue = maps.Clone(k.Stragglers), maps.Clone(k.Issued), maps.Clone(k.Flags), maps.Clone(k.Queue)
	c.Overstacked, c.battle = slices.Clone(k.Overstacked), battle{}
	return &c
}

func (k *battleState) did(u *army.Unit, what turnFlags) bool { return k.Flags[u.ID]&what != 0 }

func (k *battleState) note(u *army.Unit, what turnFlags) { k.Flags[u.ID] |= what }
