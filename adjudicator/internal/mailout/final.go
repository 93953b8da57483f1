package mailout

import (
	"cmp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/afteraction"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
	"adjutant/rules"
)

// finalRoom is how many bytes the last mail can attach and stay within 10 MB as sent, beside a report with all its maps.
// The after-action report may take two thirds of what the journal leaves, and the replay has the rest.
const finalRoom = (10_000_000 - 2_200_000) * 57 / 78

// DrawOverview draws one picture of a view, in at most maxBytes if it can.
var DrawOverview = painter.Overview

// finalAttachments returns the files of the last mail: the after-action report, the replay, and the journal.
// A report or a replay that cannot be made does not hold up the result.
func (r *Renderer) finalAttachments(m *play.Match) (files []mailer.Attachment, err error) {
	data, err := m.Export()
	if err != nil {
		return nil, err
	}
	entries, err := m.Journal.InForce(0)
	if err != nil {
		return nil, err
	}
	room := finalRoom - len(data)
	attach := func(name, kind string, write func() ([]byte, error)) {
		var file []byte
		if err := games.Guard(r.Log, func() (err error) { file, err = write(); return err }); err != nil {
			r.Log.Error("cannot make a file for the last mail", "game", m.Setup.Game, "file", name, "error", err)
			return
		}
		files, room = append(files, mailer.Attachment{Name: m.Setup.Game + "-" + name, Type: kind, Data: file}), room-len(file)
	}
	attach("after-action.html", "text/html", func() ([]byte, error) {
		return afteraction.Write(afteraction.Battle{Scenario: m.Scenario, Entries: entries, Position: m.Position, Draw: r.Overview}, room*2/3)
	})
	attach("replay.gif", "image/gif", func() ([]byte, error) {
		film, err := r.replay(m, entries, room)
		return film.GIF, err
	})
	return append(files, mailer.Attachment{Name: m.Setup.Game + "-journal.json", Type: "application/json", Data: data}), nil
}

// mentionFinal tells the reader what is attached to the last mail.
func mentionFinal(files []mailer.Attachment) notice.Notice {
	about := map[string]string{
		"text/html":        "the after-action report, with both sides' orders and secrets. It names no address, so you can post it anywhere.",
		"image/gif":        "the whole battle as an animation.",
		"application/json": "the journal, by which anyone can check the game. It holds the players' addresses.",
	}
	var lines []string
	for _, file := range files {
		lines = append(lines, file.Name+" is "+about[file.Type])
	}
	return notice.Notice{Title: "Attached", Text: strings.Join(lines, "\n")}
}

// replay animates the whole battle with its secrets shown. It has a frame for each entry in which something happened.
func (r *Renderer) replay(m *play.Match, entries []journal.EntryEvents, room int) (mapview.Animation, error) {
	var failure error
	film, err := r.Replay(func(yield func(rules.View) bool) {
		for _, e := range entries {
			if e.Number > 0 && !slices.ContainsFunc(e.Events, func(e rules.Event) bool { return e.Kind != rules.EventOrder && e.Kind != rules.EventNote }) {
				continue
			}
			var game *rules.Game
			if game, failure = m.Position(e.Number); failure != nil || !yield(game.View(rules.Referee, e.Events)) {
				return
			}
		}
	}, room)
	return film, cmp.Or(failure, err)
}
