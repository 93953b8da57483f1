package report

import "adjutant/rules"

// briefing opens a game's first mail.
func (w writer) briefing() {
	if !w.Opening {
		return
	}
	if w.TestGame {
		w.add(styleAlert, "This is a test game.", "Its host chose the seed, so anyone who knows it can foresee the dice.")
	}
	w.section(styleHeading, "Briefing", func() {
		for _, paragraph := range w.view.Scenario.Briefing {
			w.add(stylePara, "", paragraph)
		}
	})
}

// introduction tells the reader of a first mail how to play his part.
func (w writer) introduction() {
	switch {
	case !w.Opening:
	case w.side != "":
		w.howToPlay()
	case w.Seat == rules.Referee:
		w.heading("Your part")
		w.para(`The game runs by itself, and you see all of it. To overrule it, reply to your latest mail with a command, ` +
			`and give the players your reason after "because". "help" lists every command. The usual ones:`)
		w.fixed(keepAlways, "set UNIT at PLACE because REASON", "set UNIT strength N", "rollback ENTRY", "pause | resume", "resend SEAT")
	default:
		w.heading("Your part")
		w.para("You will get a report after each exchange, with only what both sides know. You need never reply.")
	}
}

func (w writer) howToPlay() {
	w.heading("How to play")
	w.para("When a mail asks for your orders, reply with your whole turn, in plain English or with one piece to a line. " +
		"If a line is not understood, nothing runs and you are asked. Names stand on the counters and in the roster below. Capitals do not matter, " +
		"and you can leave the quoted report in.")
	if w.Pad {
		w.para("You need not type: the attached order pad lets you tap out your orders on the map.")
	}
	w.verbs()
	w.para(`If a line is wrong, nothing runs: you are told why, and the good lines are kept. ` +
		`Add a line "check" to see your orders as understood, with the odds, and then reply "go".`)
	w.para(`The enemy's turn may bring you a question, which lists its answers. At any time you can send "status", "map", ` +
		`"help", "rule" and a rule's id, or "say" and a few words for your opponent.`)
}

// verbs teaches the few order words that are enough to play, and names the rest.
// A game lists its main ones first.
func (w writer) verbs() {
	taught := map[string]int{} // by subject
	var others []string
	for _, v := range w.view.Verbs {
		room := 0 // how many verbs with this subject may be taught
		switch {
		case v.Answer: // A question lists its own answers.
			continue
		case v.Subject == "order": // It only qualifies another order.
		case v.Subject == "" && v.Takes != "" && v.Takes != "words": // It has a line to itself and names a piece, and is seldom needed.
		case v.Subject == "": // It is an order to nobody, such as pass.
			room = 2
		case v.Relays:
			room = 1
		case v.Subject == "unit":
			room = 3
		case v.Takes == "goal":
			room = 2
		}
		if taught[v.Subject] < room {
			taught[v.Subject]++
			w.add(styleItem, v.Form, "").note(sentence(v.Help))
		} else {
			others = append(others, v.Word)
		}
	}
	if others != nil {
		w.para(`Send "help" to learn the other order words: %s.`, list(others, "and"))
	}
}

func (w writer) options() {
	if !w.Opening {
		return
	}
	w.section(styleHeading, "Options", func() {
		for _, o := range w.view.Scenario.Options {
			state := " is off."
			if o.On {
				state = " is on."
			}
			w.add(styleItem, o.Name+state, "").note(sentence(o.Help))
		}
	})
}
