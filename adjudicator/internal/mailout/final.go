package mailout

import (
	"cmp"
	"slices"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
	"adjutant/rules"
)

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
