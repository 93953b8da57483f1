package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/mailer/sandbox"
)

func TestInit(t *testing.T) {
	term := newTerminal(t)
	if _, err := term.try("init"); err == nil || !strings.Contains(err.Error(), "is there already") {
		t.Errorf("over a config file: %v", err)
	}
	os.Remove(filepath.Join(term.dir, "adjutant.toml"))
	term.run("init --address referee@example.test --host admin@example.test --imap 127.0.0.1:1 --smtp 127.0.0.1:1", "ADJUTANT_PASSWORD")
	term.run("new ridge --scenario mcphersons-ridge"+seats, "admin@example.test")

	backup := filepath.Join(t.TempDir(), "backup.db")
	term.run("backup " + backup)
	term.run("referee ridge force")
	if err := os.Rename(backup, filepath.Join(term.dir, "adjutant-data", "adjutant.db")); err != nil {
		t.Fatal(err)
	}
	term.run("status ridge --json", `"paused": true`, `"side": "confederate"`)
}

// refusingPort returns the local port of an outgoing connection. Nothing listens there, and no other test can take it.
func refusingPort(t *testing.T) string {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	conn, err := net.Dial("tcp", port.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(); port.Close() })
	return conn.LocalAddr().String()
}

func TestDoctor(t *testing.T) {
	term := newTerminal(t)
	post, err := sandbox.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer post.Close()
	imap, smtp := post.IMAP(""), post.SMTP("")
	password, _ := imap.Password(t.Context())
	sound := fmt.Sprintf("address = 'referee@example.test'\n[imap]\nserver = %q\nsecurity = 'none'\npassword = %q\n"+
		"[smtp]\nserver = %q\nsecurity = \"none\"\npassword = '%[2]s'\n", imap.Server, password, smtp.Server)
	term.write("adjutant.toml", sound)
	term.run("doctor --wait 3m", "ok    IMAP", "ok    SMTP", "note  hosts", "note  junk", "ok    round trip")
	term.write("adjutant.db", "")

	for _, test := range []struct{ from, to, check, advice string }{
		{`password = "`, `password = "x`, "IMAP", "app password"},
		{`password = '`, `password = 'x`, "SMTP", "app password"},
		{imap.Server, refusingPort(t), "IMAP", "check the server's port"},
		{"'none'", "'tls'", "IMAP", `try security = "starttls"`},
		{`"none"`, `"starttls"`, "SMTP", "STARTTLS"},
		{"[imap]", "data = 'adjutant.toml/data'\n[imap]", "data", "a folder that this user can write"},
		{"[imap]", "data = '.'\n[imap]", "data", "adjutant salvage"},
		{"[imap]", "junk = 'Rubbish'\n[imap]", "junk", `no folder "Rubbish"`},
		{"[imap]", "[imap]\nuser = 'other@example.test'", "round trip", "logs in to that address's mailbox"},
	} {
		term.write("adjutant.toml", strings.Replace(sound, test.from, test.to, 1))
		waits := []string{"3m"}
		if test.check == "round trip" {
			waits = []string{"1s", "6s", "40s"} // It takes the whole wait, and on a slow machine a short one fails the logins.
		}
		var out string
		for _, wait := range waits {
			if out, err = term.try("doctor --wait " + wait); strings.Contains(out, "FAIL  "+test.check) && strings.Contains(out, test.advice) {
				break
			}
		}
		_, failure, _ := strings.Cut(out, "FAIL  ")
		if failure, _, _ = strings.Cut(failure, "\n"); err == nil || !strings.HasPrefix(failure, test.check) || !strings.Contains(failure, test.advice) || strings.Contains(out, password) {
			t.Errorf("with %s: %v\n%s", test.to, err, out)
		}
	}
}
