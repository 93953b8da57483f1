package adjudicator

import (
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
)

// Export returns a game's journal as JSON. Until the game is over, that has no seed and no secret.
func (h Host) Export(game string) ([]byte, error) {
	r, err := h.call(request{Do: doExport, Game: game})
	return r.Export, err
}

func (s *server) exportGame(name string) ([]byte, error) {
	m, err := s.games.Read(name)
	if err != nil {
		return nil, err
	}
	return m.Export()
}

// Verify checks an exported journal or an archive. Given the head that a report printed, it also
// checks that the journal ends there. It returns a few lines on what it was able to check.
func Verify(export []byte, head string) (string, error) {
	export, err := games.JournalIn(export)
	if err != nil {
		return "", err
	}
	f, err := journal.Verify(export, head)
	if err != nil {
		return "", err
	}
	return f.Describe(head != ""), nil
}
