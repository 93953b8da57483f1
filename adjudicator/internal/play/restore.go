package play

import (
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// mostNewer is how many of the mails that are newer than a backup are put in one list.
const mostNewer = 200

// AddListing adds a line to a list of mails that are newer than a backup.
func AddListing(list []string, line string) []string {
	switch {
	case len(list) < mostNewer:
		return append(list, line)
	case len(list) == mostNewer:
		return append(list, "and more")
	}
	return list
}

// A Restoration marks a game that has come back from a backup, until the referee resumes it.
// Its players may have seen dice and tickets that the backup does not know of.
type Restoration struct {
	Taken time.Time `json:"taken"`
	// Told is set once the mailbox has been read. Mail that is read before then is listed in Newer, and not obeyed.
	Told  bool     `json:"told,omitempty"`
	Newer []string `json:"newer,omitempty"`
	// Ended is set if the game was over. It then needs no resuming, because a rollback gives it new dice anyway.
	Ended bool `json:"ended,omitempty"`
	// Salvaged is set if only this game has gone back in time. Newer then lacks the mails that had been handled.
	Salvaged bool `json:"salvaged,omitempty"`
	// Reopened is set if the game was over, and the database that was replaced had it at another entry.
	Reopened bool `json:"reopened,omitempty"`
}

// PauseRestored marks a game that has come back from a backup taken at that time, and pauses it unless it is over.
func (m *Match) PauseRestored(taken time.Time) (Effects, error) {
	if m.Restored != nil && m.Restored.Taken.Equal(taken) {
		return m.finish()
	}
	m.Restored, m.WentBackTo = &Restoration{Taken: taken, Ended: m.Over()}, taken
	if m.Over() {
		return m.finish()
	}
	m.Paused = true
	if _, err := m.enter(journal.Public{Kind: journal.Pause}, journal.Private{Reason: "The game was restored from a backup."}); err != nil {
		return Effects{}, err
	}
	return m.finish()
}

// AnnounceRestored tells the people of a restored game, once all the newer mails have been listed.
// Nobody is told of a game that was over, unless it has had mail or been reopened since.
func (m *Match) AnnounceRestored() (Effects, error) {
	r := m.Restored
	if r == nil || r.Told {
		return m.finish()
	}
	if r.Told = true; !r.Ended || r.Newer != nil || r.Salvaged || r.Reopened {
		for _, st := range m.People() {
			m.messageTo(st).tell(r.notice(st))
		}
	}
	return m.finish()
}

func (r *Restoration) notice(reader *table.Seat) notice.Notice {
	source, state := "a backup of ", "the game is paused until the referee resumes it."
	next := `Put the position right if need be; then "resume" issues new tickets and a new seed.`
	if r.Salvaged {
		source = "a copy of "
	}
	if r.Ended {
		state, next = "the game is over, as it was then.", "Give again any command that should stand."
	}
	n := notice.Notice{
		Title: "Restored from a backup",
		Text:  "The host has restored this game from " + source + reader.When(r.Taken) + ". Whatever happened after that is undone, and " + state,
	}
	if reader.Token != "" {
		n.Text += "\n" + `The link to your page is as it was then. If you have replaced it since, send "page reset" again.`
	}
	switch {
	case !reader.Referees():
		return n
	case r.Salvaged:
		n.Text += "\nThe database was damaged. Mails that are newer than the copy lie in the mailbox, and only those that had not been read are listed. "
	case r.Newer == nil:
		n.Text += "\nNo mail for it has come since. "
	default:
		n.Text += "\nThese mails are newer than the backup. They lie in the mailbox, and none has been carried out. "
	}
	n.Text, n.Lines = n.Text+next, r.Newer
	return n
}

// lateMail is how long after a game's end its last mails might still have been waiting to be sent.
const lateMail = 30 * 24 * time.Hour

// AnnounceLostMail tells the people of a game that mail to them may have been destroyed before it was sent.
// The notice carries each seat's ticket and prompt, so nobody waits for a report that will never come.
func (m *Match) AnnounceLostMail() (Effects, error) {
	last, err := m.Journal.Entry(m.Tip.Last())
	if err != nil {
		return Effects{}, err
	}
	if m.Over() && m.Now.Sub(last.Time) > lateMail {
		return m.finish()
	}
	for _, st := range m.People() {
		text := `The host's disk was damaged. This game is whole, but a mail that was waiting to go to you may be lost. ` +
			`Reply "status" for the position, or "report turn" and a number for what happened.`
		if !m.WentBackTo.IsZero() {
			text += "\nIn case you missed the news: the game has been restored as it stood on " + st.When(m.WentBackTo) + ", which undid whatever had happened since."
		}
		m.messageTo(st).tell(notice.Notice{Title: "A mail may be lost", Text: text})
	}
	return m.finish()
}

// AnnounceUnarchived tells the people of a game that had been restored to an earlier turn that its end is back.
func (m *Match) AnnounceUnarchived() (Effects, error) {
	for _, st := range m.People() {
		m.messageTo(st).tell(notice.Notice{
			Title: "Brought back from its archive",
			Text:  "The host has put the finished game in the place of the one that came from a backup. " + m.Game.Outcome().Text,
		})
	}
	return m.finish()
}

// reopenRestored gives a restored game that is being resumed new tickets and a new seed,
// and returns the seed's commitment for the entry. For any other game it does nothing.
func reopenRestored(m *Match) (commitment string) {
	if m.Restored == nil || m.Restored.Ended {
		return ""
	}
	taken := m.Restored.Taken
	m.Restored, m.rewound = nil, true
	commitment = m.Tip.Reseed("")
	for _, st := range m.People() {
		m.carried[st.Name] = carriedDraft{prompt: st.Prompt, draft: st.Draft}
		m.messageTo(st).tell(notice.Notice{
			Title: "New dice", Lines: []string{commitment},
			// This may be the first that he hears of it: the notice may have bounced, or the referee not have waited for it.
			Text: "This game was restored as it stood on " + st.When(taken) + ", and whatever happened after that is undone. " +
				"Dice that fell since may be known, so the game has a new seed, and earlier tickets are void. The seed's SHA-256 is:",
		})
	}
	return commitment
}
