// Adjutant referees Gettysburg wargames by e-mail.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands defines the command line. Each command is a type with a Run method.
type commands struct {
	Config string `help:"The config file; else ADJUTANT_CONFIG, else adjutant.toml if present." placeholder:"FILE"`

	Demo       demoCommand       `cmd:"" help:"Play a whole game by mail on this machine, and keep its mails and maps."`
	Serve      serveCommand      `cmd:"" help:"Run the daemon; with no config, on a post office of its own on loopback."`
	New        newCommand        `cmd:"" help:"Create a game and mail its opening reports."`
	Referee    refereeCommand    `cmd:"" help:"Overrule a game; the command \"help\" lists the others."`
	Status     statusCommand     `cmd:"" help:"List the games, or show one."`
	Export     exportCommand     `cmd:"" help:"Write a game's journal as JSON."`
	Verify     verifyCommand     `cmd:"" help:"Check an exported journal: its chain, its dice and its rulings."`
	Archive    archiveCommand    `cmd:"" help:"Move a finished game to a zip file, and reclaim its space."`
	Unarchive  unarchiveCommand  `cmd:"" help:"Bring an archived game back."`
	Scenarios  scenariosCommand  `cmd:"" help:"List the scenarios, or check one of your own."`
	Simulate   simulateCommand   `cmd:"" help:"Play many games without mail, and sum them up."`
	Completion completionCommand `cmd:"" help:"Print the completion script for a shell."`
	Complete   completeCommand   `cmd:"" hidden:""`
	Init       initCommand       `cmd:"" help:"Write a config file, with presets for Gmail, Microsoft 365 and Fastmail."`
	Authorize  authorizeCommand  `cmd:"" help:"Give the first OAuth consent for the mailbox, in a browser."`
	Doctor     doctorCommand     `cmd:"" help:"Try the logins, TLS and a mail's round trip, and say how to mend what fails."`
	Backup     backupCommand     `cmd:"" help:"Copy the database and check the copy, whether or not the daemon runs."`
	Restore    restoreCommand    `cmd:"" help:"Go back to a backup."`
	Salvage    salvageCommand    `cmd:"" help:"Check the database; if it is damaged, save the games that are whole and name the rest."`
	Version    versionCommand    `cmd:"" help:"Show the versions of the program and its rules."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the program at once.
	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "adjutant:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var cli commands
	parser, err := kong.New(&cli, kong.Name("adjutant"), kong.Writers(stdout, stderr),
		kong.Description("Adjutant referees Gettysburg wargames by e-mail."),
		kong.BindToProvider(cli.loadConfig), kong.BindToProvider(cli.loadHost),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.PostBuild(refuseRepeats))
	if err != nil {
		return err
	}
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(1, len(args)):], "--help")
	}
	parsed, err := parser.Parse(keepNegatives(args))
	if err != nil {
		return fmt.Errorf("%w (see `adjutant --help`)", err)
	}
	return parsed.Run(&shell{ctx: ctx, out: stdout, err: stderr})
}

// keepNegatives keeps the "-3" of `referee GAME vp union -3` from being taken for a flag.
func keepNegatives(args []string) []string {
	var kept []string
	for i, arg := range args {
		if i > 0 && len(arg) > 1 && arg[0] == '-' && strings.ContainsRune("0123456789", rune(arg[1])) {
			separator := " "
			if strings.HasPrefix(args[i-1], "--") {
				separator = "="
			}
			kept[len(kept)-1] += separator + arg
			continue
		}
		kept = append(kept, arg)
	}
	return kept
}
