package adjudicator

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// busyPatience is how long a command or a new daemon waits while it can reach neither the socket nor the database.
const busyPatience = time.Minute

// The things that a request can ask for.
const (
	doNew       = "new"
	doReferee   = "referee"
	doStatus    = "status"
	doGames     = "games"
	doExport    = "export"
	doBackup    = "backup"
	doPack      = "pack"
	doRemove    = "shed"
	doUnarchive = "unarchive"
)

// A request is a command on its way to the process that has the database open.
type request struct {
	Do       string
	Game     string
	Line     string
	Keys     [][]byte
	Settings Settings
	Archive  []byte
	Revision uint64 // at which the game was packed
}

type response struct {
	Error    string
	Text     string
	Games    []Status
	Export   []byte
	Revision uint64
	Serving  bool // a daemon answered
	NoGames  bool // the backup has none
}

// call has the daemon answer a request, or answers it here if none runs.
func (h Host) call(q request) (r response, err error) {
	if err := h.refuseIfVanished(); err != nil {
		return response{}, err
	}
	// Looking at games must not leave a database in whatever folder is current.
	if _, err := os.Stat(h.database()); errors.Is(err, fs.ErrNotExist) && q.Do != doNew && q.Do != doUnarchive {
		if q.Do == doGames {
			return response{}, nil
		}
		return response{}, fmt.Errorf("%w named %q: %s holds no games yet", play.ErrNoGame, q.Game, h.Data)
	}
	s, conn, err := h.openOrDial()
	switch {
	case err != nil:
		return response{}, withAdvice(err)
	case conn == nil:
		r, err = s.answer(q), s.store.Close()
	default:
		if err := control.Ask(conn, q, &r); err != nil {
			return r, fmt.Errorf("the daemon stopped before it answered (%w); see with `adjutant status` whether the command took effect", err)
		}
	}
	if err == nil && r.Error != "" {
		err = errors.New(r.Error)
	}
	return r, err
}

// openOrDial returns a connection to the daemon if one runs, and otherwise opens the database.
func (h Host) openOrDial() (*server, net.Conn, error) {
	for start := time.Now(); ; {
		if conn, err := h.control().Dial(); err == nil {
			return nil, conn, nil
		}
		s, err := h.open(100 * time.Millisecond)
		// The database is busy while a daemon starts or stops, or a command is at work.
		if !errors.Is(err, store.ErrBusy) || time.Since(start) > busyPatience {
			return s, nil, err
		}
	}
}

func (s *server) serveCommand(q request) response {
	r := s.answer(q)
	r.Serving = true
	return r
}

func (s *server) answer(q request) (r response) {
	err := games.Guard(s.host.Log, func() (err error) {
		switch q.Do {
		case doNew:
			r.Text, err = s.newGame(q.Settings)
		case doReferee:
			r.Text, err = s.referee(q.Game, q.Line, q.Keys...)
		case doStatus:
			r.Games = make([]Status, 1)
			r.Games[0], err = s.status(q.Game)
		case doGames:
			r.Games, err = s.allStatuses()
		case doExport:
			r.Export, err = s.exportGame(q.Game)
		case doBackup:
			names, _ := s.store.Games() // Any damage fails the backup.
			r.NoGames = len(names) == 0
			r.Text, err = s.stageBackup()
		case doPack:
			r.Export, r.Revision, err = s.games.Pack(q.Game)
		case doRemove:
			r.Text, err = s.removeArchived(q.Game, q.Revision, q.Line)
		case doUnarchive:
			r.Text, err = s.games.Unarchive(q.Archive)
		default:
			err = fmt.Errorf("the daemon does not know %q; restart it with this release", q.Do)
		}
		return err
	})
	if err != nil {
		return response{Error: withAdvice(err).Error()}
	}
	return r
}

func (h Host) database() string { return filepath.Join(h.Data, "adjutant.db") }

func (h Host) control() control.Folder { return control.Folder(filepath.Join(h.Data, "control")) }
