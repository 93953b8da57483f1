package mailout

import (
	"encoding/json"
	"fmt"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/orderpad"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer"
	"adjutant/rules"
)

// attach adds the order pad and the JSON copy, if the reader wants them. A pad that cannot be made does not hold up the turn.
func (r *Renderer) attach(p *PendingMail) error {
	m := &p.mail
	if m.View == nil {
		return nil
	}
	attach := func(name, kind string, data []byte) {
		name = fmt.Sprintf("%s-turn-%d%s", m.Game, m.View.Turn, name)
		p.out.Attachments = append(p.out.Attachments, mailer.Attachment{Name: name, Type: kind, Data: data})
	}
	if p.msg.WantsPad() && m.Prompt != nil {
		var page []byte
		if err := games.Guard(r.Log, func() (err error) { page, err = Pads.Print(r.PadOf(*m)); return err }); err != nil {
			r.Log.Error("cannot make an order pad", "game", m.Game, "error", err)
		} else {
			m.Pad = true
			attach("-pad.html", "text/html", page)
		}
	}
	if !p.msg.Attach.JSON {
		return nil
	}
	data, err := jsonCopy(*m)
	attach(".json", "application/json", data)
	return err
}

// largestCopy is the most bytes of JSON in a copy. A long digest loses its oldest events to fit.
const largestCopy = 400_000

// jsonCopy returns a mail as JSON, for programs to read.
func jsonCopy(m report.Mail) ([]byte, error) {
	for view := *m.View; ; view.Events, view.Arrows = view.Events[(len(view.Events)+1)/2:], view.Arrows[(len(view.Arrows)+1)/2:] {
		data, err := json.Marshal(struct {
			Game    string         `json:"game"`
			Kind    notice.Kind    `json:"kind"`
			Ticket  string         `json:"ticket"`
			View    rules.View     `json:"view"`
			Omitted int            `json:"omitted,omitempty"`
			Verdict *rules.Verdict `json:"verdict,omitempty"`
			Draft   []string       `json:"draft,omitempty"`
		}{m.Game, m.Kind, m.Ticket, view, len(m.View.Events) - len(view.Events), m.Verdict, m.Draft})
		if err != nil || len(data) <= largestCopy || len(view.Events) == 0 {
			return data, err
		}
	}
}

// Pads caches the boards that it has packed, for all games.
var Pads orderpad.Printer

// PadOf returns the order pad of a mail. A seat's page is made from the same.
func (r *Renderer) PadOf(m report.Mail) orderpad.Pad {
	return orderpad.Pad{
		View: m.View, Prompt: m.Prompt, Colours: mapview.Colours(m.View.Counters),
		Backdrop: func(b *rules.Board) (orderpad.Backdrop, error) {
			backdrop, err := mapview.NewBackdrop(b)
			return orderpad.Backdrop(backdrop), err
		},
		Reply: orderpad.Reply{To: r.Address, Subject: report.Subject(m), Ticket: m.Ticket, Signed: m.Signing == table.ByPGP},
	}
}
