package report

import (
	"cmp"
	"strings"
)

func (m Mail) subject() string {
	title := "Notice"
	if m.Prompt != nil {
		title = m.Prompt.Title
	}
	if m.Ticket != "" {
		title += " - ticket " + m.Ticket
	}
	return clean(cmp.Or(m.Subject, "["+cmp.Or(m.Game, "Adjutant")+"] "+title))
}

func (m Mail) document() *document {
	d := &document{}
	d.add(styleBanner, m.subject(), "")
	for _, n := range m.Notices {
		d.add(stylePara, n.Title, n.Text)
		d.add(styleQuote, "", n.Quote)
		d.fixed(rankSheet, n.Lines...)
	}
	if m.Verdict != nil && m.Verdict.Err() != nil {
		for line := range strings.Lines(m.Verdict.Err().Error()) {
			d.add(styleAlert, "", line)
		}
	}
	d.section(styleHeading, "Your draft", func() { d.fixed(rankSheet, m.Draft...) })
	for _, p := range m.Pictures {
		d.add(stylePicture, "", cmp.Or(p.Caption, "Map")).picture = p
	}
	if m.View != nil {
		d.heading("What happened")
		for _, e := range m.View.Events {
			d.add(styleItem, "", e.Text).note(e.Working)
		}
	}
	if m.Head != "" {
		d.para("Journal entry %d, head %s", m.Entry, m.Head)
	}
	d.add(styleSmall, "", m.SeedHash+" "+m.Seed)
	return d
}
