package games

import (
	"encoding/json"

	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// A Record is all that is stored of a game under its name.
type Record struct {
	*play.Record
	Archived *Marker `json:"archived,omitempty"`
}

// A Tx is one game, loaded for one change. Nothing that is done to it lasts until it is committed.
type Tx struct {
	Match    *play.Match
	Archived *Marker      // nil unless the game has been archived
	Effects  play.Effects // once the work has returned them
	// Change is what will be committed. The work may add to it; the effects and the record are added after that.
	Change store.Change
	// If a mail caused the change, ReplyTo is its Message-ID, and Done returns the mark that finishes it.
	ReplyTo string
	Done    func() *store.Mark

	store *store.Store
}

// Work is what a caller does with a game. It returns the effects of the one input that it gives the match.
type Work func(*Tx) (play.Effects, error)

func (s *Service) newTx(game string) *Tx {
	return &Tx{store: s.Store, Change: store.Change{Game: Key(game), Papers: map[string][]byte{}, Notes: map[string][]byte{}}}
}

// ReadRecord loads a game without its position, and with no lock. The result is for reading only.
func (s *Service) ReadRecord(game string) (tx *Tx, err error) {
	tx = s.newTx(game)
	tx.Match, err = play.Load(&s.Env, storage{tx, game}, s.Now())
	return tx, err
}

// Read returns a private copy of a game, with no lock. For an archived game the error is its *Marker.
func (s *Service) Read(game string) (*play.Match, error) {
	tx, err := s.load(game)
	return tx.Match, err
}

func (s *Service) load(game string) (*Tx, error) {
	tx, err := s.ReadRecord(game)
	if err == nil {
		err = tx.LoadPosition()
	}
	return tx, err
}

// LoadPosition loads the game's position. For an archived game the error is its *Marker.
func (tx *Tx) LoadPosition() error {
	if tx.Archived != nil {
		return tx.Archived
	}
	return tx.Match.LoadPosition()
}

// Update locks and loads a game, does the work, renders its messages and commits all of it together.
// If the work fails or panics, nothing is stored.
func (s *Service) Update(game string, work Work) (*Tx, error) {
	return s.UpdateRecord(game, withPosition(work))
}

func withPosition(work Work) Work {
	return func(tx *Tx) (play.Effects, error) {
		if err := tx.LoadPosition(); err != nil {
			return play.Effects{}, err
		}
		return work(tx)
	}
}

// TryUpdate is Update for the outbox, which must wait for no game. If the game is being
// worked on, the error is store.ErrBusy, and MailQueued delivers once the game is free.
func (s *Service) TryUpdate(game string, work Work) (*Tx, error) {
	return s.tryUpdateRecord(game, withPosition(work))
}

func (s *Service) tryUpdateRecord(game string, work Work) (*Tx, error) {
	unlock := s.tryLock(game)
	if unlock == nil {
		return nil, store.ErrBusy
	}
	defer unlock()
	return s.updateLocked(game, work)
}

// UpdateRecord is Update for work that needs no position, and so can be done on a damaged or archived game.
func (s *Service) UpdateRecord(game string, work Work) (*Tx, error) {
	defer s.lock(game)()
	return s.updateLocked(game, work)
}

func (s *Service) updateLocked(game string, work Work) (tx *Tx, err error) {
	err = Guard(s.Log, func() (err error) {
		if tx, err = s.ReadRecord(game); err != nil {
			return err
		}
		return s.run(tx, work)
	})
	return tx, err
}

// Preview checks the settings, and returns the game that they would make. It stores nothing.
func (s *Service) Preview(settings play.Settings) (tx *Tx, err error) {
	tx = s.newTx(settings.Game)
	tx.Match, err = play.New(&s.Env, storage{tx, settings.Game}, settings, s.Now())
	return tx, err
}

// Create is Update for a new game. The work, which must call Match.Begin, is not done if the settings are refused.
func (s *Service) Create(settings play.Settings, work Work) (*Tx, error) {
	defer s.lock(settings.Game)()
	tx, err := s.Preview(settings)
	if err == nil {
		err = s.run(tx, work)
	}
	if err == nil {
		s.Log.Info("game created", "game", settings.Game, "scenario", settings.Scenario)
	}
	return tx, err
}

// run does the work and commits what comes of it.
func (s *Service) run(tx *Tx, work Work) (err error) {
	if tx.Effects, err = work(tx); err != nil || tx.Effects.DryRun {
		return err
	}
	if err := tx.addEffects(); err != nil {
		return err
	}
	if err := s.Render(tx, tx.Effects); err != nil {
		return err
	}
	if tx.Done != nil {
		tx.Change.Done = tx.Done()
	}
	return s.save(tx)
}

func (s *Service) save(tx *Tx) (err error) {
	if tx.Change.Record, err = json.Marshal(Record{tx.Match.Record, tx.Archived}); err != nil {
		return err
	}
	return s.Commit(tx.Change)
}
