// Package report writes every mail that Adjutant sends: its subject, its plain
// text and its HTML. It works from a view, so it knows no rule system, and can
// tell no secret that the view does not hold.
//
// A writer turns a Mail into a document, which is a list of blocks, and the
// document is then rendered once as text and once as HTML. layout.go lists a
// mail's sections in order, and each section is a method of writer.
// Events are put into words by a teller and written out by a chronicle, which need no mail.
package report

import (
	"time"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// Mail is all that goes into one mail. Only Kind is required: a notice may have
// no game, seat, ticket or view.
type Mail struct {
	Kind   notice.Kind
	Game   string
	Seat   rules.Viewer // who reads it
	Ticket string
	Page   string // the link to the seat's page, if it has one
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

	Notices []notice.Notice
	// Verdict is the dry run behind a check or a refusal. On other mails only
	// how its lines were read is shown.
	Verdict  *rules.Verdict
	Draft    []string // the lines that are kept for the reader's next reply
	Pictures []Picture
	Past     []Past // the earlier turns that were asked for
	Brief    bool   // the reader wants his reports short
	Pad      bool   // an order pad is attached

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
	text, html = m.document().render()
	return m.subject(), text, html
}
