package play

import (
	"fmt"
	"slices"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// mostNewer is how many of the mails that are newer than a backup are listed for one game.
const mostNewer = 200

// A Restoration marks a game that has come back from a backup, until the referee resumes it.
// Its players may have seen dice and tickets that the backup does not know of.
type Restoration struct {
	Taken time.Time `json:"taken"`
	// Told is set once the mailbox has been read. Mail that is read before then is listed in Newer, and not obeyed.
	Told  bool     `json:"told,omitempty"`
	Newer []string `json:"newer,omitempty"`
}

// PauseRestored pauses a game that has come back from a backup taken at that time.
func (m *Match) PauseRestored(taken time.Time) (Effects, error) {
	if m.Over() || m.Restored != nil && m.Restored.Taken.Equal(taken) {
		return m.finish()
	}
	m.Restored, m.Paused = &Restoration{Taken: taken}, true
	if _, err := m.enter(journal.Public{Kind: journal.Pause}, journal.Private{Reason: "The game was restored from a backup."}); err != nil {
		return Effects{}, err
	}
	return m.finish()
}

// ListNewer notes a mail that came after the backup, and reports whether this is one. Such a mail is not obeyed.
func (r *Restoration) ListNewer(received time.Time, from string) bool {
	if r == nil || r.Told {
		return false
	}
	line := fmt.Sprintf("%s  %s", received.UTC().Format("2 Jan 2006 15:04:05 UTC"), from)
	if len(r.Newer) < mostNewer && !slices.Contains(r.Newer, line) {
		r.Newer = append(r.Newer, line)
	}
	return true
}

// AnnounceRestored tells the people of a restored game, once all the newer mails have been listed.
func (m *Match) AnnounceRestored() (Effects, error) {
	if m.Restored != nil && !m.Restored.Told {
		m.Restored.Told = true
		for _, st := range m.People() {
			m.messageTo(st).tell(m.Restored.notice(st))
		}
	}
	return m.finish()
}

func (r *Restoration) notice(reader *table.Seat) notice.Notice {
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

// reopenRestored gives a restored game that is being resumed new tickets and a new seed,
// and returns the seed's commitment for the entry. For any other game it does nothing.
func reopenRestored(m *Match) (commitment string) {
	if m.Restored == nil {
		return ""
	}
	m.Restored, m.rewound = nil, true
	commitment = m.Tip.Reseed("")
	for _, st := range m.People() {
		m.carried[st.Name] = carriedDraft{prompt: st.Prompt, draft: st.Draft}
		m.messageTo(st).tell(notice.Notice{
			Title: "New dice", Lines: []string{commitment},
			Text: "Dice that fell after the backup may be known, so the game has a new seed, and earlier tickets are void. The seed's SHA-256 is:",
		})
	}
	return commitment
}
