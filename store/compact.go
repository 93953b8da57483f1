package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
)

// compactBatch is how many bytes a compaction holds in memory.
const compactBatch = 32 << 20

// Usage returns the bytes that hold data, and those that are free for later commits.
func (s *Store) Usage() (used, free int64, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		free = int64(freePages(tx.DB()) * tx.DB().Info().PageSize)
		used = tx.Size() - free
		return nil
	})
	return used, free, err
}

// Compact returns the free space to the disk, by replacing the file with a compacted copy. Commits wait meanwhile.
// After a failure or a crash, either the old file or the new one is in place, and is intact.
func (s *Store) Compact() error {
	f := s.db
	f.writing.Lock()
	defer f.writing.Unlock()
	path, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	staged := path + ".compacting"
	defer os.Remove(staged)
	compacted, err := f.copyTo(staged)
	if err != nil {
		return fmt.Errorf("cannot write a compact copy of the database: %w", err)
	}
	f.reading.Lock()
	defer f.reading.Unlock()
	if runtime.GOOS == "windows" {
		return f.replaceClosed(compacted, path)
	}
	return f.replace(compacted, path)
}

func (f *dbFile) copyTo(path string) (*boltFile, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) { // A crash may have left one.
		return nil, err
	}
	compacted, err := openBolt(path, 0)
	if err != nil {
		return nil, err
	}
	err = f.guard(func() error { return bolt.Compact(compacted.DB, f.db.DB, compactBatch) })
	if err := errors.Join(err, copyOwner(f.path, path), compacted.writeFreeList()); err != nil {
		compacted.Close()
		return nil, err
	}
	return compacted, nil
}

// replace renames the copy over the database while both are locked, so that no other process can open either.
func (f *dbFile) replace(compacted *boltFile, path string) error {
	if err := os.Rename(compacted.Path(), path); err != nil {
		return errors.Join(err, compacted.Close())
	}
	old := f.db
	f.db = compacted
	// The folder is synced because a power cut could otherwise undo the rename, and later commits would be lost.
	folder, err := os.Open(filepath.Dir(path))
	if err == nil {
		err = errors.Join(folder.Sync(), folder.Close())
	}
	return errors.Join(err, old.Close())
}

// replaceClosed is replace for Windows, which cannot rename a file that any process has open.
func (f *dbFile) replaceClosed(compacted *boltFile, path string) error {
	staged := compacted.Path()
	err := errors.Join(compacted.Close(), f.db.Close())
	if err == nil {
		err = os.Rename(staged, path)
	}
	db, openErr := openBolt(f.path, time.Minute)
	if openErr == nil {
		f.db = db
	}
	return errors.Join(err, openErr)
}
