package store

import (
	"fmt"

	bolt "go.etcd.io/bbolt"
)

var formatKey = []byte("format")

// checkedFormat is the format whose buckets check.go and salvage.go know.
const checkedFormat = 1

// migrations[n] takes a database from format n to format n+1. An empty file
// has format 0. Never change a step that has been released: add one.
var migrations = []func(*bolt.Tx) error{
	func(tx *bolt.Tx) error {
		for _, name := range [][]byte{metaBucket, gamesBucket, ticketsBucket, membersBucket, filesBucket, alarmsBucket, notesBucket, inboxBucket, outboxBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return nil
	},
}

// migrate runs the missing steps in one transaction, so that a failure leaves
// the file as the older release wrote it.
func migrate(db *bolt.DB) error {
	var format uint64
	err := db.View(func(tx *bolt.Tx) error {
		if meta := tx.Bucket(metaBucket); meta != nil {
			format = decodeUint(meta.Get(formatKey))
		}
		return nil
	})
	latest := uint64(len(migrations))
	if err != nil || format == latest {
		return err
	}
	if format > latest {
		return fmt.Errorf("it has format %d and this release reads up to %d; install a newer Adjutant", format, latest)
	}
	return db.Update(func(tx *bolt.Tx) error {
		for _, step := range migrations[format:] {
			if err := step(tx); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(formatKey, encodeUint(latest))
	})
}
