//go:build postoffice

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"adjutant/cmd/adjutant/internal/player"
)

// A postOffice is a Postfix and a Dovecot that one test has to itself, and may stop.
type postOffice struct {
	t   *testing.T
	dir string
}

func newPostOffice(t *testing.T) postOffice {
	// The servers' own users cannot enter a test's folder.
	dir, err := os.MkdirTemp("/tmp", "adjutant-po")
	if err != nil {
		t.Fatal(err)
	}
	po := postOffice{t, dir}
	t.Cleanup(func() { po.run("stop"); os.RemoveAll(dir) })
	for line := range strings.Lines(po.run("start")) {
		name, value, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(line, "export ")), "=")
		t.Setenv(name, value)
	}
	return po
}

func (po postOffice) run(verb string) string {
	return outputOf(po.t, exec.Command("bash", filepath.Join(projectRoot, ".ci", "post-office"), verb, po.dir))
}

func realTable(t *testing.T) *player.Table {
	return &player.Table{Seats: []*player.Seat{
		realSeat(t, "union", "union@example.test"),
		realSeat(t, "confederate", "rebel@example.test"),
		realSeat(t, "referee", "admin@example.test"),
	}}
}

func (in installation) newGame(name, scenario string) {
	in.must("new", name, "--scenario", scenario, "--seed", "post", "--union", "union@example.test", "--confederate", "rebel@example.test")
}

// A daemon is `adjutant serve`, with its log read as it is written.
type daemon struct {
	*exec.Cmd
	ended chan struct{}

	mu  sync.Mutex
	log strings.Builder
}

func (in installation) start() *daemon {
	d := &daemon{Cmd: in.command("serve"), ended: make(chan struct{})}
	log, err := d.StderrPipe()
	if err != nil || d.Start() != nil {
		panic("cannot start the daemon")
	}
	go func() {
		defer close(d.ended)
		for lines := bufio.NewScanner(log); lines.Scan(); {
			d.mu.Lock()
			d.log.WriteString(lines.Text() + "\n")
			d.mu.Unlock()
		}
		_ = d.Wait() // It ends by being killed.
	}()
	in.t.Cleanup(d.kill)
	return d
}

func (d *daemon) kill() {
	_ = d.Process.Kill() // It may be dead already.
	<-d.ended
}

func (d *daemon) logged() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.log.String()
}

func (d *daemon) count(words string) int { return strings.Count(d.logged(), words) }

// eventually reports whether a condition became true before done was closed.
func eventually(done <-chan struct{}, so func() bool) bool {
	for !so() {
		select {
		case <-done:
			return false
		case <-time.After(time.Millisecond):
		}
	}
	return true
}
