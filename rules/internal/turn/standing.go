package turn

import (
	"cmp"
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// Decision is a kind of mid-turn choice, and the standing order that settles it.
type Decision struct {
	Name  string
	Title string // of the prompt that asks it
	Help  string
	// Values are what the standing order can be, the default first. With "ask" the player is asked,
	// with "auto" the staff chooses, and any other value picks the Choice whose When equals it.
	Values []string
	// SideOnly is true if the standing order can be set only for a whole side, and not for single units.
	SideOnly bool
}

// Decisions lists the standing orders of the system and of the options that are on.
func (g *Game) Decisions() []Decision {
	var all []Decision
	for _, o := range g.House {
		all = append(all, o.Decisions...)
	}
	return all
}

func findDecision(r *Rules, name string) *Decision {
	for i := range r.decisions {
		if r.decisions[i].Name == name {
			return &r.decisions[i]
		}
	}
	return nil
}

// Standing returns a side's standing order on a decision for a piece: the
// piece's own, else its nearest leader's, else the side's, else the default.
func (g *Game) Standing(s core.Side, id army.ID, kind string) string {
	return cmp.Or(g.OwnStanding(s, id, kind), findDecision(g.Rules, kind).Values[0])
}

// OwnStanding is like Standing, but returns "" if the player has set nothing.
func (g *Game) OwnStanding(s core.Side, id army.ID, kind string) string {
	if orders := g.Sides[s.Index()].Standing; len(orders) > 0 {
		for ; id != army.Nobody; id = g.Unit(id).Under {
			if value, set := orders[g.Unit(id).Name+" "+kind]; set {
				return value
			}
		}
		return orders[kind]
	}
	return ""
}

// readStanding checks "standing [UNIT] KIND VALUE", and returns its key and value.
func readStanding(g *Game, side core.Side, s order.Step) (key, value string, why *core.Refusal) {
	var names []string
	for _, d := range g.Decisions() {
		names = append(names, d.Name)
	}
	if len(s.Words) == 0 || len(s.Words) > 2 || len(s.Units) > 1 {
		return "", "", core.Refuse("", "a standing order is a name and a value, with a unit before them if you like").
			Try(`Write "standing [UNIT] NAME VALUE", where NAME is %s.`, core.List(names, "or"))
	}
	if key = s.Words[0]; !slices.Contains(names, key) {
		return "", "", core.Refuse("", "this game has no standing order %q", key).Try("It has %s.", core.List(names, "and"))
	}
	d := findDecision(g.Rules, key)
	if value = s.Words[len(s.Words)-1]; !slices.Contains(d.Values, value) && value != "default" {
		why = core.Refuse("", "the standing order %s cannot be %q", key, value)
		if len(s.Words) == 1 {
			why = core.Refuse("", "the standing order %s needs a value", key)
		}
		return "", "", why.Try("It can be %s.", core.List(d.Values, "or"))
	}
	for _, u := range g.ByIDs(s.Units) {
		if d.SideOnly {
			return "", "", core.Refuse("", "the standing order %s is for a whole side", key).Try("Leave out %s.", u.Name)
		}
		if u.Status == army.Absent || u.Side != side {
			return "", "", core.Refuse("", "%s is not one of your pieces", u.Name).Try(`Write "standing %s %s" for your whole side.`, key, value)
		}
		key = u.Name + " " + key
	}
	return key, value, nil
}

func setStanding(g *Game, side core.Side, key, value string) {
	state := &g.Sides[side.Index()]
	orders := map[string]string{}
	maps.Copy(orders, state.Standing)
	if orders[key] = value; value == "default" {
		delete(orders, key)
	}
	state.Standing = orders
	g.EmitSecret(core.Labelled("Standing order", core.Event{Kind: core.EventOrder, Side: side, Text: key + " " + value + "."}))
}
