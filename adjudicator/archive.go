package adjudicator

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"adjutant/adjudicator/internal/backups"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
)

// Archive moves a finished game out of the database and into a new zip file,
// whether or not the daemon runs. It returns a few lines for the host to read.
// The game is removed only once the file has been verified, synced and read back.
func (h Host) Archive(game, path string) (string, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s exists already or cannot be reached; name another file for the archive", path)
	}
	// The daemon may be unable to write there, so it sends the archive through the socket.
	packed, err := h.call(request{Do: doPack, Game: game})
	if err != nil {
		return "", err
	}
	if err := writeDurably(path, packed.Export); err != nil {
		return "", fmt.Errorf("cannot write the archive, so the game stays as it is: %w", err)
	}
	r, err := h.call(request{Do: doRemove, Game: game, Revision: packed.Revision, Line: filepath.Base(path)})
	if err != nil {
		// The file is kept, because the daemon may have removed the game just before it died.
		return "", fmt.Errorf("%s is written, but %w", path, err)
	}
	return fmt.Sprintf("Archived %s in %s (%s), verified and read back. Keep it: it is the only copy, and holds the game's mail.\n%s",
		game, path, games.Megabytes(int64(len(packed.Export))), r.Text), nil
}

// removeArchived removes a game whose archive has been written to a file.
func (s *server) removeArchived(game string, revision uint64, file string) (string, error) {
	status, err := s.status(game)
	if err != nil {
		return "", err
	}
	status.Units, status.Archive = nil, file
	said, err := s.games.RemoveArchived(game, revision, status)
	if err == nil {
		s.host.Log.Info("game archived", "game", game, "file", file)
	}
	return said, err
}

// Unarchive puts an archived game back, on the host that archived it or on one
// with no game of that name. It returns a line for the host to read.
func (h Host) Unarchive(file []byte) (string, error) {
	r, err := h.call(request{Do: doUnarchive, Archive: file})
	return r.Text, err
}

// writeDurably makes a new file that will survive a power cut. If it fails it leaves no file.
func writeDurably(path string, content []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	err = errors.Join(err, f.Sync(), f.Close(), backups.SyncFolder(filepath.Dir(path)))
	if back, readErr := os.ReadFile(path); err == nil && !bytes.Equal(back, content) {
		err = errors.Join(errors.New("it does not read back as it was written"), readErr)
	}
	if err != nil {
		os.Remove(path)
	}
	return err
}

// Export returns a game's journal as JSON. Until the game is over, that has no seed and no secret.
func (h Host) Export(game string) ([]byte, error) {
	r, err := h.call(request{Do: doExport, Game: game})
	return r.Export, err
}

func (s *server) exportGame(name string) ([]byte, error) {
	m, err := s.games.Read(name)
	if err := cmp.Or(s.games.Check(name), err); err != nil {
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
