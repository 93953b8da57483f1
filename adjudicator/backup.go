package adjudicator

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"adjutant/adjudicator/internal/backups"
	"adjutant/store"
)

// Backup writes a copy of the database to a file, whether or not the daemon runs.
// It replaces an earlier backup only with a copy that it has checked, and never replaces any other file.
func (h Host) Backup(path string) error {
	live, err := os.Stat(h.database())
	if err != nil {
		return cmp.Or(h.refuseIfVanished(), fmt.Errorf("%s holds no games yet, so there is nothing to back up", h.Data))
	}
	if old, err := os.Stat(path); err == nil && (os.SameFile(old, live) || !old.Mode().IsRegular()) {
		return fmt.Errorf("%s is the database itself or no plain file; name another for the backup", path)
	}
	if !mayReplace(path) {
		return fmt.Errorf("%s is there already and is no backup; name another file, or remove it first", path)
	}
	r, err := h.call(request{Do: doBackup})
	if err != nil {
		return err
	}
	staged := filepath.Join(h.Data, filepath.Base(r.Text))
	defer os.Remove(staged)
	if r.NoGames && holdsGames(path) {
		return fmt.Errorf("%s holds no games, and the backup %s does; name another file, or bring them back with `adjutant restore`", h.Data, path)
	}
	if err := backups.Move(staged, path); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	return nil
}

// holdsGames reports whether a file is a database with a game in it.
func holdsGames(path string) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	db, err := store.Open(path, 0)
	if err != nil {
		return false
	}
	defer db.Close()
	names, _ := db.Games() // A damaged backup is not worth keeping.
	return len(names) > 0
}

// mayReplace reports whether a file is missing, empty, or a database.
func mayReplace(path string) bool {
	is, err := beginsAsDatabase(path)
	return is || err != nil // Writing it will say what is wrong, if anything is.
}

// beginsAsDatabase reports whether a file begins as a bbolt database does.
func beginsAsDatabase(path string) (bool, error) {
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	const magicAt, magic = 16, 0xED0CDAED
	head := make([]byte, magicAt+4)
	if n, _ := io.ReadFull(f, head); n == 0 {
		return false, errors.New("it is empty")
	}
	return binary.NativeEndian.Uint32(head[magicAt:]) == magic, nil
}

// stageBackup makes a checked copy in the data folder, which may be the only place where the daemon can write.
func (s *server) stageBackup() (path string, err error) {
	if path, err = backups.Stage(s.host.Data); err != nil {
		return "", fmt.Errorf("cannot write the backup: %w", err)
	}
	if err := s.games.Backup(path); err != nil {
		os.Remove(path)
		return "", err
	}
	return path, nil
}

// backups returns the folder of the daily backups. If they are off, that is where they would be.
func (h Host) backups() backups.Folder {
	if h.Backups == "" || h.Backups == "off" {
		return backups.Folder(filepath.Join(h.Data, "backups"))
	}
	return backups.Folder(h.Backups)
}

// refuseIfVanished fails if there are backups but no database. A new one would pass for the
// club's, answer nobody, and in a week have rotated the backups away.
func (h Host) refuseIfVanished() error {
	if _, err := os.Stat(h.database()); errors.Is(err, fs.ErrNotExist) && h.backups().List() != nil {
		return fmt.Errorf("%s is missing, though there are backups of it; run `adjutant restore`, or move %s away to begin anew", h.database(), h.backups())
	}
	return nil
}
