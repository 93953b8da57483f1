package outbox

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"adjutant/store"
)

const (
	// sentNote lists the latest mails that the server has taken but that could not be taken out of the outbox.
	// That needs far more room on the disk than this note does.
	sentNote = "sent"
	sentKept = 64
)

// fingerprint names a mail in the note. Its place would not do, since a salvaged database may use a place again.
func fingerprint(m store.Mail) string {
	return fmt.Sprintf("%d/%x", m.Place, crc32.ChecksumIEEE(m.Raw))
}

func (w *Worker) sentAlready() ([]string, error) {
	note, err := w.Store.Note(sentNote)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return strings.Fields(string(note)), err
}

// noteSent adds to the note. With nothing to add it still writes it, and so proves that a mail could be recorded.
func (w *Worker) noteSent(more ...string) error {
	sent, err := w.sentAlready()
	if err != nil {
		return err
	}
	sent = slices.Concat(sent[max(0, len(sent)+len(more)-sentKept):], more)
	note := map[string][]byte{sentNote: []byte(strings.Join(sent, " "))}
	return w.Write("record", func() error { return w.Store.Commit(store.Change{Notes: note}) })
}

// attemptAt returns what is known of a mail, in this run or an earlier one.
func (w *Worker) attemptAt(m store.Mail) (*attempt, error) {
	if w.tried[m.Place] == nil {
		sent, err := w.sentAlready()
		if err != nil {
			return nil, err
		}
		if w.tried == nil {
			w.tried = map[uint64]*attempt{}
		}
		noted := slices.Contains(sent, fingerprint(m))
		w.tried[m.Place] = &attempt{final: noted, noted: noted}
	}
	return w.tried[m.Place], nil
}
