package adjudicator

import (
	"errors"
	"regexp"
	"strings"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/mailin"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/store"
)

// straysNote lists the mails that are newer than a restored backup and belong to none of its games.
const straysNote = "restored/strays"

// holdStrays keeps such mails from the lobby, which would create their games again with other dice, and lists them.
func (s *server) holdStrays() {
	wants, receive := s.in.ForLobby, s.in.Lobby
	s.in.ForLobby = func(in *mailin.Mail) (bool, error) {
		if _, restoring := s.games.Restoring(); restoring && (in.Game == "" || s.lostGame(in) != "") {
			return true, nil
		}
		return wants(in)
	}
	s.in.Lobby = func(in *mailin.Mail) error {
		if _, restoring := s.games.Restoring(); !restoring {
			return receive(in)
		}
		return s.listStray(in)
	}
}

// subjectsGame finds the game's name in the subject of a reply. A gateway may have put a tag of its own before it.
var subjectsGame = regexp.MustCompile(`\[([\w.-]{1,40})\][^\[]*$`)

// lostGame returns the game that a mail replies to, if the database knows neither its name nor the ticket. Otherwise it returns "".
func (s *server) lostGame(in *mailin.Mail) string {
	name := subjectsGame.FindStringSubmatch(in.Subject)
	if name == nil || in.Tickets != nil || ticket.Words(in.Subject) == nil {
		return ""
	}
	if _, _, err := s.store.Game(games.Key(name[1])); !errors.Is(err, store.ErrNotFound) {
		return ""
	}
	return name[1]
}

// listStray lists a mail for the hosts. If it is for a game that is lost, its sender will be told that.
func (s *server) listStray(in *mailin.Mail) error {
	s.straysMu.Lock()
	defer s.straysMu.Unlock()
	line, game := in.Listing(), s.lostGame(in)
	if game != "" {
		line += "  " + game
	}
	list := play.AddListing(s.strays(), line)
	if game != "" && in.From != "" && list[len(list)-1] == line {
		if err := s.lost.Wrote(game, in.From); err != nil {
			return err
		}
	}
	return s.games.Commit(store.Change{Notes: map[string][]byte{straysNote: []byte(strings.Join(list, "\n"))}, Done: in.Done()})
}

func (s *server) strays() []string {
	note, _ := s.store.Note(straysNote) // There is seldom one.
	return strings.FieldsFunc(string(note), func(r rune) bool { return r == '\n' })
}

// announceRestored tells the people of each restored game and each lost one, and then the hosts of the mails that belong to none.
func (s *server) announceRestored() error {
	if err := s.games.AnnounceRestored(); err != nil {
		return err
	}
	if err := s.lost.Tell(); err != nil {
		return err
	}
	s.straysMu.Lock()
	defer s.straysMu.Unlock()
	list := s.strays()
	if len(list) == 0 {
		return nil
	}
	return s.tellHosts(straysNote, nil, notice.Notice{
		Title: "Mail that the backup does not know of", Lines: list,
		Text: "These mails are newer than the backup, and belong to none of its games. They lie in the mailbox, and none has been " +
			"carried out. A game that was created after the backup is gone. Whoever is listed with its name is told so, and so is everybody " +
			"whom `restore` or `salvage` has named. Any other people of such a game cannot be known: tell them yourself.",
	})
}
