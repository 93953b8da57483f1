package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrDamaged means that the file is not as it was written. Once a store has met damage, it does nothing more.
var ErrDamaged = errors.New("the database is damaged")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

const (
	// quickToCheck is the size up to which a file is read through whenever it is opened. In a
	// larger one, damage is found when it is met, or by the next backup.
	quickToCheck = 64 << 20
	// creationTime is how long a file may be empty because another process is creating it.
	creationTime = 250 * time.Millisecond
)

// checkBeforeOpening checks a file, if there is one, before bbolt is let loose on it.
func checkBeforeOpening(path string, wait time.Duration) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.Size() == 0 {
		time.Sleep(creationTime)
	}
	// Read-only, bbolt looks only at the headers. It is opened for its lock; the check explains any other failure.
	locked, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: max(wait, time.Millisecond)})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return err
	}
	if err == nil {
		defer locked.Close()
	}
	return checkFile(path, false)
}

// checkFile checks a file that nobody is writing. Unless it is thorough, it takes a large file's contents on trust.
func checkFile(path string, thorough bool) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	r, err := newPageReader(f)
	switch {
	case err != nil:
		return err
	case r.size == 0:
		return damaged("the file is empty")
	case r.soundMetas < 2:
		return cmp.Or(r.checkLength(r.size), damaged("its header has been overwritten"))
	}
	if err := r.checkLength(r.size); err != nil {
		return err
	}
	c := checker{r, verify, map[string]bool{}}
	if thorough {
		c.value = func(key, value []byte) error { _, err := decompress(key, value); return err }
	}
	// Without a list of free pages, bbolt itself would read everything.
	if thorough || r.size <= quickToCheck || r.freeList == noFreeList {
		defer readAhead(f)()
		err = c.all()
	}
	return cmp.Or(err, r.checkFreeList())
}

// A checker reads all that a file holds.
type checker struct {
	*pageReader
	value func(key, value []byte) error
	games map[string]bool
}

func (c checker) all() error {
	top, err := c.topBuckets()
	if err != nil || len(top) == 0 { // Its creation may have been cut short before the first migration.
		return err
	}
	about, err := c.anew().children(top[string(metaBucket)])
	format := decodeUint(about[string(formatKey)].value)
	switch {
	case err != nil || format == 0:
		return damaged("its format number is lost")
	case format != checkedFormat: // Only the pages of another format are understood here.
		return c.anew().pagesOf(item{value: c.root, isBucket: true})
	}
	for _, bucket := range []struct {
		name  []byte
		check func(item) error
	}{
		{metaBucket, c.pagesOf}, {gamesBucket, c.game}, {filesBucket, c.stored}, {notesBucket, c.stored}, {inboxBucket, c.pagesOf},
		{ticketsBucket, c.namesGame}, {membersBucket, c.namesGame}, {alarmsBucket, c.namesGame},
		{outboxBucket, func(it item) error { _, err := decodeMail(it.key, it.value); return err }},
	} {
		it := top[string(bucket.name)]
		it.key = bucket.name
		if err := c.each(it, bucket.check); err != nil {
			return err
		}
	}
	return nil
}

// pagesOf reads whatever lies below an item.
func (r *pageReader) pagesOf(it item) error {
	if !it.isBucket {
		return nil
	}
	return r.each(it, r.pagesOf)
}

func (c checker) stored(it item) error { return c.value(it.key, it.value) }

func (c checker) namesGame(it item) error {
	if !c.games[string(it.value)] {
		return damaged("the game %q is missing", it.value)
	}
	return nil
}

func (c checker) game(game item) error {
	c.games[string(game.key)] = true
	err := c.eachOfGame(game, func(bucket []byte, it item) error {
		if bytes.Equal(bucket, seenBucket) || bytes.Equal(it.key, alarmKey) {
			return nil
		}
		return c.stored(it)
	})
	if err != nil {
		return fmt.Errorf("%w, in the game %q", err, game.key)
	}
	return nil
}

// eachOfGame visits a game's record and alarm, for which bucket is nil, and the items of its buckets.
func (r *pageReader) eachOfGame(game item, visit func(bucket []byte, it item) error) error {
	parts, err := r.children(game)
	if err != nil {
		return err
	}
	err = visit(nil, item{key: recordKey, value: parts[string(recordKey)].value})
	if alarm, set := parts[string(alarmKey)]; set {
		err = cmp.Or(err, visit(nil, alarm))
	}
	for _, name := range [][]byte{entriesBucket, statesBucket, mailsBucket, papersBucket, seenBucket} {
		bucket, count := parts[string(name)], uint64(0)
		bucket.key = name
		err = cmp.Or(err, r.each(bucket, func(it item) error { count++; return visit(name, it) }))
		if err == nil && bytes.Equal(name, entriesBucket) && count != bucket.sequence() {
			err = damaged("%d of %d entries are there", count, bucket.sequence())
		}
	}
	return err
}
