package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/store"
)

// A backup is born with backupNote. That gives way to restoredNote once its
// games are paused, and that goes once their people have been told.
const (
	backupNote   = "backup"
	restoredNote = "restored"
)

// mostNewer is how many of a game's newer mails are listed.
const mostNewer = 200

// A restoration is the state of a game that has come back from a backup, until
// it is resumed. Its players may have seen dice and tickets that it has forgotten.
type restoration struct {
	Taken time.Time `json:"taken"`
	// Told is set once the mailbox has been read. Mail until then is listed in Newer, and not obeyed.
	Told  bool     `json:"told,omitempty"`
	Newer []string `json:"newer,omitempty"`
}

// pauseRestored pauses the open games, if the database is a backup that has not been opened before.
func (d *desk) pauseRestored() error {
	return d.passNote(backupNote, restoredNote, func(s *sitting, taken time.Time) error {
		if s.over() || s.Restored != nil && s.Restored.Taken.Equal(taken) {
			return nil
		}
		s.Restored, s.Paused = &restoration{Taken: taken}, true
		_, err := s.enter(journal.Public{Kind: journal.Pause}, journal.Private{Reason: "The game was restored from a backup."})
		return err
	})
}

// announceRestored tells each restored game's people, now that its newer mails are known.
func (d *desk) announceRestored() error {
	return d.passNote(restoredNote, "", func(s *sitting, _ time.Time) error {
		if s.Restored == nil || s.Restored.Told {
			return nil
		}
		s.Restored.Told = true
		for _, st := range s.People() {
			s.letterTo(st).tell(s.Restored.notice(st))
		}
		return nil
	})
}

// passNote does some work on every game if a note is there, and then renames or removes the note.
func (d *desk) passNote(from, to string, work func(s *sitting, taken time.Time) error) error {
	note, err := d.store.Note(from)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	var taken time.Time
	games, listErr := d.store.Games()
	if err := cmp.Or(err, listErr, taken.UnmarshalText(note)); err != nil {
		return err
	}
	for _, game := range games {
		_, err := d.sit(game, func(s *sitting) error { return work(s, taken) })
		if errors.Is(err, errUnsaved) {
			return err
		} else if err != nil && !errors.Is(err, errArchived) {
			d.Log.Error("cannot open a restored game", "game", game, "error", err)
		}
	}
	notes := map[string][]byte{from: nil}
	if to != "" {
		notes[to] = note
		d.Log.Warn("restored from a backup; every open game is paused until its referee resumes it", "taken", taken)
	}
	return d.commit(store.Change{Notes: notes})
}

func (r *restoration) notice(reader *seat) notice.Notice {
	n := notice.Notice{
		Title: "Restored from a backup",
		Text: "The host has restored this game from a backup of " + reader.When(r.Taken) +
			". Whatever happened after that is undone, and the game is paused until the referee resumes it.",
	}
	switch {
	case !reader.Referees():
	case r.Newer == nil:
		n.Text += "\nNo mail for it has come since. \"resume\" issues new tickets and a new seed."
	default:
		n.Text += "\nThese mails are newer than the backup. They lie in the mailbox, and none has been carried out. " +
			`Put the position right if need be; then "resume" issues new tickets and a new seed.`
		n.Lines = r.Newer
	}
	return n
}

// listNewer notes a mail that came after the backup, and reports whether this is one.
func (s *sitting) listNewer() bool {
	if s.Restored == nil || s.Restored.Told {
		return false
	}
	line := fmt.Sprintf("%s  %s", s.in.received.UTC().Format("2 Jan 2006 15:04:05 UTC"), cmp.Or(s.in.From, "an unknown sender"))
	if len(s.Restored.Newer) < mostNewer && !slices.Contains(s.Restored.Newer, line) {
		s.Restored.Newer = append(s.Restored.Newer, line)
	}
	return true
}

// reopenRestored gives a restored game that is being resumed new tickets and a
// new seed, and returns the commitment for the entry. For any other it does nothing.
func (s *sitting) reopenRestored() (commitment string) {
	if s.Restored == nil {
		return ""
	}
	s.Restored, s.rewound = nil, true
	commitment = s.Tip.Reseed("")
	for _, st := range s.People() {
		s.carried[st.Name] = carry{prompt: st.Prompt, draft: st.Draft}
		s.letterTo(st).tell(notice.Notice{
			Title: "New dice", Lines: []string{commitment},
			Text: "Dice that fell after the backup may be known, so the game has a new seed, and earlier tickets are void. The seed's SHA-256 is:",
		})
	}
	return commitment
}
