// Package report writes every mail that Adjutant sends: its subject, its plain
// text and its HTML. It works from a view, so it knows no rule system, and can
// tell no secret that the view does not hold.
package report

import (
	"time"

	"adjutant/rules"
)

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

// Mail is all that goes into one mail. Only Kind is required: a notice may have
// no game, seat, ticket or view.
type Mail struct {
	Kind   Kind
	Game   string
	Seat   rules.Viewer // who reads it
	Ticket string
	// Subject, if set, is used as it stands. Without it, mails with the same
	// Game, Prompt, View.Turn and Ticket still share a subject.
	Subject string

	// View is the game as Seat knows it, with the events to be told. For a
	// check, those events are Verdict.Preview.
	View *rules.View
	// Position adds the score and the roster to a notice, as for "status".
	// Turns, questions, results and the final mail always have them.
	Position bool
	// Prompt is what the reader owes, if anything. Take it from View.Prompts,
	// which have examples.
	Prompt   *rules.Prompt
	Deadline time.Time      // for whoever owes an answer; zero if there is none
	Zone     *time.Location // the reader's; UTC if nil
	Paused   bool

	Notices []Notice
	// Verdict is the dry run behind a check or a refusal. On other mails only
	// its lines that were not read are shown.
	Verdict  *rules.Verdict
	Draft    []string // the lines that are kept for the reader's next reply
	Pictures []Picture
	Pad      bool // an order pad is attached

	// Partly marks a refusal of a mail whose other commands have been carried out.
	Partly bool
	// Opening adds the briefing, the options, a lesson, how to sign, and SeedHash.
	Opening  bool
	Newcomer bool   // the reader comes to a game that has begun
	Signing  string // "ticket", "dkim" or "pgp": what this seat must do
	SeedHash string // the SHA-256 of the seed, in hex
	TestGame bool   // the host chose the seed
	Seed     string // revealed by the final mail

	Entry int    // the number of the journal's last entry
	Head  string // and its hash
}

// Notice is something to be said that is not in the view. Notices stand near
// the top, in the order given, and any of their fields may be empty.
type Notice struct {
	Title string   // a few words; the first notice's is the subject of a mail with no prompt
	Text  string   // the program's own words; each line is a paragraph
	Quote string   // a person's words: an opponent's message, a referee's reason
	Lines []string // set apart in fixed width: commands, examples, a table
	Alert bool     // something went wrong
}

// Picture is an image that travels with the mail.
type Picture struct {
	CID           string // the HTML shows it as "cid:" + CID
	Caption       string
	Width, Height int // in pixels
}

// Subject returns the subject that Render gives the mail.
func Subject(m Mail) string { return m.subject() }

// Render writes the mail.
func Render(m Mail) (subject, text, html string) {
	text, html = m.document().set()
	return m.subject(), text, html
}
