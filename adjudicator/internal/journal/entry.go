// Package journal is a game's record: its entries, the hash chain over them,
// the dice, and the export that lets anyone check all three.
// docs/trust.md gives the formulas.
package journal

import (
	"encoding/json"
	"fmt"
	"time"

	"adjutant/rules"
)

// A Kind says what an entry does.
type Kind string

// The kinds of entry. Those after Rollback leave the position alone.
const (
	Start    Kind = "start"
	Orders   Kind = "orders"
	Edit     Kind = "edit"
	Rollback Kind = "rollback"
	Pause    Kind = "pause"
	Resume   Kind = "resume"
	Announce Kind = "announce"
	Deadline Kind = "deadline"
	Replace  Kind = "replace"
	Key      Kind = "key"
	Observer Kind = "observer"
)

// An Entry is one step of a game.
type Entry struct {
	Public
	// Hash is the digest of Public, and so of everything up to this entry.
	Hash string `json:"hash"`
	// Private is left out of an export until the game is over.
	Private *Private `json:"private,omitempty"`
	// State is the position after the entry. An export has it only where a
	// replay under new rules must begin.
	State []byte `json:"state,omitempty"`
}

// Public is the part of an entry that anyone may read at any time.
type Public struct {
	Number int       `json:"number"`
	Time   time.Time `json:"time"`
	Kind   Kind      `json:"kind"`
	// By is a seat, "staff", or "host" for the command line.
	By    string     `json:"by"`
	Side  rules.Side `json:"side,omitempty"` // whose orders these are
	Rules string     `json:"rules"`          // the version of the rules that played it
	Turn  int        `json:"turn,omitempty"` // of its first event; orders have one even if they have no event
	Story []string   `json:"story,omitempty"`

	Setup *Setup `json:"setup,omitempty"`
	// Commitment is the SHA-256 of the seed that is in use from this entry on.
	Commitment string `json:"commitment,omitempty"`
	Restores   *int   `json:"restores,omitempty"`
	KeepDice   bool   `json:"keep_dice,omitempty"`

	PrivateDigest string `json:"private_digest"`
	StateDigest   string `json:"state_digest"`
	Previous      string `json:"previous"`
}

// Setup is what the first entry starts from.
type Setup struct {
	Game     string `json:"game"`
	Scenario string `json:"scenario"`
	// Files gives the SHA-256 of each scenario file, by name.
	Files   map[string]string `json:"files"`
	Options []string          `json:"options,omitempty"`
	// Test marks a game whose seed the host chose.
	Test bool `json:"test,omitempty"`
}

// Private is the part of an entry that may hold secrets.
type Private struct {
	// Salt keeps a guess at the orders or the state from being tried against a digest.
	Salt   string   `json:"salt"`
	Orders []string `json:"orders,omitempty"`
	Reason string   `json:"reason,omitempty"`
	Signer *Signer  `json:"signer,omitempty"`
	// Stream is the entry number that the dice were drawn under: the entry's
	// own, unless a rollback kept the dice.
	Stream int   `json:"stream"`
	Dice   []int `json:"dice,omitempty"`
	Sides  []int `json:"sides,omitempty"` // of each die
	// Events stay raw, so that a later release's event type cannot change their digest.
	Events json.RawMessage `json:"events,omitempty"`
}

// A Signer says who sent the mail behind an entry, and how that was known.
type Signer struct {
	Address string `json:"address"`
	Method  string `json:"method"`        // ticket, dkim or pgp
	Key     string `json:"key,omitempty"` // the fingerprint, or the domain that signed
	Mail    string `json:"mail"`          // the SHA-256 of the raw mail
}

// WithoutState returns the entry as it is stored: as JSON, without its State.
func (e *Entry) WithoutState() ([]byte, error) {
	return json.Marshal(Entry{Public: e.Public, Hash: e.Hash, Private: e.Private})
}

// Events returns what happened in the entry.
func (e *Entry) Events() (events []rules.Event, err error) {
	if len(e.Private.Events) > 0 {
		err = json.Unmarshal(e.Private.Events, &events)
	}
	if e.Rules == "1" {
		fillInVersion1(events)
	}
	return events, err
}

// play does to a game what the entry says. It is the one place where that
// happens, in play and in a replay. The position that a rollback restores is
// for the caller to supply as the game.
func (e *Entry) play(scenario *rules.Scenario, game *rules.Game, dice rules.Dice) (*rules.Game, []rules.Event, error) {
	var events []rules.Event
	var err error
	switch e.Kind {
	case Start:
		return scenario.Start(e.Setup.Options, dice)
	case Orders:
		events, err = game.Apply(e.Side, e.Private.Orders, dice)
	case Edit:
		if len(e.Private.Orders) != 1 {
			return nil, nil, fmt.Errorf("an edit has one line, not %d", len(e.Private.Orders))
		}
		events, err = game.Edit(e.Private.Orders[0], dice)
	case Rollback, Pause, Resume, Announce, Deadline, Replace, Key, Observer:
	default:
		err = fmt.Errorf("%q is no kind of entry", e.Kind)
	}
	return game, events, err
}

// story returns the texts of the events that are secret from nobody.
func story(events []rules.Event) []string {
	var lines []string
	for _, event := range events {
		if event.Hidden == 0 {
			lines = append(lines, event.Text)
		}
	}
	return lines
}
