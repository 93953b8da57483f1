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

// A change describes what was done to a piece. Its two parts together make a sentence
// without its full stop, and either may be empty.
type change struct {
	shown  string // what anyone could see on the map
	record string // what appears only in its side's records, such as a strength
}

// changePiece carries out "set", "remove" or "restore".
func changePiece(g *turn.Game, verb, name string, words []string) error {
	u, err := g.Find(name)
	if err != nil {
		return err
	}
	var result change
	what := strings.ToLower(strings.Join(words, " "))
	first, rest, _ := strings.Cut(what, " ")
	switch {
	case verb == "remove" && what == "":
		result, err = remove(g, u)
	case verb != "remove" && (first == "at" || first == "to"):
		result, err = place(g, u, rest, verb == "restore")
	case verb != "set" || what == "":
		err = errUsage
	case offField(u):
		err = fmt.Errorf(`%s is off the field; write "restore %[1]s at HEX" first`, u.Name)
	case first == "strength":
		result, err = setStrength(g, u, rest)
	case rest != "" && strings.Trim(rest, "0123456789") == "":
		result.record, err = setCount(g, u, first, rest)
	case rest == "" || rest == "on" || rest == "off":
		result, err = setState(g, u, first, rest != "off")
	default:
		err = errUsage
	}
	if err == nil && g.Edited != nil {
		g.Edited(g, u)
	}
	if err == nil {
		err = tactics.CheckPlacement(g, u)
	}
	if err != nil {
		return err
	}
	announce(g, u, result)
	g.WithdrawPrompts()
	return nil
}

// announce emits a change. With Catalogue.SecretRecords, the enemy and observers get only
// the part that shows on the map.
func announce(g *turn.Game, u *army.Unit, c change) {
	full := g.EventOf(core.EventEdit, "", u, c.shown+c.record+".")
	if !g.SecretRecords || c.record == "" {
		g.Emit(full)
		return
	}
	public := g.EventOf(core.EventEdit, "", u, c.shown+".")
	if c.shown == "" {
		public = core.Event{Kind: core.EventEdit, Side: u.Side, Text: "The referee has corrected a record that only the " + u.Side.Title() + " side may see."}
	}
	public.Hidden = core.Everyone &^ core.AllBut(u.Side)
	g.EmitSecret(full)
	g.Emit(public)
}

func offField(u *army.Unit) bool { return u.Status == army.Eliminated || u.Status == army.Departed }

// setCount sets a number that a system keeps for a piece, such as its stragglers.
func setCount(g *turn.Game, u *army.Unit, what, number string) (string, error) {
	n, err := strconv.Atoi(number)
	if g.SetCount == nil || err != nil {
		return "", errUsage
	}
	return g.SetCount(g, u, what, n)
}

func remove(g *turn.Game, u *army.Unit) (change, error) {
	if offField(u) {
		return change{}, fmt.Errorf("%s is already off the field", u.Name)
	}
	g.Remove(u, army.Departed)
	return change{shown: u.Name + " is taken off the field, which counts as no loss"}, nil
}

func place(g *turn.Game, u *army.Unit, where string, restore bool) (change, error) {
	c, err := g.Locate(where)
	switch {
	case err != nil:
		return change{}, err
	case offField(u) && !restore:
		return change{}, fmt.Errorf(`%s is off the field; write "restore %[1]s at %s"`, u.Name, g.Field.Name(c))
	case restore && u.Status == army.Present:
		return change{}, fmt.Errorf(`%s is on the field; write "set %[1]s at %s"`, u.Name, g.Field.Name(c))
	}
	result := change{shown: u.Name + " is placed in " + g.Field.Name(c)}
	if u.Status == army.Eliminated {
		u.Strength, u.Marks = u.Start, u.Marks&army.Repl
		if u.IsCombatUnit() {
			result.record = fmt.Sprintf(", at its starting strength of %d", u.Start)
		}
	}
	if u.Began == u.At {
		u.Began = c
	}
	g.Place(u, c)
	return result, nil
}

func setStrength(g *turn.Game, u *army.Unit, number string) (change, error) {
	n, err := strconv.Atoi(number)
	switch {
	case !u.IsCombatUnit():
		return change{}, fmt.Errorf("%s has no strength", u.Name)
	case err != nil || n < 0 || n > u.Full:
		return change{}, fmt.Errorf("%s's strength is a whole number from 0 to %d", u.Name, u.Full)
	}
	if u.Strength, u.Start = n, max(u.Start, n); n == 0 {
		g.Remove(u, army.Eliminated)
		return change{shown: u.Name + " is eliminated"}, nil
	}
	return change{record: fmt.Sprintf("%s's strength is now %d", u.Name, n)}, nil
}

// shownMarks are the states that the enemy can see on the map.
const shownMarks = army.Routed | army.Paroled | army.Repl

func setState(g *turn.Game, u *army.Unit, state string, on bool) (change, error) {
	mark, result := army.ParseMark(state), change{record: u.Name + " is now " + state}
	if !on {
		result.record = u.Name + " is no longer " + state
	}
	if mark&shownMarks != 0 {
		result = change{shown: result.record}
	}
	if handled, err := g.System.SetState(g, u, state, on); handled || err != nil {
		return result, err
	}
	fighting, marching := u.Kind.Formations()
	switch f := army.Formation(state); {
	case f == fighting || f == marching:
		if u.Formation = marching; (f == fighting) == on {
			u.Formation = fighting
		}
		return change{shown: fmt.Sprintf("%s's formation is now %s", u.Name, u.Formation)}, nil
	case mark == army.Paroled && u.IsCombatUnit() && u.Status == army.Present:
		g.Parole(u, on)
		u.Marks, u.Route = u.Marks&^(army.Withdrawing|army.Building), nil
	case mark == army.Repl && u.Kind == army.Leader, mark == army.Routed && u.IsCombatUnit(), mark == army.Withdrawing && !on:
		u.Marks.Set(mark, on)
	default:
		return change{}, fmt.Errorf("%q is no state that %s can be put in; try a formation, routed, paroled, or for a leader, repl", state, u.Name)
	}
	return result, nil
}
