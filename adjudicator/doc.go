// Package adjudicator referees games by mail. One mail comes in, one commit is
// made, and mails go out. This package is [Host] and the wiring; the work is done
// by the packages under internal.
//
// [Host.Serve] is the daemon. The other methods of [Host] are commands: they
// reach a running daemon through its socket, and open the database themselves
// when none runs.
//
// A mail takes this path:
//
//	inbox    fetches it, and tries it until it is committed
//	mailin   finds its game and seat, authenticates it and takes out the sender's own lines
//	games    locks and loads the game
//	play     referees the lines in memory, and returns entries and messages
//	mailout  turns the messages into mails
//	games    commits the entries and the mails together
//	outbox   sends each mail until the server has taken it
//
// A command from the shell, a deadline and what a seat's page sends join that path at games. The other packages are:
//
//	lobby, undelivered   mail about no one game; mail that did not arrive
//	command, help        what a typed line is, and typos; the lists of commands
//	table, deadline      seats and their settings; the arithmetic of their clocks
//	draft, ticket        lines kept for a later reply; the secret words
//	journal, archive     entries, dice and their verification; a game as a zip file
//	notice               something to be said to a person, as data
//	report, mapview      a view as text and HTML, and as pictures
//	afteraction          the report of a finished game
//	orderpad             a view as a page on which orders are clicked
//	web                  the server of the seats' pages
//	backups, lease       the files of backups; one daemon for each mailbox
//	lost                 telling the people of a game that a restore or a salvage has lost
//	control, monitor     the commands' socket; health and metrics
package adjudicator
