package play

import (
	"errors"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// seatCommands has the handler of each command that package command reads as a seat's. A handler is given
// what follows the verb, and returns what the writer is to be told. If it fails it must change nothing.
var seatCommands = map[string]func(m *Match, st *table.Seat, rest string) (notice.Notice, error){
	"zone":    setZone,
	"alias":   setAlias,
	"key":     setOwnKey,
	"encrypt": setEncryption,
	"json":    switchJSON,
	"pad":     switchPad,
	"page":    resetPage,
	"reports": setReports,
	"away":    takeLeave,
	"appeal":  appeal,
	"offer":   offerDraw,
	"accept":  acceptDraw,
	"decline": decline,
	"concede": concede,
	"resign":  concede,
	"confirm": confirmConcession,
	"claim":   claimGame,
	"agree":   agree,
}

// errHalfDone marks a command that failed after it had changed something. Submit then fails as a whole.
var errHalfDone = errors.New("a command failed midway")

// runSeatCommand carries out one command, and tells its writer the result.
func runSeatCommand(m *Match, st *table.Seat, c command.Line) error {
	if m.Over() && !c.AnySeat {
		return errors.New("the game is over")
	}
	n, err := seatCommands[c.Verb](m, st, c.Rest)
	if err == nil {
		m.messageTo(st).tell(n)
	}
	return err
}

// runSheetsCommands carries out the commands in a player's sheet, whatever becomes of his orders. A command
// that must stand alone comes last, and runs only if the mail has no orders and nothing else in it is wrong.
func runSheetsCommands(m *Match, st *table.Seat, lines []string, sh *sheet, drafting bool) error {
	var alone []int
	for _, i := range sh.commands {
		if c := command.Read(lines[i], st.Role()); c.Alone {
			alone = append(alone, i)
		} else if err := unconfirmedLeave(m, st, c, sh.lines); err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		} else if err := runBesideOrders(m, st, c, drafting); err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		}
	}
	for _, i := range alone {
		err := errors.New("this may end or change the game, so send it by itself")
		if !drafting && len(alone) == 1 && sh.refused == nil {
			if m.in.trial != nil {
				continue
			}
			err = runSeatCommand(m, st, command.Read(lines[i], st.Role()))
		}
		if errors.Is(err, errHalfDone) {
			return err
		} else if err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		}
	}
	return nil
}

// runBesideOrders carries out a command that may share its mail with orders. A player often
// sends a corrected sheet again whole, so an `away` that comes with it counts only once.
func runBesideOrders(m *Match, st *table.Seat, c command.Line, drafting bool) error {
	if c.Verb == "away" && drafting && c.Rest != "" && c.Rest == st.PendingLeave {
		m.messageTo(st).tell(notice.Notice{Title: "Your leave is noted already", Text: `To take more, send "away" in a mail with no orders.`})
		return nil
	}
	if err := runSeatCommand(m, st, c); err != nil {
		return err
	}
	m.messageTo(st).Partly = true
	if c.Verb == "away" {
		st.PendingLeave = ""
		if drafting {
			st.PendingLeave = c.Rest
		}
	}
	return nil
}
