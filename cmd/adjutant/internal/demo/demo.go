// Package demo plays a whole game by mail inside one process. It runs the real daemon, the built-in mail servers, and
// two scripted players and a referee who sign with OpenPGP.
package demo

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/player"
	"adjutant/mailer/sandbox"
)

const (
	game    = "demo"
	address = "adjutant@example.test"
	// timeout is far longer than a game needs. It ends the wait for a mail that will never come.
	timeout = 5 * time.Minute
)

// Run plays the game, describes it on out, and saves its mails, maps and journal in dir.
func Run(ctx context.Context, dir string, out io.Writer) error {
	output, err := openOutputDir(dir)
	if err != nil {
		return err
	}
	data, err := os.MkdirTemp("", "adjutant-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	post, err := sandbox.Start()
	if err != nil {
		return err
	}
	defer post.Close()

	host := adjudicator.Host{Address: address, Data: data, IMAP: post.IMAP(address), SMTP: post.SMTP(address)}
	table := &player.Table{OnMail: output.saveMail}
	for _, name := range []string{"union", "confederate", "referee"} {
		mailbox := name + "@example.test"
		client := player.Open(mailbox, post.IMAP(mailbox), post.SMTP(mailbox))
		defer client.Close()
		table.Seats = append(table.Seats, &player.Seat{Name: name, Client: client})
	}
	if err := create(host, table); err != nil {
		return err
	}
	n := &narrator{out: out, host: host}
	n.printIntro(host.IMAP.Server, host.SMTP.Server)
	if err := serveAndPlay(ctx, table, n); err != nil {
		return err
	}
	journal, err := host.Export(game)
	if err != nil {
		return err
	}
	if err := output.write(journalFile, journal); err != nil {
		return err
	}
	return n.printEnding(journal, table.Seat("union").Latest.Head, output)
}

// create gives everyone at the table a key, and makes their game.
func create(host adjudicator.Host, table *player.Table) (err error) {
	keys := map[string][]byte{}
	for _, seat := range table.Seats {
		if keys[seat.Name], seat.Sign, err = newKey(seat.Address); err != nil {
			return fmt.Errorf("making a key for %s: %w", seat.Address, err)
		}
	}
	_, err = host.NewGame(adjudicator.Settings{
		Game: game, Scenario: Scenario, Seed: Seed, Signing: "pgp",
		Union: table.Seat("union").Address, UnionKey: keys["union"],
		Confederate: table.Seat("confederate").Address, ConfederateKey: keys["confederate"],
		Referee: table.Seat("referee").Address, RefereeKey: keys["referee"],
	})
	return err
}

func serveAndPlay(ctx context.Context, table *player.Table, n *narrator) error {
	ctx, stop := context.WithTimeout(ctx, timeout)
	defer stop()
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- n.host.Serve(ctx)
	}()
	err := Play(ctx, table, n.printMove)
	stop()
	return cmp.Or(<-served, err)
}
