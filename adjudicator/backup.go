package adjudicator

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Backup writes a copy of the database to a file, whether or not the daemon runs.
// It replaces an earlier backup only with a complete copy, and never replaces any other file.
func (h Host) Backup(path string) error {
	live, err := os.Stat(h.database())
	if err != nil {
		return fmt.Errorf("%s holds no games yet, so there is nothing to back up", h.Data)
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
	staged := filepath.Join(h.Data, r.Text)
	defer os.Remove(staged)
	if os.Rename(staged, path) == nil {
		return nil
	}
	if err := copyFile(staged, path); err != nil { // The rename fails if the path is on another disk.
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	return nil
}

// mayReplace reports whether a file is missing, empty, or begins as a bbolt database does.
func mayReplace(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return true // Writing it will say what is wrong, if anything is.
	}
	defer f.Close()
	const magicAt, magic = 16, 0xED0CDAED
	head := make([]byte, magicAt+4)
	n, _ := io.ReadFull(f, head)
	return n == 0 || binary.NativeEndian.Uint32(head[magicAt:]) == magic
}

// stageBackup makes the copy in the data folder, which may be the only place
// where the daemon can write, and returns its name there.
func (s *server) stageBackup() (string, error) {
	f, err := os.CreateTemp(s.host.Data, "backup-*.tmp")
	if err != nil {
		return "", fmt.Errorf("cannot write the backup: %w", err)
	}
	f.Close()
	if err := s.games.Backup(f.Name()); err != nil {
		os.Remove(f.Name())
		return "", err
	}
	return filepath.Base(f.Name()), nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = io.Copy(partial, source)
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}
