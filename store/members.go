package store

import (
	"bytes"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"adjutant/mailer/mailaddr"
)

// GamesOf returns up to limit of the games that an address has joined, in any of its spellings, the most recently joined first.
func (s *Store) GamesOf(address string, limit int) (names []string, err error) {
	return s.gamesOf(address, limit, func(member string) bool { return mailaddr.Same(member, address) })
}

// GamesOfMailbox is GamesOf for the address with any "+tag", or none.
func (s *Store) GamesOfMailbox(address string, limit int) (names []string, err error) {
	mailbox := mailaddr.Untagged(address)
	return s.gamesOf(address, limit, func(member string) bool { return mailaddr.Same(mailaddr.Untagged(member), mailbox) })
}

func (s *Store) gamesOf(address string, limit int, same func(member string) bool) (names []string, err error) {
	joined := map[uint64]string{} // by sequence
	err = s.db.View(func(tx *bolt.Tx) error {
		c := tx.Bucket(membersBucket).Cursor()
		for _, spelling := range spellings(c, address, same) {
			prefix := memberPrefix(spelling)
			c.Seek([]byte(spelling + "\x01"))
			key, game := c.Prev()
			for n := 0; bytes.HasPrefix(key, prefix) && n < limit; n++ {
				joined[decodeUint(key[len(prefix):])] = string(game)
				key, game = c.Prev()
			}
		}
		return nil
	})
	for _, n := range slices.Backward(slices.Sorted(maps.Keys(joined))) {
		names = append(names, joined[n])
	}
	return names[:min(limit, len(names))], err
}

// spellings returns those under which an address is in the members' bucket. They all begin with the same letter.
func spellings(c *bolt.Cursor, address string, same func(member string) bool) (found []string) {
	initial := []byte(address[:min(1, len(address))])
	for key, _ := c.Seek(initial); key != nil && bytes.HasPrefix(key, initial); {
		member, _, _ := bytes.Cut(key, []byte{0})
		if same(string(member)) {
			found = append(found, string(member))
		}
		key, _ = c.Seek([]byte(string(member) + "\x01"))
	}
	return found
}
