package adjudicator

import (
	"cmp"
	"slices"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/mailer"
	"adjutant/rules"
)

// keepsakeRoom is the bytes that the last mail can attach and stay within 10 MB
// as sent, beside a report with all its maps. The replay gets what the journal leaves.
const keepsakeRoom = (10_000_000 - 2_200_000) * 57 / 78

// keepsakes are the attachments of the final mail: the replay, and last the
// journal. A replay that cannot be drawn does not hold up the result.
func (s *sitting) keepsakes() (files []mailer.Attachment, err error) {
	data, err := s.export()
	if err != nil {
		return nil, err
	}
	var replay mapview.Animation
	if err := s.guard(func() (err error) { replay, err = s.replay(keepsakeRoom - len(data)); return err }); err != nil {
		s.Log.Error("cannot draw the replay", "game", s.Setup.Game, "error", err)
	} else {
		files = append(files, mailer.Attachment{Name: s.Setup.Game + "-" + replay.Name, Type: "image/gif", Data: replay.GIF})
	}
	return append(files, mailer.Attachment{Name: s.Setup.Game + "-journal.json", Type: "application/json", Data: data}), nil
}

// attached tells the reader of the keepsakes.
func attached(files []mailer.Attachment) notice.Notice {
	if len(files) == 1 {
		return notice.Notice{Text: "The journal of the game is attached."}
	}
	return notice.Notice{Text: "Attached are the whole battle as an animation, " + files[0].Name + ", and its journal."}
}

// replay animates the battle as it stands, with its secrets out.
func (s *sitting) replay(room int) (mapview.Animation, error) {
	scenes, err := s.scenes()
	if err != nil {
		return mapview.Animation{}, err
	}
	var failure error
	film, err := s.film(func(yield func(rules.View) bool) {
		for _, d := range scenes {
			var game *rules.Game
			if game, failure = s.position(d.Number); failure != nil || !yield(game.View(rules.Referee, d.events)) {
				return
			}
		}
	}, room)
	return film, cmp.Or(failure, err)
}

// scenes returns the entries in which something happened that no rollback has undone.
func (s *sitting) scenes() ([]deed, error) {
	deeds, err := s.inForce(0)
	return slices.DeleteFunc(deeds, func(d deed) bool {
		return d.Number > 0 && !slices.ContainsFunc(d.events, func(e rules.Event) bool { return e.Kind != rules.EventOrder && e.Kind != rules.EventNote })
	}), err
}
