// Package edit parses and carries out the referee's changes to a game: set, remove, restore, vp, option and end.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

var errUsage = errors.New(`an edit is "set UNIT at HEX", "set UNIT strength N", "set UNIT STATE [off]", "remove UNIT", ` +
	`"restore UNIT at HEX", "vp SIDE +N", "option NAME [off]" or "end SIDE|draw"`)

// Apply carries out one of the referee's changes. A change to the position withdraws the
// open prompts, and the step that issued them runs again. If it then has nothing to ask, the
// game plays on. An error may leave g half changed, so the caller should pass a copy.
func Apply(g *turn.Game, line string, d core.Dice) ([]core.Event, error) {
	words := strings.Fields(strings.TrimRight(line, ". \t"))
	if len(words) < 2 {
		return nil, errUsage
	}
	if g.Outcome != nil {
		return nil, errors.New("the game is over; roll it back to change it")
	}
	var err error
	switch verb := strings.ToLower(words[0]); verb {
	case "end":
		err = endGame(g, words[1:])
	case "vp":
		err = awardPoints(g, words[1:])
	case "option":
		err = switchOption(g, words[1:])
	case "set", "remove", "restore":
		err = changePiece(g, verb, words[1], words[2:])
	default:
		err = errUsage
	}
	if err != nil {
		return nil, err
	}
	return g.Play(d), nil
}

func endGame(g *turn.Game, words []string) error {
	winner, named := core.ParseSide(words[0])
	switch {
	case len(words) == 1 && named:
		g.End(core.Outcome{Winner: winner, Text: "The game is ended as a " + winner.Title() + " victory."})
	case len(words) == 1 && strings.EqualFold(words[0], "draw"):
		g.End(core.Outcome{Text: "The game is ended as a draw."})
	default:
		return errors.New(`write "end union", "end confederate" or "end draw"`)
	}
	return nil
}

func awardPoints(g *turn.Game, words []string) error {
	side, named := core.ParseSide(words[0])
	n, err := strconv.Atoi(strings.Join(words[1:], ""))
	if !named || err != nil || n == 0 || n > 9999 || n < -9999 {
		return errors.New(`write "vp union +3" or "vp confederate -2"`)
	}
	g.Awards[side.Index()] += n
	g.Emit(core.Event{Kind: core.EventEdit, Side: side, Text: fmt.Sprintf("The %s score changes by %+d.", side.Title(), n)})
	return nil
}

func switchOption(g *turn.Game, words []string) error {
	on, err := g.Switch(g.Options, []string{strings.Join(words, "=")})
	if err != nil {
		return err
	}
	name, _, _ := strings.Cut(strings.ToLower(words[0]), "=")
	state := "off"
	if slices.Contains(on, name) {
		state = "on"
	}
	if slices.Equal(on, g.Options) {
		return fmt.Errorf("the option %s is already %s", name, state)
	}
	if slices.ContainsFunc(g.Allowed, func(o *turn.Option) bool { return o.Name == name && o.Fixed }) {
		return fmt.Errorf("the option %s shapes the start of a game, and cannot be switched once it has begun", name)
	}
	for _, o := range g.House {
		if o.Name == name && o.SwitchOff != nil {
			if err := o.SwitchOff(g); err != nil {
				return err
			}
		}
	}
	for _, o := range g.House[1:] {
		for u := range g.All() {
			if !slices.Contains(on, o.Name) {
				u.Marks &^= o.Marks
			}
		}
	}
	g.SetOptions(on)
	g.Emit(core.Event{Kind: core.EventEdit, Text: "The option " + name + " is now " + state + "."})
	g.WithdrawPrompts()
	return nil
}
