//go:build postoffice

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"adjutant/cmd/adjutant/internal/demo"
	"adjutant/cmd/adjutant/internal/player"
	"adjutant/mailer"
)

// TestPostOfficeGame plays the demo's script against the real binary, through
// Postfix and Dovecot. It needs a fresh post office: see .ci/run.
func TestPostOfficeGame(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	host, gpg := install(t), newGnuPG(t, "rebel@example.test")
	table := &player.Table{Seats: []*player.Seat{
		realSeat(t, "union", "union@example.test"),
		realSeat(t, "confederate", "rebel@example.test"),
		realSeat(t, "referee", "admin@example.test"),
	}}
	rebel := table.Seat("confederate")
	rebel.Sign = func(text string) (string, error) { return gpg.run(text, "--clearsign"), nil }
	var lastSent []byte
	table.OnMail = func(_ *player.Seat, sent bool, raw []byte) error {
		if sent {
			lastSent = raw
		}
		return nil
	}

	stop := host.serve()
	host.must("new", "ridge", "--scenario", demo.Scenario, "--seed", demo.Seed,
		"--union", "union@example.test", "--confederate", "rebel@example.test",
		"--confederate-key", host.write("rebel.asc", gpg.run("", "--armor", "--export")))

	restarts := 0
	err := demo.Play(ctx, table, func(_ demo.Move, seat *player.Seat) error {
		if !strings.Contains(host.must("status", "ridge", "--json"), `"question"`) {
			return nil
		}
		// While the daemon is down, the mail that raised the question comes again.
		stop([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM}[restarts%2])
		restarts++
		err := seat.Send(ctx, seat.Latest.From, lastSent)
		stop = host.serve()
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if restarts < 2 {
		t.Errorf("the daemon was restarted in %d handshakes, want a retreat and a surrender", restarts)
	}
	for _, seat := range table.Seats {
		if seat.Latest.Kind != "final" {
			t.Errorf("the last mail to the %s seat is a %s", seat.Name, seat.Latest.Kind)
		}
	}
	head := rebel.Latest.Head
	checkOtherSignings(ctx, t, table, gpg)
	checkJournal(t, host, head)
}

// checkOtherSignings has the seat with a key ask for its status unsigned, and then by PGP/MIME.
func checkOtherSignings(ctx context.Context, t *testing.T, table *player.Table, gpg gnuPG) {
	rebel := table.Seat("confederate")
	header := "From: rebel@example.test\r\nTo: referee@example.test\r\nSubject: Re: ridge\r\nMIME-Version: 1.0\r\n"
	part := "Content-Type: text/plain\r\n\r\nstatus\r\n\r\n> Just reply; ticket " + rebel.Latest.Ticket + "\r\n"
	signed := fmt.Sprintf("Content-Type: multipart/signed; protocol=\"application/pgp-signature\"; boundary=b\r\n\r\n"+
		"--b\r\n%s\r\n--b\r\nContent-Type: application/pgp-signature\r\n\r\n%s\r\n--b--\r\n", part, gpg.run(part, "--armor", "--detach-sign"))
	for _, test := range [][2]string{{part, "refusal"}, {signed, "notice"}} {
		if err := table.Send(ctx, rebel, []byte(header+test[0])); err != nil {
			t.Fatal(err)
		}
		if rebel.Latest.Kind != test[1] {
			t.Errorf("want a %s for\n%s\ngot:\n%s", test[1], test[0], rebel.Latest.Plain)
		}
	}
}

func realSeat(t testing.TB, name, address string) *player.Seat {
	account := func(port, security string) mailer.Account {
		return mailer.Account{
			Server: "127.0.0.1:" + os.Getenv(port), Security: security, CAFile: os.Getenv("PO_CA"), User: address,
			Password: func(context.Context) (string, error) { return os.Getenv("PO_PASSWORD"), nil },
		}
	}
	// The daemon has these two the other way round, so that all four are tried.
	client := player.Open(address, account("PO_IMAP_PORT", "starttls"), account("PO_SMTPS_PORT", "tls"))
	t.Cleanup(client.Close)
	return &player.Seat{Name: name, Client: client}
}

// An installation is the built binary, in a folder with its config file.
type installation struct {
	t   *testing.T
	dir string
}

func install(t *testing.T) installation {
	if os.Getenv("PO_CA") == "" {
		t.Fatal("start a post office with `.ci/post-office start DIR`, and read DIR/env into the shell")
	}
	in := installation{t, t.TempDir()}
	if out, err := exec.Command("go", "build", "-o", filepath.Join(in.dir, "adjutant"), ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	in.write("adjutant.toml", os.ExpandEnv(`address = "referee@example.test"
hosts = ["admin@example.test"]
[imap]
server = "127.0.0.1:$PO_IMAPS_PORT"
password_env = "PO_PASSWORD"
ca_file = "$PO_CA"
[smtp]
server = "127.0.0.1:$PO_SMTP_PORT"
security = "starttls"
password_command = "printenv PO_PASSWORD"
ca_file = "$PO_CA"
`))
	return in
}

func (in installation) write(name, content string) string {
	if err := os.WriteFile(filepath.Join(in.dir, name), []byte(content), 0o600); err != nil {
		in.t.Fatal(err)
	}
	return name
}

func (in installation) command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(in.dir, "adjutant"), append(args, "--config", "adjutant.toml")...)
	cmd.Dir = in.dir
	return cmd
}

func (in installation) must(args ...string) string {
	in.t.Helper()
	return outputOf(in.t, in.command(args...))
}

// serve starts the daemon. Only SIGKILL may keep it from ending well.
func (in installation) serve() (stop func(syscall.Signal)) {
	var log bytes.Buffer
	cmd := in.command("serve")
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		in.t.Fatal(err)
	}
	stop = func(signal syscall.Signal) {
		if cmd.ProcessState != nil {
			return
		}
		_ = cmd.Process.Signal(signal) // Wait tells of a daemon that has died already.
		if err := cmd.Wait(); err != nil && signal != syscall.SIGKILL {
			in.t.Errorf("the daemon ended with %v", err)
		}
	}
	in.t.Cleanup(func() {
		if stop(syscall.SIGTERM); in.t.Failed() {
			in.t.Logf("the daemon's log:\n%s", &log)
		}
	})
	return stop
}

type gnuPG struct {
	t    *testing.T
	home string
}

func newGnuPG(t *testing.T, address string) gnuPG {
	g := gnuPG{t, t.TempDir()}
	t.Cleanup(func() { outputOf(t, exec.Command("gpgconf", "--homedir", g.home, "--kill", "gpg-agent")) })
	g.run("", "--quick-generate-key", address)
	return g
}

func (g gnuPG) run(input string, args ...string) string {
	cmd := exec.Command("gpg", append([]string{"--homedir", g.home, "--batch", "--passphrase="}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	return outputOf(g.t, cmd)
}

func outputOf(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", cmd, err, &complaint)
	}
	return string(out)
}
