package store

import (
	"bytes"
	"encoding/json"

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

// An envelope is all of a mail but its bytes. Sum is missing from a mail that an early release has queued.
type envelope struct {
	Mail
	Sum *uint32 `json:"sum,omitempty"`
}

func (m Mail) checksum() uint32 { return checksum([]byte(m.Game+" "+m.To+" "+m.Starts), m.Raw) }

func decodeMail(key, value []byte) (Mail, error) {
	var e envelope
	line, raw, _ := bytes.Cut(value, []byte{'\n'})
	err := json.Unmarshal(line, &e)
	if e.Place, e.Raw = decodeUint(key), bytes.Clone(raw); err != nil || e.Sum != nil && *e.Sum != e.checksum() {
		return Mail{}, damaged("a mail in the outbox does not match its checksum")
	}
	return e.Mail, nil
}

// enqueue stores each mail as its envelope on one line, and then its bytes.
func enqueue(tx *bolt.Tx, mails []Mail) error {
	outbox := tx.Bucket(outboxBucket)
	for _, m := range mails {
		line, err := json.Marshal(envelope{m, new(m.checksum())})
		if err != nil {
			return err
		}
		place, err := outbox.NextSequence()
		if err != nil {
			return err
		}
		if err := outbox.Put(encodeUint(place), append(append(line, '\n'), m.Raw...)); err != nil {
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
		m, err = decodeMail(key, value)
		return err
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

// LastPlace returns the Place of the mail that was queued last, whether or not it still waits.
func (s *Store) LastPlace() (place uint64, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		place = tx.Bucket(outboxBucket).Sequence()
		return nil
	})
	return place, err
}
