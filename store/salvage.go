package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// A GameCopy is a game in a file that is being salvaged.
type GameCopy struct {
	// Name is empty for a copy that only a search of all pages has found. An earlier commit may have left it there.
	Name string
	// Read returns the game's Record, Entries, Papers, Seen keys and Alarm. If it fails, the Record may still be there.
	Read func() (Change, error)
}

// Salvage takes what it can from a database file, however damaged, that nobody is writing.
//
// It stores the file's scenario files, notes, inbox and outbox, and names those that are not whole, after "header" or "games".
// They replace the store's own, except that what is lost of the files, the notes or the inbox stays as the store had it.
// It stores no game, but returns each that the file holds or names. They can be read while the file is open.
func (s *Store) Salvage(f *os.File) (games []GameCopy, incomplete []string, err error) {
	r, err := newPageReader(f)
	if err != nil {
		return nil, nil, err
	}
	top, _ := r.topBuckets() // Each bucket that is missing is named below.
	add := func(name string, game item) {
		games = append(games, GameCopy{name, func() (Change, error) { return r.anew().readGame(game) }})
	}
	named, listed := r.listGames(top)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		add(name, named[name])
	}
	if r.soundMetas == 1 {
		incomplete = append(incomplete, "header")
	}
	if !listed {
		incomplete = append(incomplete, string(gamesBucket))
	}
	err = s.db.Update(func(tx *bolt.Tx) error {
		for _, name := range [][]byte{filesBucket, notesBucket, inboxBucket, outboxBucket} {
			whole, err := r.copyBucket(tx, name, top[string(name)])
			if err != nil {
				return err
			}
			if !whole {
				incomplete = append(incomplete, string(name))
			}
		}
		if listed && !slices.Contains(incomplete, string(filesBucket)) {
			return nil
		}
		var err error
		r.search(func(game item) { add("", game) }, func(it item) { err = cmp.Or(err, putIfFile(tx.Bucket(filesBucket), it)) })
		return err
	})
	return games, incomplete, err
}

// listGames returns the games that the file lists or its indexes name, and whether the list is whole.
func (r *pageReader) listGames(top map[string]item) (listed map[string]item, whole bool) {
	listed, err := r.anew().children(top[string(gamesBucket)])
	whole = err == nil
	for _, index := range [][]byte{membersBucket, ticketsBucket} {
		_ = r.anew().each(top[string(index)], func(it item) error { // The indexes are made anew.
			if _, known := listed[string(it.value)]; !known && !whole {
				listed[string(it.value)] = item{key: it.value}
			}
			return nil
		})
	}
	return listed, whole
}

func (r *pageReader) readGame(game item) (Change, error) {
	c := Change{Papers: map[string][]byte{}}
	if !game.isBucket {
		return c, damaged("its page is lost")
	}
	err := r.eachOfGame(game, c.add)
	return c, err
}

// add adds one of a game's items to the change that would store the game. The entries' records must come first.
func (c *Change) add(bucket []byte, it item) error {
	switch {
	case bytes.Equal(bucket, seenBucket):
		c.Seen = append(c.Seen, string(it.key))
		return nil
	case bucket == nil && bytes.Equal(it.key, alarmKey):
		c.Alarm = time.Unix(int64(decodeUint(it.value)), 0)
		return nil
	}
	value, err := decompress(it.key, it.value)
	switch n := decodeUint(it.key); {
	case err != nil:
		return err
	case bucket == nil:
		c.Record = value
	case bytes.Equal(bucket, papersBucket):
		c.Papers[string(it.key)] = value
	case bytes.Equal(bucket, entriesBucket):
		c.Entries = append(c.Entries, Entry{Number: int(n), Record: value})
	case n >= uint64(len(c.Entries)):
		return damaged("entry %d is missing", n)
	case bytes.Equal(bucket, statesBucket):
		c.Entries[n].State = value
	default:
		c.Entries[n].Mail = value
	}
	return nil
}

// copyBucket copies the sound items of a bucket that belongs to no game. The error is the store's, not the file's.
func (r *pageReader) copyBucket(tx *bolt.Tx, name []byte, from item) (whole bool, err error) {
	sound := func(it item) (err error) {
		switch {
		case bytes.Equal(name, inboxBucket):
			return r.anew().each(it, func(item) error { return nil })
		case bytes.Equal(name, outboxBucket):
			_, err = decodeMail(it.key, it.value)
		default:
			_, err = decompress(it.key, it.value)
		}
		return err
	}
	whole = r.anew().each(from, sound) == nil
	if bytes.Equal(name, outboxBucket) || whole && !bytes.Equal(name, filesBucket) {
		err = tx.DeleteBucket(name)
	}
	to, createErr := tx.CreateBucketIfNotExists(name)
	err = cmp.Or(err, createErr)
	_ = r.anew().each(from, func(it item) error { // The damage is known already.
		if err == nil && sound(it) == nil {
			err = r.anew().put(to, it)
		}
		return nil
	})
	if last, _ := to.Cursor().Last(); err == nil && bytes.Equal(name, outboxBucket) {
		err = to.SetSequence(decodeUint(last))
	}
	return whole, err
}

// put copies an item, and all that lies below it.
func (r *pageReader) put(to *bolt.Bucket, it item) error {
	if !it.isBucket {
		return to.Put(it.key, it.value)
	}
	inner, err := to.CreateBucketIfNotExists(it.key)
	if err != nil {
		return err
	}
	return errors.Join(inner.SetSequence(it.sequence()), r.each(it, func(it item) error { return r.put(inner, it) }))
}

// search looks at every page, whether or not anything leads to it. It visits each page that begins a game, and every item.
func (r *pageReader) search(visitGame, visit func(item)) {
	for n := range uint64(r.size / r.pageSize) {
		page, _ := r.anew().page(n) // Most pages are no beginning of anything.
		items, _ := itemsOf(page)
		if len(items) > 0 && (bytes.Equal(items[0].key, alarmKey) || bytes.Equal(items[0].key, entriesBucket)) {
			visitGame(item{value: native.AppendUint64(native.AppendUint64(nil, n), 0), isBucket: true})
		}
		for _, it := range items {
			visit(it)
		}
	}
}

// putIfFile stores an item that is a sound scenario file, unless the bucket has it.
func putIfFile(files *bolt.Bucket, it item) error {
	if len(it.key) != 2*sha256.Size || files.Get(it.key) != nil || soundValue(it) == nil {
		return nil
	}
	return files.Put(it.key, it.value)
}
