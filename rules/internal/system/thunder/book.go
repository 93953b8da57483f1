package thunder

import (
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// book is the loss charts and tracks: what a game holds besides its pieces.
type book struct {
	Stragglers map[army.ID]int    `json:"stragglers"` // by brigade; they are part of its Strength
	Issued     map[army.ID]int    `json:"issued"`     // the points that each wagon lacks (C-28.2)
	Expended   [2]int             `json:"expended"`   // each army's gun ammunition (C-27.1a)
	Doing      map[army.ID]doing  `json:"doing"`      // in this half of the turn
	Queue      map[field.Cell]int `json:"queue"`      // the units that have come on at each entry in it (C-16.6a)
	Crowded    []field.Cell       `json:"crowded"`    // overstacked hexes that have paid for it (C-12.5)
	Settled    bool               `json:"settled"`    // the mover's movement is over
	// Veiled is true for a side whose secrets have been cut from this copy.
	Veiled [2]bool `json:"-"`
}

// doing is a set of things that a piece has done, or been told, in this half of the turn.
type doing uint8

const (
	faced      doing = 1 << iota // its owner has chosen its facing
	held                         // it is to do nothing
	reformed                     // it has changed formation
	byRoad                       // it has used a road (C-12.2)
	hastened                     // it makes a forced march (C-18.0b)
	overdriven                   // and a second
	resting                      // it is marked for straggler recovery (C-21.2a)
)

func newBook(stragglers map[army.ID]int) *book {
	return &book{Stragglers: stragglers, Issued: map[army.ID]int{}, Doing: map[army.ID]doing{}, Queue: map[field.Cell]int{}}
}

// Copy implements turn.Book.
func (k *book) Copy() turn.SystemState {
	c := *k
	c.Stragglers, c.Issued, c.Doing, c.Queue = maps.Clone(k.Stragglers), maps.Clone(k.Issued), maps.Clone(k.Doing), maps.Clone(k.Queue)
	c.Crowded = slices.Clone(k.Crowded)
	return &c
}

func (b battle) did(u *army.Unit, what doing) bool { return b.book.Doing[u.ID]&what != 0 }

func (b battle) note(u *army.Unit, what doing) { b.book.Doing[u.ID] |= what }
