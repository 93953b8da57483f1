package adjudicator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/store"
)

// enter plays one entry and adds it to the journal. Every change to the game goes through here.
func (s *sitting) enter(public journal.Public, private journal.Private) ([]rules.Event, error) {
	e := &journal.Entry{Public: public, Private: &private}
	e.Time, e.By = s.now, cmp.Or(e.By, string(s.author), theHost)
	var mail []byte
	if e.By != theStaff && s.signer != nil {
		private.Signer, mail = s.signer, s.in.raw
	}
	game, events, err := s.Tip.Append(e, s.scenario, s.game)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(journal.Entry{Public: e.Public, Hash: e.Hash, Private: e.Private})
	if err != nil {
		return nil, err
	}
	if mail != nil {
		if err := s.file(textKey(e.Number), s.text); err != nil {
			return nil, err
		}
	}
	s.game, s.entries[e.Number] = game, e
	s.change.Entries = append(s.change.Entries, store.Entry{Number: e.Number, Record: data, State: e.State, Mail: mail})
	return events, nil
}

// textKey files what an entry's author wrote. That may be private, so it is no part of the journal.
func textKey(entry int) string { return fmt.Sprint("text/", entry) }

// rolled reports whether the sitting has rolled a die.
func (s *sitting) rolled() bool {
	return slices.ContainsFunc(s.change.Entries, func(e store.Entry) bool { return s.entries[e.Number].Private.Dice != nil })
}

// order enters a sheet that has passed its check, or that the staff wrote.
func (s *sitting) order(by string, side rules.Side, lines []string, reason string) error {
	st := s.Seat(rules.Viewer(side))
	before := s.prompt(st)
	_, err := s.enter(journal.Public{Kind: journal.Orders, By: by, Side: side}, journal.Private{Orders: lines, Reason: reason})
	if err == nil && promptID(s.prompt(st)) != promptID(before) {
		s.moved, s.played = true, true
		if s.author == st.Name && by == "" && !st.Timer.Missed() {
			st.Missed = 0
		}
		if before != nil && before.Kind == rules.PromptTurn {
			s.Opponent(st).OffersDraw = false
		}
	}
	return err
}

func promptID(p *rules.Prompt) int {
	if p == nil {
		return table.NoPrompt
	}
	return p.ID
}

// entry returns an entry, stored or new.
func (s *sitting) entry(n int) (*journal.Entry, error) {
	if e := s.entries[n]; e != nil {
		return e, nil
	}
	data, err := s.store.Entry(s.change.Game, n)
	if err != nil {
		return nil, fmt.Errorf("entry %d of %s: %w", n, s.Setup.Game, err)
	}
	e := &journal.Entry{}
	if err := json.Unmarshal(data, e); err != nil {
		return nil, err
	}
	s.entries[n] = e
	return e, nil
}

// state returns the saved game after an entry, stored or new.
func (s *sitting) state(n int) ([]byte, error) {
	if e := s.entries[n]; e != nil && e.State != nil {
		return e.State, nil
	}
	return s.store.State(s.change.Game, n)
}

func (s *sitting) position(n int) (*rules.Game, error) {
	state, err := s.state(n)
	if err != nil {
		return nil, fmt.Errorf("the position after entry %d of %s: %w", n, s.Setup.Game, err)
	}
	return s.scenario.Resume(state)
}

// walkBack visits the entries that no rollback has undone, from the last down to first, until visit returns false.
func (s *sitting) walkBack(first int, visit func(deed) bool) error {
	for n := s.Tip.Last(); n >= first; n-- {
		d, err := s.deed(n)
		if err != nil || !visit(d) {
			return err
		}
		if d.Kind == journal.Rollback {
			n = *d.Restores + 1
		}
	}
	return nil
}

// inForce returns the entries from one on that no rollback has undone, each with its events.
func (s *sitting) inForce(first int) (deeds []deed, err error) {
	if err := s.walkBack(first, func(d deed) bool { deeds = append(deeds, d); return true }); err != nil {
		return nil, err
	}
	slices.Reverse(deeds)
	return deeds, nil
}

// A deed is an entry with its events read.
type deed struct {
	*journal.Entry
	events []rules.Event
}

func (s *sitting) deed(n int) (d deed, err error) {
	if d.Entry, err = s.entry(n); err == nil {
		d.events, err = d.Events()
	}
	return d, err
}

// eventsFrom returns the events of an entry and of all later ones, but for what has been undone.
func (s *sitting) eventsFrom(first int) (events []rules.Event, err error) {
	deeds, err := s.inForce(first)
	for _, d := range deeds {
		events = append(events, d.events...)
	}
	return events, err
}

// export returns the journal as JSON, with its secrets only if the game is over.
func (s *sitting) export() ([]byte, error) {
	return s.Tip.Export(journal.Source{Entry: s.entry, State: s.state, Files: s.scenario.Files()}, s.over())
}
