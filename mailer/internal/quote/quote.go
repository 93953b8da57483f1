// Package quote tells a reply from the quote around it, by comparing the reply
// with what it answers.
package quote

import "strings"

// An Original is the text of the mails that a reply may quote.
type Original struct{ lines map[string]bool }

// Add records one mail, in each of the forms in which a client may quote it.
func (o *Original) Add(subject string, forms ...string) {
	if o.lines == nil {
		o.lines = map[string]bool{}
	}
	o.lines["Subject: "+subject] = true
	for line := range strings.Lines(strings.Join(forms, "\n")) {
		o.lines[strings.TrimSpace(line)] = true
	}
}

// OwnLines returns the lines of a reply that its sender wrote.
func (o *Original) OwnLines(text string, addresses []string) ([]string, error) {
	var own []string
	marked := strings.Contains(text, "\n>")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		ours := len(addresses) > 0 && strings.Contains(line, addresses[0]) || !marked && o.lines[line]
		if line != "" && line[0] != '>' && !ours {
			own = append(own, line)
		}
	}
	return own, nil
}
