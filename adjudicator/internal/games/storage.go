package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/rules"
	"adjutant/store"
)

// storage lets a match read its game from the database.
type storage struct {
	tx   *Tx
	name string // the game's, as it was typed
}

// Record also tells the transaction which revision it has read, and whether the game is archived.
func (s storage) Record() (*play.Record, error) {
	data, revision, err := s.tx.store.Game(s.tx.Change.Game)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w named %q; `adjutant status` lists the games", play.ErrNoGame, s.name)
	}
	r := Record{Record: &play.Record{}}
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	s.tx.Change.Revision, s.tx.Archived = revision, r.Archived
	return r.Record, err
}

func (s storage) Entry(n int) ([]byte, error) {
	data, err := s.tx.store.Entry(s.tx.Change.Game, n)
	if err != nil {
		return nil, fmt.Errorf("entry %d of %s: %w", n, s.tx.Match.Setup.Game, err)
	}
	return data, nil
}

func (s storage) State(n int) ([]byte, error)      { return s.tx.store.State(s.tx.Change.Game, n) }
func (s storage) File(hash string) ([]byte, error) { return s.tx.store.File(hash) }

func (s storage) Data(key string) ([]byte, error) {
	data, err := s.tx.store.Paper(s.tx.Change.Game, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return data, err
}

// addEffects adds to the change all of the effects except the messages.
func (tx *Tx) addEffects() error {
	fx, c := tx.Effects, &tx.Change
	c.Alarm, c.Members, c.Files = fx.Alarm, fx.Joined, fx.Files
	maps.Copy(c.Papers, fx.Data)
	for address, zone := range fx.Zones {
		c.Notes[zoneKey(address)] = []byte(zone)
	}
	for _, e := range fx.Entries {
		data, err := e.WithoutState()
		if err != nil {
			return err
		}
		stored := store.Entry{Number: e.Number, Record: data, State: e.State}
		if e.Private.Signer != nil {
			stored.Mail = fx.Raw
		}
		c.Entries = append(c.Entries, stored)
	}
	for _, t := range fx.Tickets {
		c.Tickets = append(c.Tickets, t.Word)
		if err := tx.PutData(TicketKey(t.Word), TicketRecord{Seat: t.Seat, Since: t.Since}); err != nil {
			return err
		}
	}
	return nil
}

// GetData reads what has been kept with the game under a key, by this change or an earlier one.
func (tx *Tx) GetData(key string, into any) (err error) {
	data := tx.Change.Papers[key]
	if data == nil {
		if data, err = tx.store.Paper(tx.Change.Game, key); err != nil {
			return fmt.Errorf("%s: %w", tx.Change.Game, err)
		}
	}
	return json.Unmarshal(data, into)
}

// PutData keeps a value with the game, as JSON.
func (tx *Tx) PutData(key string, value any) (err error) {
	tx.Change.Papers[key], err = json.Marshal(value)
	return err
}

// A TicketRecord is kept with the game for each ticket that has been issued.
type TicketRecord struct {
	Seat  rules.Viewer `json:"seat"`
	Since int          `json:"since,omitempty"` // the seat's Since when the ticket was issued
	// Sent are the Message-IDs of the mails that carried the ticket, oldest first.
	Sent []string `json:"sent,omitempty"`
}

// TicketKey is the key of a TicketRecord.
func TicketKey(word string) string { return "ticket/" + word }

// A SentMail is kept with the game for each mail to a seat, so that a quotation or a bounce
// of it can be recognised. It is stored under these field names.
type SentMail struct {
	Subject, Text, HTML, To string
	Kind                    notice.Kind
}

// SentKey is the key of the SentMail with a Message-ID.
func SentKey(id string) string { return "sent/" + id }

// zoneKey is the key of the time zone that an address chose last, which it keeps in the games that it joins later.
func zoneKey(address string) string { return "zone/" + address }

func (s *Service) zoneOf(address string) string {
	zone, _ := s.Store.Note(zoneKey(address)) // Most addresses have none.
	return string(zone)
}
