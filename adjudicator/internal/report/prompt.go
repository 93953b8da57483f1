package report

import "adjutant/rules"

// questions puts each choice with its answers, and then the prompt's notes.
func (w writer) questions() {
	if w.Prompt == nil {
		return
	}
	if len(w.Prompt.Questions) > 0 {
		w.heading(w.Prompt.Title)
	}
	for _, q := range w.Prompt.Questions {
		w.add(stylePara, "", cited(q.Text, q.Rule))
		if len(q.Answers) > 1 {
			w.fixed(keepSheet, q.Answers...)
		}
	}
	for _, note := range w.Prompt.Notes {
		w.add(stylePara, "", note)
	}
}

// reply ends the mail with how to answer it.
func (w writer) reply() {
	if w.brief() {
		w.briefReply()
	}
	if w.Prompt == nil || w.brief() && len(w.Draft) == 0 {
		return
	}
	w.heading("How to reply")
	sound := w.Verdict == nil || w.Verdict.Err() == nil
	switch {
	case len(w.Draft) > 0 && sound:
		w.para(`Reply "go" to run the draft as it stands. Or send more lines: each replaces the line for the piece it names, ` +
			`and then the whole draft runs, unless you add "check". "clear" empties the draft.`)
	case len(w.Draft) > 0:
		w.para(`Your good lines are kept, so send only the corrections. The whole draft then runs, unless you add "check". ` +
			`"go" runs it as it stands, and "clear" empties it.`)
	case w.Prompt.Kind == rules.PromptQuestion:
		w.examples("Reply with one line for each choice.")
	default:
		w.examples("Reply in plain English, or with one piece to a line.")
		w.para(`Add a line "check" to see the odds before any die is rolled. "pass" ends your turn with nothing new, and "help" explains the rest.`)
	}
	if w.Pad {
		w.para(`Or open the attached order pad in a browser, and tap it out on the map. "pad off" stops these attachments.`)
	}
}

func (w writer) examples(how string) {
	if len(w.Prompt.Examples) > 0 {
		how += " For example:"
	}
	w.add(stylePara, "", how)
	w.fixed(keepAlways, w.Prompt.Examples...)
}
