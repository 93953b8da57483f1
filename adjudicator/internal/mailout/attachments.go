package mailout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/orderpad"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer"
	"adjutant/rules"
)

// attach adds the order pad and the JSON copy, if the reader wants them. A pad that cannot be made does not hold up the turn.
func (r *Renderer) attach(p *PendingMail) error {
	m := &p.mail
	wanted := p.msg.Attach
	if m.View == nil {
		return nil
	}
	attach := func(name, kind string, data []byte) {
		name = fmt.Sprintf("%s-turn-%d%s", m.Game, m.View.Turn, name)
		p.out.Attachments = append(p.out.Attachments, mailer.Attachment{Name: name, Type: kind, Data: data})
	}
	if wanted.Pad && m.Prompt != nil && (m.Kind == notice.KindTurn || m.Kind == notice.KindQuestion || p.msg.PadAsked) {
		var page []byte
		if err := games.Guard(r.Log, func() (err error) { page, err = Pads.Print(r.PadOf(*m)); return err }); err != nil {
			r.Log.Error("cannot make an order pad", "game", m.Game, "error", err)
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

// finalRoom is how many bytes the last mail can attach and stay within 10 MB as sent,
// beside a report with all its maps. The replay gets what the journal leaves.
const finalRoom = (10_000_000 - 2_200_000) * 57 / 78

// finalAttachments returns the files of the last mail: the replay, and then the
// journal. A replay that cannot be drawn does not hold up the result.
func (r *Renderer) finalAttachments(m *play.Match) (files []mailer.Attachment, err error) {
	data, err := m.Export()
	if err != nil {
		return nil, err
	}
	var replay mapview.Animation
	if err := games.Guard(r.Log, func() (err error) { replay, err = r.replay(m, finalRoom-len(data)); return err }); err != nil {
		r.Log.Error("cannot draw the replay", "game", m.Setup.Game, "error", err)
	} else {
		files = append(files, mailer.Attachment{Name: m.Setup.Game + "-" + replay.Name, Type: "image/gif", Data: replay.GIF})
	}
	return append(files, mailer.Attachment{Name: m.Setup.Game + "-journal.json", Type: "application/json", Data: data}), nil
}

// mentionFinal tells the reader what is attached to the last mail.
func mentionFinal(files []mailer.Attachment) notice.Notice {
	if len(files) == 1 {
		return notice.Notice{Text: "The journal of the game is attached."}
	}
	return notice.Notice{Text: "Attached are the whole battle as an animation, " + files[0].Name + ", and its journal."}
}

// replay animates the whole battle with its secrets shown. It has a frame for
// each entry in which something happened, unless a rollback has undone it.
func (r *Renderer) replay(m *play.Match, room int) (mapview.Animation, error) {
	entries, err := m.Journal.InForce(0)
	if err != nil {
		return mapview.Animation{}, err
	}
	entries = slices.DeleteFunc(entries, func(e journal.EntryEvents) bool {
		return e.Number > 0 && !slices.ContainsFunc(e.Events, func(e rules.Event) bool { return e.Kind != rules.EventOrder && e.Kind != rules.EventNote })
	})
	var failure error
	film, err := r.Replay(func(yield func(rules.View) bool) {
		for _, e := range entries {
			var game *rules.Game
			if game, failure = m.Position(e.Number); failure != nil || !yield(game.View(rules.Referee, e.Events)) {
				return
			}
		}
	}, room)
	return film, cmp.Or(failure, err)
}
