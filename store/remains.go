package store

import (
	"bytes"
	"os"
)

// Remains are what a database file, however damaged, still says of its games and their people.
type Remains struct {
	// Records has each game that the file lists or its indexes name. The record is nil if it cannot be read.
	Records map[string][]byte
	// Listed is true if the list of games is whole.
	Listed bool
	// Earlier are the records on any page, even one that an earlier commit has left. They are looked for only if one is missing.
	Earlier [][]byte
	// Members has, by game, the addresses that have ever joined it.
	Members map[string][]string
	Notes   map[string][]byte
}

// ReadRemains reads a file that nobody is writing, and passes over all damage. A file that cannot be opened has no remains.
func ReadRemains(path string) Remains {
	left := Remains{Records: map[string][]byte{}, Members: map[string][]string{}, Notes: map[string][]byte{}}
	f, err := os.Open(path)
	if err != nil {
		return left
	}
	defer f.Close()
	r, err := newPageReader(f)
	if err != nil {
		return left
	}
	top, _ := r.topBuckets()
	_ = r.anew().each(top[string(notesBucket)], func(it item) error {
		left.Notes[string(it.key)] = soundValue(it)
		return nil
	})
	_ = r.anew().each(top[string(membersBucket)], func(it item) error {
		address, _, _ := bytes.Cut(it.key, []byte{0})
		left.Members[string(it.value)] = append(left.Members[string(it.value)], string(address))
		return nil
	})
	games, listed := r.listGames(top)
	left.Listed = listed
	for name, game := range games {
		parts, _ := r.anew().children(game)
		left.Records[name] = soundValue(parts[string(recordKey)])
		listed = listed && left.Records[name] != nil
	}
	if !listed {
		r.search(func(item) {}, func(it item) {
			if bytes.Equal(it.key, recordKey) {
				left.Earlier = append(left.Earlier, soundValue(it))
			}
		})
	}
	return left
}

// soundValue returns an item's value, or nil if it is damaged.
func soundValue(it item) []byte {
	if value, err := decompress(it.key, it.value); err == nil {
		return value
	}
	return nil
}
