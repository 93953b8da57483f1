package store

import (
	"bytes"

	bolt "go.etcd.io/bbolt"
)

// The inbox bucket has a bucket for each mailbox. That bucket's sequence is the low-water UID, up to which all mail is
// done. Its keys are the higher UIDs. Each value is how many times work on that mail has begun, or finished if it is
// done.
const finished = 1 << 32

// A Mark identifies an incoming mail, so that a change can record it as done.
type Mark struct {
	// Mailbox names a series of UIDs: an account, a folder and its UIDVALIDITY.
	Mailbox string
	UID     uint32
	// Low is the new low-water UID: once this mail is done, so is every mail up to Low.
	Low uint32
}

// LowWater returns the UID up to which all of a mailbox is done.
func (s *Store) LowWater(mailbox string) (uid uint32, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		if box := tx.Bucket(inboxBucket).Bucket([]byte(mailbox)); box != nil {
			uid = uint32(box.Sequence())
		}
		return nil
	})
	return uid, err
}

// Begin records that work on a mail is starting, and returns how many times it had started before. If the mail is
// already done, Begin records nothing and reports that.
func (s *Store) Begin(mailbox string, uid uint32) (before int, done bool, err error) {
	err = s.db.Update(func(tx *bolt.Tx) error {
		box, err := tx.Bucket(inboxBucket).CreateBucketIfNotExists([]byte(mailbox))
		if err != nil {
			return err
		}
		key := encodeUint(uint64(uid))
		begun := decodeUint(box.Get(key))
		if done = uint64(uid) <= box.Sequence() || begun == finished; done {
			return nil
		}
		before = int(begun)
		return box.Put(key, encodeUint(begun+1))
	})
	return before, done, err
}

// Postpone takes back the last Begin of a mail that is to wait.
func (s *Store) Postpone(mailbox string, uid uint32) error {
	return s.db.Update(func(tx *bolt.Tx) error {
		box, err := tx.Bucket(inboxBucket).CreateBucketIfNotExists([]byte(mailbox))
		if err != nil {
			return err
		}
		key := encodeUint(uint64(uid))
		if begun := decodeUint(box.Get(key)); begun > 0 && begun != finished {
			return box.Put(key, encodeUint(begun-1))
		}
		return nil
	})
}

func markDone(tx *bolt.Tx, m Mark) error {
	box, err := tx.Bucket(inboxBucket).CreateBucketIfNotExists([]byte(m.Mailbox))
	if err != nil {
		return err
	}
	if err := box.Put(encodeUint(uint64(m.UID)), encodeUint(finished)); err != nil {
		return err
	}
	low := max(box.Sequence(), uint64(m.Low))
	c := box.Cursor()
	for key, _ := c.First(); key != nil && bytes.Compare(key, encodeUint(low)) <= 0; key, _ = c.First() {
		if err := c.Delete(); err != nil {
			return err
		}
	}
	return box.SetSequence(low)
}
