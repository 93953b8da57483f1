//go:build postoffice

package main

import (
	"context"
	"fmt"
	"mime"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"adjutant/mailer"
)

func TestPostOfficeFullDisk(t *testing.T) {
	newPostOffice(t)
	host, table := install(t), realTable(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	host.newGame("ridge", "mcphersons-ridge")
	d := host.start()
	if out := host.must("doctor"); !strings.Contains(out, "ok    round trip") || !strings.Contains(out, "STARTTLS, its certificate trusted") {
		t.Errorf("the doctor says:\n%s", out)
	}
	if err := table.AwaitOpening(ctx); err != nil {
		t.Fatal(err)
	}

	// With no room for a file, the system fails each write to the database.
	room := func(bytes string) {
		outputOf(t, exec.Command("prlimit", "--pid", fmt.Sprint(d.Process.Pid), "--fsize="+bytes+":unlimited"))
	}
	room("0")
	answered := make(chan error)
	go func() { answered <- table.Reply(ctx, table.Seat("confederate"), "Archer move A11.19") }()
	if !eventually(ctx.Done(), func() bool { return d.count("cannot write to the database") >= 3 }) {
		t.Fatalf("the daemon's log:\n%s", d.logged())
	}
	room("unlimited")
	if err := <-answered; err != nil || table.Seat("union").Latest.Kind != "turn" || !strings.Contains(host.must("status", "ridge", "--json"), `"entry": 1,`) {
		t.Fatalf("%v; the daemon's log:\n%s", err, d.logged())
	}
	for _, secret := range []string{os.Getenv("PO_PASSWORD"), table.Seats[0].Latest.Ticket, table.Seats[1].Latest.Ticket, "A11.19"} {
		if d.count(secret) > 0 {
			t.Errorf("the log has %q:\n%s", secret, d.logged())
		}
	}
}

// GnuPG must take the host's signature and open its encryption, and the host must read GnuPG's.
func TestPostOfficeEncryption(t *testing.T) {
	newPostOffice(t)
	host, table := install(t), realTable(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	his, ours := newGnuPG(t, "rebel@example.test"), newGnuPG(t, "referee@example.test")
	config, _ := os.ReadFile(filepath.Join(host.dir, "adjutant.toml"))
	host.write("adjutant.toml", "pgp_key = '"+host.write("host.asc", ours.run("", "--armor", "--export-secret-keys"))+"'\n"+string(config))
	host.must("new", "ridge", "--scenario", "mcphersons-ridge", "--union", "union@example.test", "--confederate", "rebel@example.test",
		"--confederate-key", host.write("rebel.asc", his.run("", "--armor", "--export")))
	host.start()
	if err := table.AwaitOpening(ctx); err != nil {
		t.Fatal(err)
	}
	rebel := table.Seat("confederate")
	for _, file := range rebel.Latest.Attachments {
		if file.Name == "adjutant.asc" {
			his.run(string(file.Data), "--import")
		}
	}
	_, params, _ := mime.ParseMediaType(rebel.Latest.Header("Content-Type"))
	parts := strings.Split(string(rebel.Latest.Raw), "\r\n--"+params["boundary"])
	_, signature, _ := strings.Cut(parts[2], "\r\n\r\n")
	his.run(strings.TrimPrefix(parts[1], "\r\n"), "--verify", filepath.Join(host.dir, host.write("opening.sig", signature)), "-")

	sealed := his.run("ticket "+rebel.Latest.Ticket+"\nencrypt on\nArcher move A11.19\n",
		"--armor", "--sign", "--encrypt", "--trust-model=always", "--recipient=referee@example.test")
	raw, _ := mailer.Outgoing{From: rebel.Address, To: rebel.Latest.From, ID: "1@example.test", Text: sealed}.Bytes()
	if err := rebel.Send(ctx, rebel.Latest.From, raw); err != nil {
		t.Fatal(err)
	}
	answer, err := rebel.Next(ctx)
	if err != nil || answer.Kind != "result" || strings.Contains(string(answer.Raw), "Archer move") {
		t.Fatalf("%v; the answer:\n%.2000s", err, answer.Raw)
	}
	if opened := his.run(string(answer.Attachments[0].Data), "--status-fd=1", "--decrypt"); !strings.Contains(opened, "GOODSIG") || !strings.Contains(opened, "Archer") {
		t.Errorf("GnuPG made of the answer:\n%.2000s", opened)
	}
}
