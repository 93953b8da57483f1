package store

import (
	"os"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

// shortFreeList is the most free pages that each commit lists in the file.
// Without that list, opening must read every page to find them; but a drained
// backlog leaves one so long that writing it would slow every commit. So a
// long list is written only after a lull in the commits, and on closing.
const (
	shortFreeList = 8192
	idleDelay     = time.Second
)

// A dbFile is the bbolt database, which [Store.Compact] may exchange for a smaller copy.
type dbFile struct {
	path      string
	writing   sync.Mutex
	reading   sync.RWMutex // An exchange takes both locks.
	db        *bolt.DB
	idleTimer *time.Timer // of the last commit that left the free list out
}

// openBolt waits so long for the file's lock.
func openBolt(path string, wait time.Duration) (*bolt.DB, error) {
	var opened os.FileInfo
	stopReading := func() {}
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout:        max(wait, time.Millisecond), // Zero would wait for ever.
		NoFreelistSync: true,
		FreelistType:   bolt.FreelistMapType,
		OpenFile: func(name string, flag int, mode os.FileMode) (*os.File, error) {
			f, err := os.OpenFile(name, flag, mode)
			if err == nil && opened == nil { // A backup opens files this way too.
				opened, err = f.Stat()
				stopReading = readAhead(f)
			}
			return f, err
		},
	})
	stopReading()
	if err != nil {
		return nil, err
	}
	// The lock may have come free only because its holder put a new file in this one's place.
	if now, err := os.Stat(path); err == nil && !os.SameFile(opened, now) {
		db.Close()
		return openBolt(path, wait)
	}
	return db, nil
}

func (f *dbFile) View(read func(*bolt.Tx) error) error {
	f.reading.RLock()
	defer f.reading.RUnlock()
	return f.db.View(read)
}

func (f *dbFile) Update(change func(*bolt.Tx) error) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.idleTimer != nil {
		f.idleTimer.Stop()
	}
	if f.db.NoFreelistSync = freePages(f.db) > shortFreeList; f.db.NoFreelistSync {
		f.idleTimer = time.AfterFunc(idleDelay, f.flushFreeList)
	}
	return f.db.Update(change)
}

// flushFreeList writes the free list, if the last commit left it out.
func (f *dbFile) flushFreeList() {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.db.NoFreelistSync {
		_ = writeFreeList(f.db) // Failing costs only time, at the next start.
	}
}

func (f *dbFile) Close() error {
	f.flushFreeList()
	f.writing.Lock()
	defer f.writing.Unlock()
	return f.db.Close()
}

func writeFreeList(db *bolt.DB) error {
	db.NoFreelistSync = false
	return db.Update(func(*bolt.Tx) error { return nil })
}

func freePages(db *bolt.DB) int {
	stats := db.Stats()
	return stats.FreePageN + stats.PendingPageN
}
