package demo

import (
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"strings"

	"golang.org/x/tools/txtar"

	"adjutant/cmd/adjutant/internal/player"
)

// The game for which the script is written.
const (
	Scenario = "mcphersons-ridge"
	Seed     = "demo"
)

//go:embed script.txt
var script []byte

// A Move is one mail of the script.
type Move struct {
	Seat   string
	Answer string // the Adjutant-Kind of the expected answer; empty if that cannot be foreseen
	Why    string // a sentence that the narrator prints
	Lines  string
}

func moves() []Move {
	var all []Move
	for _, section := range txtar.Parse(script).Files {
		seat, answer, _ := strings.Cut(section.Name, " gets ")
		why, lines, _ := strings.Cut(strings.TrimSpace(string(section.Data)), "\n")
		all = append(all, Move{seat, answer, strings.TrimPrefix(why, "# "), lines})
	}
	return all
}

// Play plays the script at a table, from the opening mails to the final ones. It calls after whenever a move has been
// answered.
func Play(ctx context.Context, table *player.Table, after func(Move, *player.Seat) error) error {
	if err := table.AwaitOpening(ctx); err != nil {
		return err
	}
	left := moves()
	for table.Seats[0].Latest.Kind != "final" {
		var move Move
		move, left = nextMove(table, left)
		seat := table.Seat(move.Seat)
		if seat == nil {
			return errors.New("the game is not over, yet nobody has been asked for orders")
		}
		if err := table.Reply(ctx, seat, move.Lines); err != nil {
			return err
		}
		if got := seat.Latest; got.Kind != move.Answer && (move.Answer != "" || got.Kind == "refusal") {
			return fmt.Errorf("the script did not expect a %s in answer to %q:\n%s", got.Kind, move.Lines, got.Plain)
		}
		if err := after(move, seat); err != nil {
			return err
		}
	}
	return nil
}

// nextMove returns the next move and what is then left of the script.
func nextMove(table *player.Table, left []Move) (Move, []Move) {
	if len(left) > 0 && (left[0].Answer != "" || table.Seat(left[0].Seat).Latest.Kind == "turn") {
		return left[0], left[1:]
	}
	for _, seat := range table.Seats {
		switch seat.Latest.Kind {
		case "turn":
			return Move{Seat: seat.Name, Why: "The " + seat.Name + " player leaves this turn to his staff.", Lines: "auto"}, left
		case "question":
			return Move{Seat: seat.Name, Why: "The " + seat.Name + " player lets his staff answer.", Lines: "auto"}, left
		}
	}
	return Move{}, left
}
