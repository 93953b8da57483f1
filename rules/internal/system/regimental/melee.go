package regimental

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// assault is a melee against one hex.
type assault struct {
	Attackers []army.ID  `json:"attackers"`
	At        field.Cell `json:"at"`
}

// melees reads the mover's declarations.
type melees turn.Phase

func (m melees) Run(g *turn.Game) {
	b := battleOf(g)
	var assaults []assault
	for u, steps := range g.Orders(m.Side, turn.Meleeing, turn.Verbs("melee", "advance")) {
		for _, s := range steps {
			if why := b.declareMelee(&assaults, u, s, steps); why != nil {
				g.Skip(u, s, why)
			}
		}
	}
	for _, a := range slices.Backward(assaults) {
		g.Push(fight(a))
	}
	if !g.InDryRun() {
		g.Push(handshake{assaults})
	}
}

func (b battle) declareMelee(assaults *[]assault, u *army.Unit, s order.Step, steps []order.Step) *core.Refusal {
	g := b.game
	if s.Verb == "advance" {
		if !order.Says(steps, "melee") {
			return core.Refuse("R-7.7", `"advance" takes a hex that %s's own melee has emptied`, u.Name).Try(`To go forward, write "%s move HEX".`, u.Name)
		}
		u.Marks |= army.Advancing
		return nil
	}
	target, why := tactics.Target(g, u, s)
	if why == nil {
		why = b.mayMelee(u, target)
	}
	if why != nil {
		return why
	}
	if slices.ContainsFunc(*assaults, func(a assault) bool { return slices.Contains(a.Attackers, u.ID) }) {
		return core.Refuse("R-7.1", "%s can be in only one melee", u.Name).Try("Choose one target.")
	}
	i := slices.IndexFunc(*assaults, func(a assault) bool { return a.At == target.At })
	if i < 0 {
		i, *assaults = len(*assaults), append(*assaults, assault{At: target.At})
	}
	if why := g.House.MayCombine(g, u, g.Each((*assaults)[i].Attackers)); why != nil {
		return why
	}
	(*assaults)[i].Attackers = append((*assaults)[i].Attackers, u.ID)
	for _, defender := range stackOf(g, target) {
		g.House.Attacked(g, u, defender, true)
	}
	return nil
}

// stackOf returns a unit and all the others in its hex.
func stackOf(g *turn.Game, u *army.Unit) []*army.Unit { return append(g.Mates(u, u.At), u) }

func (b battle) mayMelee(u, target *army.Unit) *core.Refusal {
	g := b.game
	if why := mayAttack(u, target, "R-7.1"); why != nil {
		return why
	}
	switch apart := tactics.MayClose(g, u, target, "R-7.1", b.sys.terrain); {
	case !u.Troops():
		return core.Refuse("R-7.1", "only infantry and cavalry can melee").Try("Give %s another order.", u.Name)
	case u.Is(army.Disrupted):
		return core.Refuse("R-7.1", "%s is disrupted, and cannot start a melee", u.Name).Try("It can still fire.")
	case apart != nil:
		return apart
	case !tactics.Ahead(g, u, target.At):
		return refuseFacing(u, target, "R-7.1")
	}
	for _, defender := range stackOf(g, target) {
		if why := g.House.MayMelee(g, u, defender); why != nil {
			return why
		}
	}
	return nil
}

// combatants returns those who can still fight in a melee; if either list is empty, both are.
func combatants(g *turn.Game, a assault) (attackers, defenders []*army.Unit) {
	attackers = slices.DeleteFunc(g.Each(a.Attackers), func(u *army.Unit) bool {
		return !u.Active() || u.Is(army.Routed) || g.Field.Distance(u.At, a.At) != 1
	})
	for u := range g.In(a.At) {
		if len(attackers) > 0 && u.Fights() && u.Side != attackers[0].Side && !u.Is(army.Withdrawing) { // H-IV.C.R3
			defenders = append(defenders, u)
		}
	}
	if defenders == nil {
		return nil, nil
	}
	return attackers, defenders
}

// handshake lets the options offer each defender a retreat or a white flag.
type handshake struct {
	Assaults []assault `json:"assaults"`
}

func (h handshake) Run(g *turn.Game) {
	b := battleOf(g)
	var clashes []turn.Melee
	for _, a := range h.Assaults {
		attackers, defenders := combatants(g, a)
		for _, u := range defenders {
			c := turn.Melee{Attacker: worstAttacker(g, attackers, u), Attackers: attackers, Defender: u, Odds: b.oddsOf(attackers, defenders).String, Stand: stand{}}
			if !house.DismountedSkirmisher(g, u) {
				c.Denied = []*core.Refusal{core.Refuse("R-7.8", "%s is not a line of dismounted skirmishers, and cannot retreat before a melee", u.Name)}
			}
			clashes = append(clashes, c)
		}
	}
	if tactics.Handshake(g, clashes); g.Waits() {
		return
	}
	for _, c := range clashes { // with no choice, the defender may not have been asked, and so not told
		if len(c.Denied) > 0 && c.Denied[0].Rule != "R-7.8" {
			g.EmitOf(core.EventNote, c.Denied[0].Rule, c.Defender, c.Denied[0].Why+".")
		}
	}
}

// worstAttacker returns the attacker from whom it is hardest to slip away: one behind the unit, or else the one that began nearest.
func worstAttacker(g *turn.Game, attackers []*army.Unit, u *army.Unit) *army.Unit {
	gap := func(v *army.Unit) int {
		switch {
		case house.FromRear(g, u, v):
			return 0
		case v.Began == field.Nowhere:
			return field.Far
		}
		return g.Field.Distance(v.Began, u.At)
	}
	return slices.MinFunc(attackers, func(v, w *army.Unit) int { return gap(v) - gap(w) })
}

// stand is a defender's staying where it is, for the fight that is already on the stack.
type stand struct{}

func (stand) Run(*turn.Game) {}
