package adjudicator

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/store"
)

// gamesSearched is how many of an address's games are looked at when its mail names none.
const gamesSearched = 20

// An incoming is a mail on its way to a game.
type incoming struct {
	raw      []byte
	received time.Time // when the mail server took it
	*mailer.Message
	text       string // all of it in which a ticket may stand
	unreadable error  // a sentence for the sender
	game       string // empty if the mail is for the lobby, or gets no answer
	tickets    []string
	lobby      bool // it is from a known address, and about no one game

	// A mail comes from the mailbox, and has a mark, or from a paper where it was set aside.
	mark  func() store.Mark
	paper string
}

func (in *incoming) done() *store.Mark {
	if in.mark == nil {
		return nil
	}
	return new(in.mark())
}

// admit reads a mail from the mailbox, and returns its game and the work that finishes it.
func (d *desk) admit(m inbox.Mail) (game string, work func() error) {
	in := &incoming{raw: m.Raw, received: m.Received, unreadable: m.Refused, mark: m.Mark}
	fault := errors.New("it has been begun three times and never finished")
	if !m.Poison {
		fault = d.guard(func() error { return cmp.Or(d.reaching("read"), d.read(in)) })
	}
	if fault == nil {
		return in.game, func() error { return d.adjudicate(in) }
	}
	d.readHeader(in)
	return in.game, func() error { return d.setAside(in, fault) }
}

// readHeader finds the game of a mail whose body is not safe to read.
func (d *desk) readHeader(in *incoming) {
	header, _, _ := bytes.Cut(bytes.ReplaceAll(in.raw, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
	short := &incoming{raw: append(header, "\n\n"...)}
	if d.guard(func() error { return d.read(short) }) == nil {
		in.Message, in.game, in.tickets = short.Message, short.game, short.tickets
	}
}

// read parses a mail and finds its game: that of its first ticket, else one of its sender's.
func (d *desk) read(in *incoming) error {
	var err error
	in.Message, err = mailer.Parse(in.raw)
	if err == nil && d.Key != nil {
		err = in.Decrypt(d.Key)
	}
	in.unreadable, in.text = cmp.Or(in.unreadable, err), in.Text()
	if in.Machine || in.From == d.Address {
		return nil
	}
	words := ticket.Words(in.text)
	games, err := d.store.Tickets(words)
	if err != nil {
		return err
	}
	for _, word := range words {
		if game, issued := games[word]; issued && (in.game == "" || game == in.game) {
			in.game, in.tickets = game, append(in.tickets, word)
		}
	}
	if in.game == "" && in.From != "" {
		if in.game, err = d.likelyGame(in.Message); err != nil {
			return err
		}
	}
	if in.lobby, err = d.forLobby(in); in.lobby {
		in.game = ""
	}
	return err
}

// likelyGame picks the sender's game that the subject names, else the newest
// that waits for him, else his newest.
func (d *desk) likelyGame(m *mailer.Message) (string, error) {
	games, err := d.store.GamesOf(m.From, gamesSearched)
	if err != nil || len(games) == 0 {
		return "", err
	}
	named := strings.FieldsFunc(gameKey(m.Subject), func(r rune) bool { return strings.ContainsRune(" []:,", r) })
	newest := ""
	for i, name := range slices.Concat(named, games) {
		s, err := d.loadRecord(name)
		if errors.Is(err, errNoGame) {
			continue
		}
		if err != nil {
			return "", err
		}
		for _, st := range s.SeatsOf(m.From) {
			if i < len(named) || st.Prompt != table.NoPrompt {
				return name, nil
			}
			newest = cmp.Or(newest, name)
		}
	}
	return newest, nil
}

// adjudicate makes the one commit of a mail that has been read. It fails only
// if nothing could be saved: a mail that cannot be handled is set aside.
func (d *desk) adjudicate(in *incoming) error {
	err := d.guard(func() error {
		switch {
		case in.Bounce != nil:
			return d.bounced(in)
		case in.lobby:
			return d.receiveInLobby(in)
		case in.game != "":
			return d.receiveInGame(in)
		}
		d.Log.Info("mail needs no answer", "from", in.From, "machine", in.Machine)
		return d.commit(store.Change{Done: in.done()})
	})
	if err != nil && !errors.Is(err, errUnsaved) {
		return d.setAside(in, err)
	}
	return err
}

func (d *desk) receiveInGame(in *incoming) error {
	s, err := d.sit(in.game, func(s *sitting) error { return s.receive(in) })
	if errors.Is(err, errArchived) {
		s, err = d.receiveLate(in)
	}
	if err != nil {
		return err
	}
	d.Log.Info("mail handled", "game", s.Setup.Game, "from", in.From, "seat", s.author,
		"entries", len(s.change.Entries), "mails", len(s.change.Outgoing))
	if author := s.Seat(s.author); s.listing && author != nil {
		d.repeatPrompts(author.Address, s.change.Game)
	}
	if err := d.retry(s); err != nil {
		d.Log.Error("cannot retry the mails set aside", "game", s.Setup.Game, "error", err)
	}
	return nil
}
