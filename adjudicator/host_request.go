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
	"adjutant/store"
)

// busyPatience is how long a command or a new daemon waits while neither the socket nor the database is to be had.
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
	doShed      = "shed"
	doUnarchive = "unarchive"
)

// A request is a command on its way to whoever has the database.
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
}

// call has the daemon answer a request, or answers it here if none runs.
func (h Host) call(q request) (response, error) {
	r, err := h.reach(q)
	if err == nil && r.Error != "" {
		err = errors.New(r.Error)
	}
	return r, err
}

func (h Host) reach(q request) (response, error) {
	// Looking at games must not leave a database in whatever folder is current.
	if _, err := os.Stat(h.database()); errors.Is(err, fs.ErrNotExist) && q.Do != doNew && q.Do != doUnarchive {
		if q.Do == doGames {
			return response{}, nil
		}
		return response{}, fmt.Errorf("%w named %q: %s holds no games yet", errNoGame, q.Game, h.Data)
	}
	d, conn, err := h.openOrDial()
	switch {
	case err != nil:
		return response{}, err
	case conn != nil:
		return exchange(conn, q)
	}
	r := d.answer(q)
	return r, d.store.Close()
}

// openOrDial returns a connection to the daemon if one runs, and otherwise a desk.
func (h Host) openOrDial() (*desk, net.Conn, error) {
	for start := time.Now(); ; {
		if conn, err := h.control().Dial(); err == nil {
			return nil, conn, nil
		}
		d, err := h.open(100 * time.Millisecond)
		// It is busy while a daemon starts or stops, or a command is at work.
		if !errors.Is(err, store.ErrBusy) || time.Since(start) > busyPatience {
			return d, nil, err
		}
	}
}

func exchange(conn net.Conn, q request) (r response, err error) {
	if err := control.Ask(conn, q, &r); err != nil {
		return r, fmt.Errorf("the daemon stopped before it answered (%w); see with `adjutant status` whether the command took effect", err)
	}
	return r, nil
}

func (d *desk) serveCommand(q request) response {
	r := d.answer(q)
	r.Serving = true
	return r
}

func (d *desk) answer(q request) (r response) {
	err := d.guard(func() (err error) {
		switch q.Do {
		case doNew:
			r.Text, err = d.newGame(q.Settings)
		case doReferee:
			r.Text, err = d.referee(q.Game, q.Line, q.Keys...)
		case doStatus:
			r.Games = make([]Status, 1)
			r.Games[0], err = d.status(q.Game)
		case doGames:
			r.Games, err = d.games()
		case doExport:
			r.Export, err = d.exportGame(q.Game)
		case doBackup:
			r.Text, err = d.stageBackup()
		case doPack:
			r.Export, r.Revision, err = d.pack(q.Game)
		case doShed:
			r.Text, err = d.shed(q.Game, q.Revision, q.Line)
		case doUnarchive:
			r.Text, err = d.unarchive(q.Archive)
		default:
			err = fmt.Errorf("the daemon does not know %q; restart it with this release", q.Do)
		}
		return err
	})
	if err != nil {
		return response{Error: err.Error()}
	}
	return r
}

func (h Host) database() string { return filepath.Join(h.Data, "adjutant.db") }

func (h Host) control() control.Folder { return control.Folder(filepath.Join(h.Data, "control")) }
