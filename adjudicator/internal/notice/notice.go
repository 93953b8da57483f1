// Package notice holds what Adjutant says to a person, as plain data. It lets a
// package say something without knowing whether a mail or a page will show it.
package notice

import "time"

// A Notice is something to be said that is not in the view of the game. A report
// shows its notices near the top, in the order given. Any field may be empty.
type Notice struct {
	Title string   // a few words; the first notice's is the subject of a mail with no prompt
	Text  string   // the program's own words; each line is a paragraph
	Quote string   // a person's words: an opponent's message, a referee's reason
	Lines []string // set apart in fixed width: commands, examples, a table
	Alert bool     // something went wrong
}

// Kind says what a mail is for. It is the value of the Adjutant-Kind header.
type Kind string

// The kinds of mail.
const (
	KindTurn     Kind = "turn"     // your orders, please
	KindQuestion Kind = "question" // a handshake
	KindResult   Kind = "result"   // what happened, with nothing to do
	KindCheck    Kind = "check"    // a dry run
	KindRefusal  Kind = "refusal"  // a mail that changed nothing
	KindNotice   Kind = "notice"   // anything else
	KindFinal    Kind = "final"    // the game is over
)

// When writes a time in a zone, in the form that every mail uses.
func When(t time.Time, in *time.Location) string {
	at := t.In(in)
	zone := at.Format("MST")
	if zone[0] == '+' || zone[0] == '-' { // Many zones have no abbreviation.
		zone = at.Format("UTC-07:00")
	}
	return at.Format("Mon 2 Jan, 15:04 ") + zone
}
