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

// melees is the melee phase. It reads the moving side's melee orders.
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
	target, why := meleeTarget(g, u, s)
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
	if why := g.House.MayCombine(g, u, g.ByIDs((*assaults)[i].Attackers)); why != nil {
		return why
	}
	(*assaults)[i].Attackers = append((*assaults)[i].Attackers, u.ID)
	for _, defender := range defendersWith(g, u, target) {
		g.House.Attacked(g, u, defender, true)
	}
	return nil
}

// meleeTarget returns the enemy that a step names. If it names a hex, that is the top unit of those that would fight there.
func meleeTarget(g *turn.Game, u *army.Unit, s order.Step) (*army.Unit, *core.Refusal) {
	target, why := tactics.Target(g, u, s)
	if why == nil && s.Units == nil && g.House.Spares(g, u, target) {
		target = defendersWith(g, u, target)[0]
	}
	return target, why
}

// defendersWith returns the units that an attacker would fight beside its target, and then the target.
func defendersWith(g *turn.Game, attacker, target *army.Unit) []*army.Unit {
	mates := slices.DeleteFunc(g.Stackmates(target, target.At), func(v *army.Unit) bool { return g.House.Spares(g, attacker, v) })
	return append(mates, target)
}

func (b battle) mayMelee(u, target *army.Unit) *core.Refusal {
	g := b.game
	if why := mayAttack(u, target, "R-7.1"); why != nil {
		return why
	}
	switch apart := tactics.MayClose(g, u, target, "R-7.1", b.sys.terrain); {
	case !u.IsTroops():
		return core.Refuse("R-7.1", "only infantry and cavalry can melee").Try("Give %s another order.", u.Name)
	case u.Is(army.Disrupted):
		return core.Refuse("R-7.1", "%s is disrupted, and cannot start a melee", u.Name).Try("It can still fire.")
	case apart != nil:
		return apart
	case !tactics.Ahead(g, u, target.At):
		return refuseFacing(u, target, "R-7.1")
	}
	for _, defender := range defendersWith(g, u, target) {
		if why := g.House.MayMelee(g, u, defender); why != nil {
			return why
		}
	}
	return nil
}

// combatants returns the units that can still fight in a melee. If either list would be empty, both are.
func combatants(g *turn.Game, a assault) (attackers, defenders []*army.Unit) {
	attackers = slices.DeleteFunc(g.ByIDs(a.Attackers), func(u *army.Unit) bool {
		return !u.Active() || u.Is(army.Routed) || g.Field.Distance(u.At, a.At) != 1
	})
	for u := range g.In(a.At) {
		out := func(attacker *army.Unit) bool { return attacker.Side == u.Side || g.House.Spares(g, attacker, u) }
		if len(attackers) > 0 && u.IsCombatUnit() && !slices.ContainsFunc(attackers, out) {
			defenders = append(defenders, u)
		}
	}
	if defenders == nil {
		return nil, nil
	}
	return attackers, defenders
}

// handshake lets the house options offer each defender a retreat or a surrender.
type handshake struct {
	Assaults []assault `json:"assaults"`
}

func (h handshake) Run(g *turn.Game) {
	b := battleOf(g)
	var offers []turn.Melee
	for _, a := range h.Assaults {
		attackers, defenders := combatants(g, a)
		for _, u := range defenders {
			c := turn.Melee{Attacker: attackers[0], Attackers: attackers, Defender: u, Odds: b.oddsOf(attackers, defenders).String, Stand: stand{}}
			if !house.DismountedSkirmisher(g, u) {
				c.Denied = []*core.Refusal{core.Refuse("R-7.8", "%s is not a line of dismounted skirmishers, and cannot retreat before a melee", u.Name)}
			}
			offers = append(offers, c)
		}
	}
	if tactics.Handshake(g, offers); g.Waits() {
		return
	}
	for _, c := range offers { // a defender with no choice may not have been asked, so report why it could not retreat
		if len(c.Denied) > 0 && c.Denied[0].Rule != "R-7.8" {
			g.EmitOf(core.EventNote, c.Denied[0].Rule, c.Defender, c.Denied[0].Why+".")
		}
	}
}

// stand is the step for a defender who stays. It does nothing, since the fight is already scheduled.
type stand struct{}

func (stand) Run(*turn.Game) {}
