package store

import (
	"bytes"
	"encoding/json"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// A Mail waits in the outbox until a server has taken it.
type Mail struct {
	// Place is its place in the queue, which the store assigns.
	Place uint64 `json:"-"`
	Game  string `json:"game"`
	To    string `json:"to"`
	Raw   []byte `json:"-"`
	// Starts is the ticket, if any, whose clock starts when this mail is sent.
	Starts string `json:"starts,omitempty"`
}

// enqueue stores each mail as its envelope on one line, and then its bytes.
func enqueue(tx *bolt.Tx, mails []Mail) error {
	outbox := tx.Bucket(outboxBucket)
	for _, m := range mails {
		envelope, err := json.Marshal(m)
		if err != nil {
			return err
		}
		place, err := outbox.NextSequence()
		if err != nil {
			return err
		}
		if err := outbox.Put(encodeUint(place), append(append(envelope, '\n'), m.Raw...)); err != nil {
			return err
		}
	}
	return nil
}

// NextMail returns the oldest waiting mail whose Place is greater than after, or [ErrNotFound].
func (s *Store) NextMail(after uint64) (m Mail, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		key, value := tx.Bucket(outboxBucket).Cursor().Seek(encodeUint(after + 1))
		if key == nil {
			return ErrNotFound
		}
		envelope, raw, _ := bytes.Cut(value, []byte{'\n'})
		if err := json.Unmarshal(envelope, &m); err != nil {
			return fmt.Errorf("the database is damaged: %w", err)
		}
		m.Place, m.Raw = decodeUint(key), bytes.Clone(raw)
		return nil
	})
	return m, err
}

// Dequeue takes a mail out of the outbox.
func (s *Store) Dequeue(place uint64) error {
	return s.db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket(outboxBucket).Delete(encodeUint(place))
	})
}

// Waiting returns the number of mails in the outbox.
func (s *Store) Waiting() (n int, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		n = tx.Bucket(outboxBucket).Stats().KeyN
		return nil
	})
	return n, err
}
