package store

import (
	"bytes"
	"time"

	bolt "go.etcd.io/bbolt"
)

// alarmKey is the key, in a game's bucket, under which the game's key in alarmsBucket is stored.
var alarmKey = []byte("alarm")

// An Alarm is the time at which a game next needs attention, even if no mail arrives.
type Alarm struct {
	Game string
	At   time.Time
}

// Alarms returns the earliest alarms, soonest first. It reads only an index, and loads no game.
func (s *Store) Alarms(limit int) (alarms []Alarm, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		c := tx.Bucket(alarmsBucket).Cursor()
		for key, game := c.First(); key != nil && len(alarms) < limit; key, game = c.Next() {
			alarms = append(alarms, Alarm{string(game), time.Unix(int64(decodeUint(key)), 0).UTC()})
		}
		return nil
	})
	return alarms, err
}

// setAlarm replaces the game's alarm. The time is rounded up to a whole second, so that an alarm is never early.
func (c Change) setAlarm(game, index *bolt.Bucket) error {
	var key []byte
	if !c.Alarm.IsZero() {
		key = append(encodeUint(uint64(max(0, c.Alarm.Add(time.Second-1).Unix()))), c.Game...)
	}
	old := game.Get(alarmKey)
	if bytes.Equal(old, key) {
		return nil
	}
	if old != nil {
		if err := index.Delete(old); err != nil {
			return err
		}
	}
	if key == nil {
		return game.Delete(alarmKey)
	}
	if err := index.Put(key, []byte(c.Game)); err != nil {
		return err
	}
	return game.Put(alarmKey, key)
}
