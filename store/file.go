package store

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
)

// shortFreeList is the longest list of free pages that is written on every commit. Without the list, opening the file
// must read every page to find the free ones. But draining a backlog leaves a list so long that writing it would slow
// every commit. A longer list is therefore written only after idleDelay without a commit, and on closing.
const (
	shortFreeList = 8192
	idleDelay     = time.Second
)

// A dbFile is the bbolt database, which [Store.Compact] may replace with a smaller copy.
type dbFile struct {
	path      string
	writing   sync.Mutex
	reading   sync.RWMutex // Replacing db takes both locks.
	db        *boltFile
	idleTimer *time.Timer // started by the last commit that left out the free list
	// sound ends when damage is met, which is then its cause.
	sound context.Context
	spoil context.CancelCauseFunc
}

// A boltFile is one file that bbolt has open.
type boltFile struct {
	*bolt.DB
	file      *os.File
	committed atomic.Uint64 // the number of the last transaction that this process has committed
}

// openBolt opens the database, waiting up to the given time for the file's lock.
func openBolt(path string, wait time.Duration) (*boltFile, error) {
	var file *os.File
	var opened os.FileInfo
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout:        max(wait, time.Millisecond), // Zero would wait for ever.
		NoFreelistSync: true,
		FreelistType:   bolt.FreelistMapType,
		OpenFile: func(name string, flag int, mode os.FileMode) (*os.File, error) {
			f, err := os.OpenFile(name, flag, mode)
			if err == nil && opened == nil { // A backup opens files this way too.
				file = f
				opened, err = f.Stat()
			}
			return f, err
		},
	})
	if err != nil {
		return nil, err
	}
	// The lock may have been released because its holder replaced the file. If so, open the new file.
	if now, err := os.Stat(path); err == nil && !os.SameFile(opened, now) {
		db.Close()
		return openBolt(path, wait)
	}
	header, _ := readMetas(file)
	db.NoFreelistSync = header.freeList == noFreeList // A file that is only read is then not written on closing.
	return &boltFile{DB: db, file: file}, nil
}

func (f *dbFile) View(read func(*bolt.Tx) error) error {
	f.reading.RLock()
	defer f.reading.RUnlock()
	return f.guard(func() error { return f.db.View(read) })
}

func (f *dbFile) Update(change func(*bolt.Tx) error) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.idleTimer != nil {
		f.idleTimer.Stop()
	}
	if f.db.NoFreelistSync = freePages(f.db.DB) > shortFreeList; f.db.NoFreelistSync {
		f.idleTimer = time.AfterFunc(idleDelay, f.flushFreeList)
	}
	return f.guard(func() error { return f.db.update(change) })
}

// flushFreeList writes the free list, if the last commit left it out.
func (f *dbFile) flushFreeList() {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.db.NoFreelistSync {
		_ = f.guard(f.db.writeFreeList) // A failure only slows the next start.
	}
}

func (f *dbFile) Close() error {
	f.flushFreeList()
	f.writing.Lock()
	defer f.writing.Unlock()
	return f.db.Close()
}

func (db *boltFile) writeFreeList() error {
	db.NoFreelistSync = false
	return db.update(func(*bolt.Tx) error { return nil })
}

func freePages(db *bolt.DB) int {
	stats := db.Stats()
	return stats.FreePageN + stats.PendingPageN
}
