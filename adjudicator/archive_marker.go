package adjudicator

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/notice"
	"adjutant/store"
)

// worthCompacting is the part of the database that must be free before it is
// copied to shrink it, so that a large one is not copied for every game.
const worthCompacting = 0.1

var errArchived = errors.New("the game has been archived")

// A marker stands in the record of an archived game. Besides that record, the
// database keeps only its tickets and the keys of its mails, to know late ones and repeats.
type marker struct {
	At     time.Time `json:"at"`
	Status Status    `json:"status"`
}

// Error is what loading the game comes to.
func (m *marker) Error() string {
	return fmt.Sprintf("%s has been archived; `adjutant unarchive %s` brings it back", m.Status.Game, m.Status.Archive)
}

func (m *marker) Unwrap() error { return errArchived }

// shed removes what an archive holds, unless the game has changed since that was made.
func (d *desk) shed(game string, revision uint64, file string) (string, error) {
	if err := d.leaveMarker(game, revision, file); err != nil {
		return "", err
	}
	d.Log.Info("game archived", "game", game, "file", file)
	used, free, err := d.store.Usage()
	if err == nil && float64(free) < worthCompacting*float64(used+free) {
		return fmt.Sprintf("Of the database, %s is now free for other games. Its file shrinks once that is a tenth.", megabytes(free)), nil
	}
	before := used + free
	if err == nil {
		err = d.store.Compact()
	}
	if err == nil {
		used, free, err = d.store.Usage()
	}
	if err != nil {
		return fmt.Sprintf("Its space is free for other games, but the database's file could not be shrunk: %v.", err), nil
	}
	return fmt.Sprintf("The database has shrunk from %s to %s.", megabytes(before), megabytes(used+free)), nil
}

func (d *desk) leaveMarker(game string, revision uint64, file string) error {
	defer d.lock(game)()
	s, err := d.load(game)
	if err != nil {
		return err
	}
	if s.change.Revision != revision {
		return fmt.Errorf("a mail or command for %s came meanwhile, so the game stays; delete the file and try again", game)
	}
	status, err := d.status(game)
	if err != nil {
		return err
	}
	status.Units, status.Archive = nil, file
	whole, err := d.store.Whole(s.change.Game)
	if err != nil {
		return err
	}
	for key := range whole.Papers {
		if !strings.HasPrefix(key, stubKey("")) {
			s.change.Papers[key] = nil
		}
	}
	s.Archived, s.change.Shed = &marker{s.now, status}, true
	if s.change.Record, err = json.Marshal(s.record); err != nil {
		return err
	}
	return d.commit(s.change)
}

// unarchive stores an archive's game, in the place of its marker if there is one.
func (d *desk) unarchive(file []byte) (string, error) {
	change, r, err := unpack(file)
	if err != nil {
		return "", err
	}
	defer d.lock(change.Game)()
	switch s, err := d.loadRecord(change.Game); {
	case errors.Is(err, errNoGame):
		index(&change, r)
	case err != nil:
		return "", err
	case s.Archived == nil:
		return "", fmt.Errorf("there is a game named %q already, and it is not archived", s.Setup.Game)
	case s.Tip.Head != r.Tip.Head:
		return "", fmt.Errorf("this is not the latest archive of the %s that was played here; that was named %s", s.Setup.Game, s.Archived.Status.Archive)
	default:
		change.Revision = s.change.Revision
	}
	if err := d.commit(change); err != nil {
		return "", err
	}
	d.Log.Info("game unarchived", "game", r.Setup.Game)
	return fmt.Sprintf("%s is back, with entries 0 to %d.", r.Setup.Game, r.Tip.Last()), nil
}

// index has a change make a game's tickets and people known to a host that never had it.
func index(change *store.Change, r record) {
	for key := range change.Papers {
		if word, found := strings.CutPrefix(key, stubKey("")); found {
			change.Tickets = append(change.Tickets, word)
		}
	}
	for _, st := range r.People() {
		change.Members = append(change.Members, st.Address)
	}
}

// receiveLate makes the one commit of a mail for an archived game.
func (d *desk) receiveLate(in *incoming) (*sitting, error) {
	unlock := d.lock(in.game)
	s, err := d.loadRecord(in.game)
	if err == nil && s.Archived == nil { // It has come back this moment.
		unlock()
		return d.sit(in.game, func(s *sitting) error { return s.receive(in) })
	}
	defer unlock()
	if err != nil {
		return nil, err
	}
	if err := s.receive(in); err != nil {
		return nil, err
	}
	return s, s.save()
}

// tellArchived answers a late mail. It gives nothing away, so the mail need not be authentic.
func (s *sitting) tellArchived(st *seat) {
	if s.mayRebuff(st, late) {
		s.letterTo(st).tell(notice.Notice{
			Title: "This game has been archived",
			Text: fmt.Sprintf("%s is over. %s\nIts host put it away on %s, so a mail for it has changed nothing and has not been passed on. "+
				"Your final report has the whole journal attached. To look further or to reopen the game, ask the host to bring it back.",
				s.Setup.Game, s.Archived.Status.Result, st.When(s.Archived.At)),
		})
	}
}
