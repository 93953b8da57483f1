package adjudicator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	socketName = "socket"
	// longestSocketPath is what every system's sockaddr_un can hold.
	longestSocketPath = 100
	// clientPatience is how long the daemon waits for a command to speak or listen.
	clientPatience = 30 * time.Second
)

// controlFolder holds the socket. Only the owner may enter it, so the socket is his from the start.
func (h Host) controlFolder() string { return filepath.Join(h.Data, "control") }

// atSocket calls use with a path to the socket that is short enough to bind or
// dial: its own, or one through a passing link.
func (h Host) atSocket(use func(path string) error) error {
	folder, err := filepath.Abs(h.controlFolder())
	if err != nil {
		return err
	}
	if path := filepath.Join(folder, socketName); len(path) <= longestSocketPath {
		return use(path)
	}
	short, err := os.MkdirTemp("", "adj")
	if err != nil {
		return err
	}
	defer os.RemoveAll(short)
	if err := os.Symlink(folder, filepath.Join(short, "c")); err != nil {
		return err
	}
	return use(filepath.Join(short, "c", socketName))
}

// listen opens the socket. The caller holds the database, so a socket that is
// there already was left by a daemon that died.
func (h Host) listen() (l net.Listener, err error) {
	err = errors.Join(os.RemoveAll(h.controlFolder()), os.Mkdir(h.controlFolder(), 0o700))
	if err == nil {
		err = h.atSocket(func(path string) (err error) {
			if l, err = net.Listen("unix", path); err != nil {
				return err
			}
			return os.Chmod(path, 0o600)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the control socket: %w", err)
	}
	return l, nil
}

func (h Host) dial() (conn net.Conn, err error) {
	err = h.atSocket(func(path string) (err error) {
		conn, err = net.Dial("unix", path)
		return err
	})
	return conn, err
}

// answerCommands serves one request on each connection until the context ends.
func (d *desk) answerCommands(ctx context.Context, l net.Listener) {
	var running sync.WaitGroup
	defer running.Wait()
	context.AfterFunc(ctx, func() { l.Close() })
	for ctx.Err() == nil {
		conn, err := l.Accept()
		if err != nil {
			sleep(ctx, time.Second) // The process may be out of files.
			continue
		}
		running.Go(func() {
			defer conn.Close()
			var q request
			_ = conn.SetReadDeadline(time.Now().Add(clientPatience)) // It fails only on a closed connection.
			if err := json.NewDecoder(conn).Decode(&q); err != nil {
				return
			}
			r := d.answer(q)
			r.Serving = true
			_ = conn.SetWriteDeadline(time.Now().Add(clientPatience))
			if err := json.NewEncoder(conn).Encode(r); err != nil {
				d.Log.Warn("a command did not wait for its answer", "error", err)
			}
		})
	}
}
