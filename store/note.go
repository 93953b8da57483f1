package store

import bolt "go.etcd.io/bbolt"

// Note returns the value that [Change.Notes] stored under that key. Notes belong to no game.
func (s *Store) Note(key string) (note []byte, err error) { return s.get(notesBucket, key) }

func putNotes(bucket *bolt.Bucket, notes map[string][]byte) (err error) {
	for key, note := range notes {
		if note == nil {
			err = bucket.Delete([]byte(key))
		} else {
			err = bucket.Put([]byte(key), compress([]byte(key), note))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
