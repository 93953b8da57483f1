package adjudicator

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/orderpad"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

// enclosures says which files a person wants with his mail. They are filed
// under his address, so whoever takes over his seat begins with the defaults.
type enclosures struct {
	Pad  bool `json:"pad"`
	JSON bool `json:"json"`
}

func enclosuresKey(st *seat) string { return "enclosures/" + string(st.Name) + "/" + st.Address }

func (s *sitting) enclosures(st *seat) (enclosures, error) {
	wanted := enclosures{Pad: true}
	if err := s.paper(enclosuresKey(st), &wanted); err != nil && !errors.Is(err, store.ErrNotFound) {
		return wanted, err
	}
	return wanted, nil
}

// switchPad obeys `pad on` and `pad off`. A pad that is switched on comes at once.
func (s *sitting) switchPad(st *seat, rest string) (notice.Notice, error) {
	on := strings.EqualFold(rest, "on")
	s.letterTo(st).pad = on
	return switched("The order pad", "pad", on), s.changeEnclosures(st, func(e *enclosures) { e.Pad = on })
}

func (s *sitting) switchJSON(st *seat, rest string) (notice.Notice, error) {
	on := strings.EqualFold(rest, "on")
	return switched("The JSON copy", "json", on), s.changeEnclosures(st, func(e *enclosures) { e.JSON = on })
}

func switched(name, word string, on bool) notice.Notice {
	if on {
		return notice.Notice{Title: name + " is on", Text: fmt.Sprintf(`Send "%s off" to do without it.`, word)}
	}
	return notice.Notice{Title: name + " is off", Text: fmt.Sprintf(`Send "%s on" to have it again.`, word)}
}

func (s *sitting) changeEnclosures(st *seat, change func(*enclosures)) error {
	wanted, err := s.enclosures(st)
	if err != nil {
		return err
	}
	change(&wanted)
	return s.file(enclosuresKey(st), wanted)
}

// enclose attaches the order pad and the JSON copy. A pad that cannot be made does not hold up the turn.
func (s *sitting) enclose(p *posting) error {
	m := &p.mail
	wanted, err := s.enclosures(p.to)
	if err != nil || m.View == nil {
		return err
	}
	attach := func(name, kind string, data []byte) {
		name = fmt.Sprintf("%s-turn-%d%s", m.Game, m.View.Turn, name)
		p.out.Attachments = append(p.out.Attachments, mailer.Attachment{Name: name, Type: kind, Data: data})
	}
	if wanted.Pad && m.Prompt != nil && (m.Kind == notice.KindTurn || m.Kind == notice.KindQuestion || p.letter.pad) {
		var page []byte
		if err := s.guard(func() (err error) { page, err = s.pad(*m); return err }); err != nil {
			s.Log.Error("cannot make an order pad", "game", m.Game, "error", err)
		} else {
			m.Pad = true
			attach("-pad.html", "text/html", page)
		}
	}
	if !wanted.JSON {
		return nil
	}
	data, err := jsonCopy(*m)
	attach(".json", "application/json", data)
	return err
}

// largestCopy is the bytes of JSON beyond which a long digest loses its oldest events.
const largestCopy = 400_000

// jsonCopy is a mail as data.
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

// pads keeps the boards that it has packed, for all desks and games.
var pads orderpad.Printer

// pad makes the order pad for a mail.
func (d *desk) pad(m report.Mail) ([]byte, error) {
	return pads.Print(orderpad.Pad{
		View: m.View, Prompt: m.Prompt, Colours: mapview.Colours(m.View.Counters),
		Backdrop: func(b *rules.Board) (orderpad.Backdrop, error) {
			backdrop, err := mapview.NewBackdrop(b)
			return orderpad.Backdrop(backdrop), err
		},
		Reply: orderpad.Reply{To: d.Address, Subject: report.Subject(m), Ticket: m.Ticket, Signed: m.Signing == table.ByPGP},
	})
}
