package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
	"adjutant/store"
)

// mostAside is how many mails one game keeps for `retry`. The mailbox keeps them all.
const mostAside = 20

// setAside finishes a mail that cannot be handled: it is kept with its game,
// and its sender and the referee are told. It asks nothing of the engine.
func (d *desk) setAside(in *incoming, why error) error {
	d.signs.SetAside.Add(1)
	d.Log.Error("mail set aside", "game", in.game, "error", why)
	// The fault may lie in writing mail at all, and the mail must be kept even so.
	for _, tell := range []bool{true, false} {
		err := d.guard(func() error { return d.shelve(in, tell) })
		if err == nil || errors.Is(err, errUnsaved) {
			return err
		}
		d.Log.Error("nobody can be told of the mail set aside; it stays in the mailbox", "error", err)
	}
	return d.commit(store.Change{Done: in.done()})
}

func (d *desk) shelve(in *incoming, tell bool) error {
	defer d.lock(in.game)()
	s, err := d.loadRecord(in.game)
	if err != nil {
		return err
	}
	if paper := "aside/" + journal.Sum(in.raw); !slices.Contains(s.Aside, paper) && len(s.Aside) < mostAside {
		s.Aside, s.change.Papers[paper] = append(s.Aside, paper), in.raw
	}
	told := func(st *seat, text string) {
		if tell && st != nil && s.mayRebuff(st, faulty) {
			s.letterTo(st).tell(notice.Notice{Title: "A mail has been set aside", Text: text})
		}
	}
	if c, err := s.claim(in); err == nil && c.seat != nil && c.seat.Plays() && (c.seat.WritesFrom(in.From) || c.seat.Key != nil) {
		c.seat.Excused = true
		told(c.seat, "Adjutant failed on your mail, through a fault of its own. Nothing in it has been carried out. "+
			"It has been kept for the referee to try again, your ticket still holds, and your deadline waits.")
	}
	told(s.Seat(rules.Referee), fmt.Sprintf("Adjutant failed on a mail from %s, and nothing in it has been carried out. "+
		`The host's log has the cause. Once that is mended, "retry" handles the mail again.`, cmp.Or(in.From, "an unknown sender")))
	s.change.Done = in.done()
	return s.save()
}

// unshelve forgets a mail that was set aside, in the commit that handles it.
func (s *sitting) unshelve(paper string) {
	if i := slices.Index(s.Aside, paper); i >= 0 {
		s.Aside, s.change.Papers[paper] = slices.Delete(s.Aside, i, i+1), nil
	}
}

func (s *sitting) askRetry(r ruling) ([]string, error) {
	switch {
	case r.rest != "":
		return nil, errors.New("retry takes nothing after it")
	case len(s.Aside) == 0:
		return nil, errors.New("no mail of this game has been set aside")
	}
	s.retrying = true
	return []string{fmt.Sprintf("Mails set aside, now tried again: %d.", len(s.Aside))}, nil
}

// retry handles the mails set aside, each in a commit of its own, if a committed sitting asked for that.
func (d *desk) retry(s *sitting) error {
	if !s.retrying || s.in != nil && s.in.paper != "" {
		return nil
	}
	for _, paper := range s.Aside {
		raw, err := d.store.Paper(s.change.Game, paper)
		if err != nil {
			return err
		}
		in := &incoming{raw: raw, paper: paper}
		if err := d.guard(func() error { return d.read(in) }); err != nil {
			return err
		}
		if err := d.adjudicate(in); err != nil {
			return err
		}
	}
	return nil
}
