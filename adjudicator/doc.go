// Package adjudicator is the referee's desk: seats, tickets, drafts, deadlines
// and the referee's commands. One mail comes in, one commit is made, and mails go out.
//
// [Host.Serve] is the daemon. The other methods of [Host] are commands: they
// reach a running daemon through its socket, and open the database themselves
// when none runs.
//
// # The way of a mail
//
// A desk is a host with its database open. It reads a mail, finds its game, and
// loads that as a sitting. The sitting finds out whose the mail is and obeys its
// lines, which add entries to the journal and notices to each seat's letter.
// Then it settles who needs a new ticket and who a report, turns the letters
// into mails, and commits all of it together. A command from the shell and a
// deadline's alarm are sittings too, with no mail behind them.
//
// Files are named for their stage on that way, or for whose commands they hold:
//
//	host       the commands, the daemon's wiring, new games and backups
//	archive    moving a finished game out of the database, and back
//	desk       the database, the locks and the clock
//	incoming   a mail's game, its author and his own lines; refusals; mail set aside
//	lobby      mail about no one game, and games created by mail
//	game       the sitting: its journal, tickets, staff and deadlines
//	seat       what anybody at the table may ask or set
//	player     sheets of orders, appeals, draws and concessions
//	referee    rulings, their dry run, and consent to those of one who also plays
//	outgoing   letters, their attachments, and mail that did not arrive
//
// What needs no sitting lies under internal:
//
//	inbox, outbox       each mail fetched until it is done, and sent until it is taken
//	journal, archive    entries, dice and their check; a game as a zip file
//	table, deadline     seats and what they have settled; the arithmetic of their clocks
//	draft, form, ticket lines kept for a later reply; settings in a mail; the secret words
//	report, mapview     a view as text and HTML, and as pictures
//	orderpad            a view as a page on which orders are clicked
//	control, monitor    the commands' socket; health and metrics
package adjudicator
