// Package mailin turns a mail into the input of a game. It finds the game and
// the seat, authenticates the sender, separates his own lines from what he
// quotes, and ignores repeats. A mail that cannot be handled is set aside.
package mailin

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
	"adjutant/store"
)

// GamesSearched is how many of an address's games are looked at when a mail names none.
const GamesSearched = 20

// A Receiver handles the mail of one mailbox.
type Receiver struct {
	Games   *games.Service
	Address string            // the mailbox's own
	Key     *mailer.SecretKey // if set, it opens encrypted mail
	Resolve mailer.Resolver   // for DKIM

	// ForLobby reports whether a mail is about no one game. Lobby then handles
	// it, and Bounced handles a failure notice. Each makes the mail's one commit.
	ForLobby       func(*Mail) (bool, error)
	Lobby, Bounced func(*Mail) error
	// BouncedGame returns the game that a failure notice is about, or "". The notice takes its turn among that game's mail.
	BouncedGame func(*Mail) string
}

// A Mail is one that has been read, and has yet to be handled.
type Mail struct {
	*mailer.Message
	Raw        []byte
	AllText    string   // all of the mail in which a ticket may stand
	Unreadable error    // why it cannot be read, as a sentence for the sender
	Game       string   // empty if the mail is for the lobby, or gets no answer
	Tickets    []string // those of that game that it carries

	received time.Time // when the mail server took it
	lobby    bool
	// A mail from the mailbox has a mark. One that was set aside has the key under which it was kept.
	mark     func() store.Mark
	asideKey string
}

// Done returns the mark that tells the inbox that the mail is finished, or nil if it needs none.
func (in *Mail) Done() *store.Mark {
	if in.mark == nil {
		return nil
	}
	return new(in.mark())
}

// FinishIn makes a transaction the one that finishes the mail. Call it after the match has had its input.
func (in *Mail) FinishIn(tx *games.Tx) {
	tx.ReplyTo, tx.Done = in.ID, in.Done
	if i := slices.Index(tx.Match.Aside, in.asideKey); i >= 0 {
		tx.Match.Aside = slices.Delete(tx.Match.Aside, i, i+1)
		tx.Change.Papers[in.asideKey], tx.Change.Papers[arrivalKey(in.asideKey)] = nil, nil
	}
}

// sender names the mail's sender in a message.
func (in *Mail) sender() string { return cmp.Or(in.From, "an unknown sender") }

// Admit reads a mail from the mailbox, and returns its game and the work that finishes it.
func (r *Receiver) Admit(m inbox.Mail) (game string, work func() error) {
	in := &Mail{Raw: m.Raw, received: m.Received, Unreadable: m.Refused, mark: m.Mark}
	if m.Glance {
		if r.readHeader(in); in.Tickets == nil { // Without a ticket in the subject, the game is only a guess.
			return "", nil
		}
		return in.Game, nil
	}
	fault := errors.New("it has been begun three times and never finished")
	if !m.Poison {
		fault = games.Guard(r.Games.Log, func() error { return cmp.Or(r.Games.Fault("read"), r.read(in)) })
	}
	if fault == nil {
		return in.Game, func() error { return r.handle(in) }
	}
	r.readHeader(in)
	return in.Game, func() error { return r.setAside(in, fault) }
}

// readHeader finds the game of a mail without reading its body.
func (r *Receiver) readHeader(in *Mail) {
	header, _, _ := bytes.Cut(in.Raw, []byte("\n\r\n"))
	header, _, _ = bytes.Cut(header, []byte("\n\n"))
	short := &Mail{Raw: slices.Concat(header, []byte("\n\n"))}
	if games.Guard(r.Games.Log, func() error { return r.read(short) }) == nil {
		in.Message, in.Game, in.Tickets = short.Message, short.Game, short.Tickets
	}
}

// read parses a mail and finds its game: that of its first ticket, or else one of its sender's.
func (r *Receiver) read(in *Mail) error {
	var err error
	in.Message, err = mailer.Parse(in.Raw)
	if err == nil && r.Key != nil {
		err = in.Decrypt(r.Key)
	}
	in.Unreadable, in.AllText = cmp.Or(in.Unreadable, err), in.Text()
	if in.Bounce != nil {
		in.Game = r.BouncedGame(in)
		return nil
	}
	if in.Machine || mailaddr.Same(in.From, r.Address) {
		return nil
	}
	words := ticket.Words(in.AllText)
	gameOf, err := r.Games.Store.Tickets(words)
	if err != nil {
		return err
	}
	for _, word := range words {
		if game, issued := gameOf[word]; issued && (in.Game == "" || game == in.Game) {
			in.Game, in.Tickets = game, append(in.Tickets, word)
		}
	}
	if in.Game == "" && in.From != "" {
		if in.Game, err = r.likelyGame(in.Message); err != nil {
			return err
		}
	}
	if in.lobby, err = r.ForLobby(in); in.lobby {
		in.Game = ""
	}
	return err
}

// likelyGame guesses the game of a mail with no ticket. Of the sender's games it picks the
// one that the subject names, or else the newest that waits for him, or else the newest.
func (r *Receiver) likelyGame(m *mailer.Message) (string, error) {
	joined, err := r.Games.Store.GamesOf(m.From, GamesSearched)
	if err != nil || len(joined) == 0 {
		return "", err
	}
	named := strings.FieldsFunc(games.Key(m.Subject), func(r rune) bool { return strings.ContainsRune(" []:,", r) })
	newest := ""
	for i, name := range slices.Concat(named, joined) {
		tx, err := r.Games.ReadRecord(name)
		if errors.Is(err, play.ErrNoGame) {
			continue
		}
		if err != nil {
			return "", err
		}
		for _, st := range tx.Match.SeatsOf(m.From) {
			if i < len(named) || st.Prompt != table.NoPrompt {
				return name, nil
			}
			newest = cmp.Or(newest, name)
		}
	}
	return newest, nil
}

// handle makes the one commit of a mail that has been read. It fails only if
// nothing can be saved; a mail that fails for any other reason is set aside.
func (r *Receiver) handle(in *Mail) error {
	err := games.Guard(r.Games.Log, func() error {
		switch {
		case in.Bounce != nil:
			return r.Bounced(in)
		case in.lobby:
			return r.Lobby(in)
		case in.Game != "":
			return r.receiveInGame(in)
		}
		r.Games.Log.Info("mail needs no answer", "from", in.From, "machine", in.Machine)
		return r.Games.Commit(store.Change{Done: in.Done()})
	})
	if err != nil && !errors.Is(err, games.ErrUnsaved) {
		return r.setAside(in, err)
	}
	return err
}

func (r *Receiver) receiveInGame(in *Mail) error {
	var seat rules.Viewer
	tx, err := r.Games.UpdateRecord(in.Game, func(tx *games.Tx) (fx play.Effects, err error) {
		if err := tx.LoadPosition(); err != nil && !errors.Is(err, games.ErrArchived) {
			return fx, err
		}
		d := delivery{r, in, tx}
		input, refusals, err := d.read()
		if err != nil {
			return fx, err
		}
		defer in.FinishIn(tx)
		if seat = input.Seat; seat == "" {
			return tx.Match.Notify(refusals...)
		}
		return tx.Match.Submit(input)
	})
	if err != nil {
		return err
	}
	r.Games.Log.Info("mail handled", "game", tx.Match.Setup.Game, "from", in.From, "seat", seat,
		"entries", len(tx.Change.Entries), "mails", len(tx.Change.Outgoing))
	if in.asideKey != "" {
		tx.Effects.RetryAside = false // A retried mail that says `retry` must not start another round.
	}
	r.FollowUp(tx, seat)
	return nil
}

// FollowUp does the work that a seat's input has asked for, once that input is committed.
func (r *Receiver) FollowUp(tx *games.Tx, seat rules.Viewer) {
	if st := tx.Match.Seat(seat); tx.Effects.ListedGames && st != nil {
		r.Games.RepeatPrompts(st.Address, tx.Change.Game)
	}
	if err := r.RetryAside(tx); err != nil {
		r.Games.Log.Error("cannot retry the mails set aside", "game", tx.Match.Setup.Game, "error", err)
	}
}
