// Package lost tells people, once, that a restore or a salvage has cost them their game or their seat.
package lost

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
	"adjutant/store"
)

const (
	// lossesNote holds the losses. They stay when they have been told, because a backup may show the same seats again.
	lossesNote = "losses"
	// queuedAs comes before the game's name on a notice in the outbox, where the lost game's own reports may still wait.
	queuedAs = "lost/"
)

// A loss is one person's seat that the database no longer has.
type loss struct {
	Game    string    `json:"game"`
	Address string    `json:"address"`
	Seen    time.Time `json:"seen"`          // when he is last known to have had it
	Told    time.Time `json:"told,omitzero"` // when the mail server took or refused his notice
}

func (l *loss) owed() bool { return l.Told.Before(l.Seen) }

type losses []*loss

// decode takes a damaged note for an empty one: it is better to tell somebody twice than never.
func decode(note []byte) (all losses) {
	if json.Unmarshal(note, &all) != nil {
		return nil
	}
	return all
}

// of returns a person's loss in a game, and adds one if there is none.
func (all *losses) of(game, address string) *loss {
	i := slices.IndexFunc(*all, func(l *loss) bool { return games.Key(l.Game) == games.Key(game) && mailaddr.Same(l.Address, address) })
	if i < 0 {
		i, *all = len(*all), append(*all, &loss{Game: game, Address: address})
	}
	return (*all)[i]
}

// A Teller keeps the losses of one database.
type Teller struct {
	Games    *games.Service
	Renderer *mailout.Renderer

	mu sync.Mutex
}

// update commits what some work does to the losses, and the mails that it queues. It writes nothing if there is no change.
func (t *Teller) update(work func(*losses, *store.Change) error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	before, err := t.Games.Store.Note(lossesNote)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	all, change := decode(before), store.Change{}
	if err := work(&all, &change); err != nil || all == nil {
		return err
	}
	after, err := json.Marshal(all)
	if err != nil || slices.Equal(before, after) && change.Outgoing == nil {
		return err
	}
	change.Notes = map[string][]byte{lossesNote: after}
	return t.Games.Commit(change)
}

// Wrote adds the sender of a mail for a game that the database lacks, unless his loss is known.
func (t *Teller) Wrote(game, address string) error {
	return t.update(func(all *losses, _ *store.Change) error {
		if l := all.of(game, address); l.Seen.IsZero() {
			l.Seen = t.Games.Now()
		}
		return nil
	})
}

// Tell queues each notice that is owed and is not in the outbox, unless the seat has come back meanwhile.
func (t *Teller) Tell() error {
	return t.update(func(all *losses, change *store.Change) error {
		*all = slices.DeleteFunc(*all, func(l *loss) bool { return l.owed() && t.seated(l) })
		if !slices.ContainsFunc(*all, (*loss).owed) {
			return nil
		}
		queued, err := t.queued(all)
		for _, l := range *all {
			if err == nil && l.owed() && !queued[l] {
				_, err = t.Renderer.Plain(change, l.Address, "", report.Mail{Kind: notice.KindNotice, Game: l.Game, Notices: []notice.Notice{t.notice(l)}})
				change.Outgoing[len(change.Outgoing)-1].Game = queuedAs + l.Game
			}
		}
		return err
	})
}

// queued returns the losses whose notices wait in the outbox.
func (t *Teller) queued(all *losses) (map[*loss]bool, error) {
	queued := map[*loss]bool{}
	for m, err := t.Games.Store.NextMail(0); !errors.Is(err, store.ErrNotFound); m, err = t.Games.Store.NextMail(m.Place) {
		if err != nil {
			return nil, err
		}
		if game, is := strings.CutPrefix(m.Game, queuedAs); is {
			queued[all.of(game, m.To)] = true
		}
	}
	return queued, nil
}

// IsNotice reports whether a mail in the outbox tells of a loss.
func IsNotice(m store.Mail) bool { return strings.HasPrefix(m.Game, queuedAs) }

// Sent records that the server has taken or refused a notice. Until then it stays owed, so that a second restore cannot lose it.
func (t *Teller) Sent(m store.Mail) error {
	return t.update(func(all *losses, _ *store.Change) error {
		l := all.of(strings.TrimPrefix(m.Game, queuedAs), m.To)
		l.Told = latest(t.Games.Now(), l.Seen)
		return nil
	})
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

func (t *Teller) has(game string) bool {
	_, err := t.Games.ReadRecord(game)
	return !errors.Is(err, play.ErrNoGame)
}

func (t *Teller) seated(l *loss) bool {
	tx, err := t.Games.ReadRecord(l.Game)
	return err == nil && slices.ContainsFunc(tx.Match.People(), func(st *table.Seat) bool { return mailaddr.Same(st.Address, l.Address) })
}

func (t *Teller) notice(l *loss) notice.Notice {
	if t.has(l.Game) {
		return notice.Notice{Title: "Your seat is lost", Alert: true, Text: "The host has gone back to a copy of " + l.Game +
			" in which you have no seat, so no mail of yours for that game counts any more. Ask its referee to seat you again."}
	}
	return notice.Notice{Title: "This game is lost", Alert: true, Text: "The host has had to replace his database, and the new one does not have " +
		l.Game + ", so no mail for that game counts any more. Ask him whether he can bring it back, or begin it again."}
}
