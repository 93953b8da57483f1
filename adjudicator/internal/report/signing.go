package report

import (
	"fmt"

	"adjutant/rules"
)

// signing tells a new seat what makes its mail count.
func (w writer) signing() {
	if !w.Opening || w.Ticket == "" || w.Seat == rules.Observer {
		return
	}
	w.heading("Signing")
	switch w.Signing {
	case "pgp":
		w.para("Your mail counts only when your OpenPGP key has signed both your orders and the ticket at the top of the mail " +
			"that you answer: as PGP/MIME, clear-signed, or in a signed attachment. Only signed text is read.")
	case "dkim":
		w.para("Reply from this address, through your provider's own server, and leave the subject alone. " +
			"Your mail counts when it carries the ticket and your provider's DKIM signature.")
	default:
		w.para("Reply from this address and leave the subject alone: the ticket in it is your signature. " +
			"Always answer the latest mail, and do not forward it.")
	}
}

// diceAndJournal gives what is needed to check the dice and the journal.
func (w writer) diceAndJournal() {
	if w.Seed != "" {
		w.heading("Check the dice")
		w.para(`Every die came from this seed, whose SHA-256 you were given before any was rolled. ` +
			`"adjutant verify" replays the journal against it.`)
		w.fixed(keepAlways, w.Seed)
	} else if w.SeedHash != "" && w.Opening {
		w.heading("Fair dice")
		w.para("Every die will come from one seed, which the last mail reveals so that you can check them all. " +
			"Keep this mail, for the seed's SHA-256:")
		w.fixed(keepAlways, w.SeedHash)
	}
	var says []string
	if w.Game != "" {
		says = append(says, "game "+w.Game)
	}
	if w.Head != "" {
		says = append(says, fmt.Sprintf("journal entry %d", w.Entry), "head "+w.Head)
	}
	if says != nil {
		w.add(styleFooter, "", "Adjutant, "+commas(says))
	}
}
