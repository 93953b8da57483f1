package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Install checks every page and value of a staged file, and makes it the database at path. A file that was
// there passes on its owner, and is renamed to kept. No process may have either open.
func Install(staged, path, kept string) error {
	if err := checkFile(staged, true); err != nil {
		return err
	}
	owner := path
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		owner = filepath.Dir(path)
	}
	if err := errors.Join(copyOwner(owner, staged), os.Chmod(staged, 0o600)); err != nil {
		return err
	}
	if err := os.Rename(path, kept); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(staged, path)
}
