package mailout

import (
	"regexp"

	"adjutant/adjudicator/internal/table"
)

// microsoftServer matches the IMAP servers of Microsoft, whose mailboxes hand out mail that they have rewritten.
var microsoftServer = regexp.MustCompile(`(?i)(^|\.)(office365\.(com|us)|office\.com|outlook\.com)\.?:\d+$`)

// SigningWarnings says why a way of signing may not work with this mailbox. Usually there is nothing to say.
func (r *Renderer) SigningWarnings(signing string) []string {
	if signing != table.ByDKIM || !microsoftServer.MatchString(r.IMAPServer) {
		return nil
	}
	return []string{"This game asks for DKIM signatures, but Adjutant's mailbox is at Microsoft, which often changes a mail so that " +
		"its signature fails. The host can use a mailbox elsewhere, or the referee can register an OpenPGP key for each seat."}
}
