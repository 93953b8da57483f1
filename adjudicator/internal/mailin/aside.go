package mailin

import (
	"errors"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/store"
)

// mostAside is how many mails one game keeps for `retry`. Any more remain only in the mailbox.
const mostAside = 20

// arrivalKey is the key of the time at which a mail that was set aside arrived. Its signature is judged at that time.
func arrivalKey(aside string) string { return "arrived/" + aside }

// setAside finishes a mail that cannot be handled: it is kept with its game, and its sender
// and the referee are told. It does not use the engine, in case the fault lies there.
func (r *Receiver) setAside(in *Mail, why error) error {
	r.Games.Stats.SetAside.Add(1)
	r.Games.Log.Error("mail set aside", "game", in.Game, "error", why)
	// The fault may lie in writing any mail, so the second try tells nobody.
	for _, tell := range []bool{true, false} {
		_, err := r.Games.UpdateRecord(in.Game, func(tx *games.Tx) (play.Effects, error) { return keepAside(tx, in, tell) })
		if err == nil || errors.Is(err, games.ErrUnsaved) {
			return err
		}
		r.Games.Log.Error("nobody can be told of the mail set aside; it stays in the mailbox", "error", err)
	}
	return r.Games.Commit(store.Change{Done: in.Done()})
}

func keepAside(tx *games.Tx, in *Mail, tell bool) (play.Effects, error) {
	m := tx.Match
	if key := "aside/" + journal.Sum(in.Raw); !slices.Contains(m.Aside, key) && len(m.Aside) < mostAside {
		m.Aside, tx.Change.Papers[key] = append(m.Aside, key), in.Raw
		if err := tx.PutData(arrivalKey(key), in.received); err != nil {
			return play.Effects{}, err
		}
	}
	var all []play.Notification
	notify := func(st *table.Seat, text string) {
		if tell && st != nil {
			all = append(all, play.Notification{To: st, Limit: play.LimitSetAside, Notice: notice.Notice{Title: "A mail has been set aside", Text: text}})
		}
	}
	if c, err := claimOf(tx, in); err == nil && c.seat != nil && c.seat.Plays() && (c.seat.WritesFrom(in.From) || c.seat.Key != nil) {
		c.seat.Excused = true
		notify(c.seat, "Adjutant failed on your mail, through a fault of its own. Nothing in it has been carried out. "+
			"It has been kept for the referee to try again, your ticket still holds, and your deadline waits.")
	}
	notify(m.Seat(rules.Referee), fmt.Sprintf("Adjutant failed on a mail from %s, and nothing in it has been carried out. "+
		`The host's log has the cause. Once that is mended, "retry" handles the mail again.`, in.sender()))
	tx.Done = in.Done
	return m.Notify(all...)
}

// RetryAside handles a game's mails that were set aside, each in a commit of its own, if a committed transaction asks for that.
func (r *Receiver) RetryAside(tx *games.Tx) error {
	if !tx.Effects.RetryAside {
		return nil
	}
	for _, key := range tx.Match.Aside {
		raw, err := r.Games.Store.Paper(tx.Change.Game, key)
		if err != nil {
			return err
		}
		in := &Mail{Raw: raw, asideKey: key}
		if err := tx.GetData(arrivalKey(key), &in.received); err != nil && !errors.Is(err, store.ErrNotFound) { // The first release kept none.
			return err
		}
		if err := games.Guard(r.Games.Log, func() error { return r.read(in) }); err != nil {
			return err
		}
		if err := r.handle(in); err != nil {
			return err
		}
	}
	return nil
}
