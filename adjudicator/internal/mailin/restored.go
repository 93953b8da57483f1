package mailin

import (
	"fmt"

	"adjutant/adjudicator/internal/play"
)

// Listing is the line that names the mail in a list of those that are newer than a backup.
func (in *Mail) Listing() string {
	return fmt.Sprintf("%s  %s", in.received.UTC().Format("2 Jan 2006 15:04:05 UTC"), in.sender())
}

// newerThanBackup reports whether the mail came after the backup from which its game was restored. Such a mail is
// listed for the referee and never obeyed, even if it is fetched again later, as from a mailbox that has been rebuilt.
func (d *delivery) newerThanBackup(c claim) (bool, error) {
	in, restored := d.in, d.tx.Match.Restored
	keys := []string{in.identity("newer", in.From, in.AllText)}
	// A game that is archived before its people have been told is never told, and answers every mail in its own way.
	if _, restoring := d.receiver.Games.Restoring(); !restoring || restored == nil || restored.Told || d.tx.Archived != nil {
		return d.receiver.Games.Store.Seen(d.tx.Change.Game, keys...)
	}
	if c.seat != nil { // The backup may know of the mail, and only not that it is done.
		keys = append(keys, in.identity("whole", string(c.seat.Name), in.From, in.AllText))
	}
	repeat, err := d.remember(keys...)
	if !repeat {
		restored.Newer = play.AddListing(restored.Newer, in.Listing())
	}
	return true, err
}
