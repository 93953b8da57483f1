// Package play referees one game in memory. A seat's lines go in by
// [Match.Submit] and a deadline by [Match.Tick]; journal entries and messages
// come out as [Effects]. It knows nothing of mail or of the database. The caller
// authenticates the lines, stores the effects and delivers the messages.
//
// A command's handler adds entries to the journal and notices to each seat's
// message. Then the match settles: the staff plays its seats, and each person
// who needs one gets a new ticket and a report.
//
// Files named player_* handle a player's lines, referee_* the referee's, and
// seat_* what any seat may write. The rest are the match itself.
package play
