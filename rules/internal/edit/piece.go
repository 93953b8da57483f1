package edit

import (
	"fmt"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func editPiece(g *turn.Game, verb, name string, words []string) error {
	u, err := g.Find(name)
	if err != nil {
		return err
	}
	var text string
	what := strings.ToLower(strings.Join(words, " "))
	first, rest, _ := strings.Cut(what, " ")
	switch {
	case verb == "remove" && what == "":
		text, err = editRemove(g, u)
	case verb != "remove" && (first == "at" || first == "to"):
		text, err = editPlace(g, u, rest, verb == "restore")
	case verb != "set" || what == "":
		err = errEdit
	case u.Status == army.Eliminated || u.Status == army.Departed:
		err = fmt.Errorf(`%s is off the field; write "restore %[1]s at HEX" first`, u.Name)
	case first == "strength":
		text, err = editStrength(g, u, rest)
	case rest != "" && strings.Trim(rest, "0123456789") == "":
		text, err = editCount(g, u, first, rest)
	case rest == "" || rest == "on" || rest == "off":
		text, err = editState(g, u, first, rest != "off")
	default:
		err = errEdit
	}
	if err == nil && g.Edited != nil {
		g.Edited(g, u)
	}
	if err == nil {
		err = tactics.Illegal(g, u)
	}
	if err != nil {
		return err
	}
	g.EmitOf(core.EventEdit, "", u, text)
	g.WithdrawPrompts()
	return nil
}

// editCount sets a number that a system keeps for a piece, such as its stragglers.
func editCount(g *turn.Game, u *army.Unit, what, number string) (string, error) {
	n, err := strconv.Atoi(number)
	if g.SetCount == nil || err != nil {
		return "", errEdit
	}
	return g.SetCount(g, u, what, n)
}

func editRemove(g *turn.Game, u *army.Unit) (string, error) {
	if u.Status == army.Eliminated || u.Status == army.Departed {
		return "", fmt.Errorf("%s is already off the field", u.Name)
	}
	g.Remove(u, army.Departed)
	return u.Name + " is taken off the field, which counts as no loss.", nil
}

func editPlace(g *turn.Game, u *army.Unit, where string, restore bool) (string, error) {
	c, err := g.Locate(where)
	gone := u.Status == army.Eliminated || u.Status == army.Departed
	switch {
	case err != nil:
		return "", err
	case gone && !restore:
		return "", fmt.Errorf(`%s is off the field; write "restore %[1]s at %s"`, u.Name, g.Field.Name(c))
	case restore && u.Status == army.Present:
		return "", fmt.Errorf(`%s is on the field; write "set %[1]s at %s"`, u.Name, g.Field.Name(c))
	}
	text := u.Name + " is placed in " + g.Field.Name(c)
	if u.Status == army.Eliminated {
		u.Strength, u.Marks = u.Start, u.Marks&army.Repl
		if u.Fights() {
			text += fmt.Sprintf(", at its starting strength of %d", u.Start)
		}
	}
	if u.Began == u.At {
		u.Began = c
	}
	g.Place(u, c)
	return text + ".", nil
}

func editStrength(g *turn.Game, u *army.Unit, number string) (string, error) {
	n, err := strconv.Atoi(number)
	switch {
	case !u.Fights():
		return "", fmt.Errorf("%s has no strength", u.Name)
	case err != nil || n < 0 || n > u.Full:
		return "", fmt.Errorf("%s's strength is a whole number from 0 to %d", u.Name, u.Full)
	}
	if u.Strength, u.Start = n, max(u.Start, n); n == 0 {
		g.Remove(u, army.Eliminated)
		return u.Name + " is eliminated.", nil
	}
	return fmt.Sprintf("%s's strength is now %d.", u.Name, n), nil
}

func editState(g *turn.Game, u *army.Unit, state string, on bool) (string, error) {
	text := u.Name + " is now " + state + "."
	if !on {
		text = u.Name + " is no longer " + state + "."
	}
	if done, err := g.System.SetState(g, u, state, on); done || err != nil {
		return text, err
	}
	fighting, marching := u.Kind.Formations()
	switch f, mark := army.Formation(state), army.ParseMark(state); {
	case f == fighting || f == marching:
		if u.Formation = marching; (f == fighting) == on {
			u.Formation = fighting
		}
		return fmt.Sprintf("%s's formation is now %s.", u.Name, u.Formation), nil
	case mark == army.Paroled && u.Fights() && u.Status == army.Present:
		g.Parole(u, on)
		u.Marks, u.Route = u.Marks&^(army.Withdrawing|army.Building), nil
	case mark == army.Repl && u.Kind == army.Leader, mark == army.Routed && u.Fights(), mark == army.Withdrawing && !on:
		u.Marks.Set(mark, on)
	default:
		return "", fmt.Errorf("%q is no state that %s can be put in; try a formation, routed, paroled, or for a leader, repl", state, u.Name)
	}
	return text, nil
}
