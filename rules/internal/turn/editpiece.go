package turn

import (
	"fmt"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Illegal says why a piece may not stand where it does, or returns nil.
func (g *Game) Illegal(u *army.Unit) error {
	if !u.Active() {
		return nil
	}
	cell := g.Field.Name(u.At)
	var with []string
	for other := range g.In(u.At) {
		if other.Side != u.Side {
			return fmt.Errorf("%s cannot share %s with the enemy's %s", u.Name, cell, other.Name)
		}
		if other != u && other.Fights() {
			with = append(with, other.Name)
		}
	}
	if !g.Standable(u, u.At) {
		return fmt.Errorf("%s is prohibited ground for %s (%s)", cell, u.Name, g.Cite.Prohibited)
	}
	if !g.System.Fits(g, u, u.At) {
		if with != nil {
			cell += " with " + core.List(with, "and")
		}
		return fmt.Errorf("there is no room for %s in %s (%s)", u.Name, cell, g.Cite.Stacking)
	}
	return nil
}

func (g *Game) editRemove(u *army.Unit) (string, error) {
	if u.Status == army.Eliminated || u.Status == army.Departed {
		return "", fmt.Errorf("%s is already off the field", u.Name)
	}
	g.Remove(u, army.Departed)
	return u.Name + " is taken off the field, which counts as no loss.", nil
}

// Locate reads a cell's name or a place's.
func (g *Game) Locate(name string) (field.Cell, error) {
	if c, _ := g.Field.Parse(strings.ReplaceAll(name, " ", "")); c != field.Nowhere {
		return c, nil
	}
	if p := g.Field.Place(name); p != nil {
		return p.At, nil
	}
	return field.Nowhere, fmt.Errorf("this map has no %s or place called %q", g.Field.Noun(), name)
}

func (g *Game) editPlace(u *army.Unit, where string, restore bool) (string, error) {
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

func (g *Game) editStrength(u *army.Unit, number string) (string, error) {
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

func (g *Game) editState(u *army.Unit, state string, on bool) (string, error) {
	text := u.Name + " is now " + state + "."
	if !on {
		text = u.Name + " is no longer " + state + "."
	}
	if done, err := g.System.Amend(g, u, state, on); done || err != nil {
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

// CheckSetUp notes a fault on the row of each piece that is set up where it may not stand.
func (r *Rules) CheckSetUp() {
	g := r.Blank()
	g.Options, g.House = r.Defaults, r.house(r.Defaults)
	for u := range g.All() {
		if err := g.Illegal(u); err != nil {
			r.Rows[u.ID].Fault("%v", err)
		}
	}
}
