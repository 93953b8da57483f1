package store

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

// Whole returns everything that is stored with a game, at one revision: its Record, Entries, Papers and Seen keys.
func (s *Store) Whole(name string) (Change, error) {
	c := Change{Game: name, Papers: map[string][]byte{}}
	err := s.inGame(name, func(game *bolt.Bucket) (err error) {
		c.Revision = game.Sequence()
		c.Record, err = valueAt(game, recordKey)
		return errors.Join(err,
			game.Bucket(entriesBucket).ForEach(func(key, _ []byte) error {
				e, err := readEntry(game, key)
				c.Entries = append(c.Entries, e)
				return err
			}),
			game.Bucket(papersBucket).ForEach(func(key, value []byte) (err error) {
				c.Papers[string(key)], err = decompress(key, value)
				return err
			}),
			game.Bucket(seenBucket).ForEach(func(key, _ []byte) error {
				c.Seen = append(c.Seen, string(key))
				return nil
			}))
	})
	return c, err
}

func readEntry(game *bolt.Bucket, key []byte) (e Entry, err error) {
	e.Number = int(decodeUint(key))
	if e.Record, err = valueAt(game.Bucket(entriesBucket), key); err != nil {
		return e, err
	}
	if e.State, err = valueAt(game.Bucket(statesBucket), key); err != nil {
		return e, err
	}
	if mail := game.Bucket(mailsBucket).Get(key); mail != nil {
		e.Mail, err = decompress(key, mail)
	}
	return e, err
}

// clearJournal empties a game's journal, whose next entry is then number 0.
func clearJournal(game *bolt.Bucket) error {
	for _, name := range [][]byte{entriesBucket, statesBucket, mailsBucket} {
		if err := game.DeleteBucket(name); err != nil {
			return err
		}
		if _, err := game.CreateBucket(name); err != nil {
			return err
		}
	}
	return nil
}
