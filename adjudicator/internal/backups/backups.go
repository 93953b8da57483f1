// Package backups looks after the files of backups: it puts each in its place whole, and rotates the daily ones.
package backups

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

const (
	// Every is the time between automatic backups.
	Every = 24 * time.Hour
	// kept is how many of them are kept.
	kept = 7
	// nameLayout is the name of one, as a layout of package time.
	nameLayout = "adjutant-2006-01-02-150405.db"
	// stagedPattern matches the names of copies that are on their way.
	stagedPattern = "backup-*.tmp"
)

// A Folder holds automatic backups. It leaves any other files alone.
type Folder string

// List returns the backups' paths, the newest first.
func (f Folder) List() (paths []string) {
	files, _ := os.ReadDir(string(f)) // A folder that cannot be read fails the next backup.
	for _, file := range slices.Backward(files) {
		if _, err := time.Parse(nameLayout, file.Name()); err == nil {
			paths = append(paths, filepath.Join(string(f), file.Name()))
		}
	}
	return paths
}

// Due reports whether there is no backup of the last day. One from the future, made by a wrong clock, does not count.
func (f Folder) Due(now time.Time) bool {
	return !slices.ContainsFunc(f.List(), func(path string) bool {
		taken, _ := time.Parse(nameLayout, filepath.Base(path))
		return !taken.After(now) && now.Sub(taken) < Every
	})
}

// Add moves a checked copy into the folder, and only then removes the oldest backups. It returns the new one's path.
func (f Folder) Add(staged string, now time.Time) (string, error) {
	path := filepath.Join(string(f), now.UTC().Format(nameLayout))
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return "", err
	}
	err := Move(staged, path)
	if err != nil {
		return "", err
	}
	others := slices.DeleteFunc(f.List(), func(other string) bool { return other == path })
	for _, old := range others[min(kept-1, len(others)):] {
		err = errors.Join(err, os.Remove(old))
	}
	return path, err
}

// Move puts a staged file in the place of another in one step, even on another disk. It may leave the first where it was.
func Move(from, to string) error {
	if os.Rename(from, to) != nil {
		partial := filepath.Join(filepath.Dir(to), "backup-of-"+filepath.Base(from))
		sweep(filepath.Dir(to))
		defer os.Remove(partial)
		if err := copyChecked(from, partial); err != nil {
			return err
		}
		if err := os.Rename(partial, to); err != nil {
			return err
		}
	}
	return SyncFolder(filepath.Dir(to))
}

// Stage makes an empty file in a folder, for a copy that is on its way.
func Stage(folder string) (string, error) {
	sweep(folder)
	f, err := os.CreateTemp(folder, stagedPattern)
	if err != nil {
		return "", err
	}
	return f.Name(), f.Close()
}

// StagedDaily returns where in a folder the daily backup is made. It is always the same
// place, so that a daemon that is killed again and again does not fill the disk with copies.
func StagedDaily(folder string) string {
	sweep(folder)
	return filepath.Join(folder, "backup-daily.tmp")
}

// sweep removes the staged files that a crash has left in a folder.
func sweep(folder string) {
	files, _ := os.ReadDir(folder) // Creating a file there says what is wrong.
	for _, file := range files {
		ours, _ := filepath.Match(stagedPattern, file.Name())
		if info, err := file.Info(); ours && err == nil && time.Since(info.ModTime()) > Every {
			os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}

// Copy stages a copy of a file in a folder. If it fails it leaves no file.
func Copy(from, folder string) (path string, err error) {
	if path, err = Stage(folder); err != nil {
		return "", err
	}
	if err := copyChecked(from, path); err != nil {
		os.Remove(path)
		return "", err
	}
	return path, nil
}

// copyChecked copies a file in the place of any other, syncs it and reads it back.
func copyChecked(from, to string) error {
	content, err := os.Open(from)
	if err != nil {
		return err
	}
	defer content.Close()
	os.Remove(to)
	f, err := os.OpenFile(to, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	written, back := sha256.New(), sha256.New()
	size, err := io.Copy(io.MultiWriter(f, written), content)
	err = errors.Join(err, f.Sync())
	_, readErr := io.Copy(back, io.NewSectionReader(f, 0, size))
	if err == nil && !bytes.Equal(written.Sum(nil), back.Sum(nil)) {
		err = errors.New("the copy does not read back as it was written")
	}
	return errors.Join(err, readErr, f.Close())
}

// SyncFolder makes the names in a folder survive a power cut.
func SyncFolder(path string) error {
	if runtime.GOOS == "windows" { // Windows cannot sync a folder.
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
