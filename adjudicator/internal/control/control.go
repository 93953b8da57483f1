// Package control is the Unix socket by which a command reaches the daemon:
// one JSON request and one JSON response on each connection.
package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	socketName = "socket"
	// longestPath is what every system's sockaddr_un can hold.
	longestPath = 100
	// patience is how long the daemon waits for a command to send its request or read the response.
	patience = 30 * time.Second
)

// A Folder holds the socket. Only the owner may enter it, so the socket is his from the start.
type Folder string

// at calls use with a path to the socket that is short enough to bind or
// dial: its own, or one through a temporary symbolic link.
func (f Folder) at(use func(path string) error) error {
	folder, err := filepath.Abs(string(f))
	if err != nil {
		return err
	}
	if path := filepath.Join(folder, socketName); len(path) <= longestPath {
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

// Listen opens the socket. The caller holds the database, so a socket that is
// there already was left by a daemon that died.
func (f Folder) Listen() (l net.Listener, err error) {
	// The folder is kept, because a full disk would have no room for a new one.
	err = errors.Join(os.MkdirAll(string(f), 0o700), os.Chmod(string(f), 0o700), os.RemoveAll(filepath.Join(string(f), socketName)))
	if err == nil {
		err = f.at(func(path string) (err error) {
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

// Dial fails if no daemon listens.
func (f Folder) Dial() (conn net.Conn, err error) {
	err = f.at(func(path string) (err error) {
		conn, err = net.Dial("unix", path)
		return err
	})
	return conn, err
}

// Ask sends a request, reads the response and hangs up.
func Ask(conn net.Conn, request, response any) error {
	defer conn.Close()
	if err := json.NewEncoder(conn).Encode(request); err != nil {
		return err
	}
	return json.NewDecoder(conn).Decode(response)
}

// Serve answers requests until the context ends.
func Serve[Request, Response any](ctx context.Context, l net.Listener, log *slog.Logger, answer func(Request) Response) {
	var running sync.WaitGroup
	defer running.Wait()
	context.AfterFunc(ctx, func() { l.Close() })
	for ctx.Err() == nil {
		conn, err := l.Accept()
		if err != nil {
			select { // The process may be out of files.
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
			continue
		}
		running.Go(func() {
			defer conn.Close()
			var request Request
			_ = conn.SetReadDeadline(time.Now().Add(patience)) // It fails only on a closed connection.
			if err := json.NewDecoder(conn).Decode(&request); err != nil {
				return
			}
			response := answer(request)
			_ = conn.SetWriteDeadline(time.Now().Add(patience))
			if err := json.NewEncoder(conn).Encode(response); err != nil {
				log.Warn("a command did not wait for its answer", "error", err)
			}
		})
	}
}
