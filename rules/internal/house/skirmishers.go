package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// skirmishLink is the distance over which skirmishers pass on command (H-XII.C). It is also the distance within which
// an enemy may fire at them without moving first (H-IV.B.7).
const skirmishLink = 2

// Skirmishers returns the option skirmishers. Small units fight in open order, and dismounted cavalry may be ordered to.
// It must come after Command in a system's list, because it passes on the command that Command has marked.
func Skirmishers(s Scale, c *Charts) *turn.Option {
	cost := c.skirmish * s.MP
	return &turn.Option{
		Name: "skirmishers", Rulebook: rulebook,
		Help: "A unit of 100 men or fewer fights as skirmishers, and so may dismounted cavalry and sharpshooters.",
		Verbs: []order.Verb{
			{Word: "skirmish", Form: "UNIT skirmish", Help: "Dismounted cavalry or sharpshooters go into open order, for 2 MP, at any point of the move."},
			{Word: "close", Also: []string{"close up", "close ranks"}, Form: "UNIT close", Help: "Skirmishers close ranks again, for 2 MP."},
		},
		MayFire:  mayShootSkirmisher,
		MayMelee: skirmisherMayMelee,
		Describe: showSkirmishers,
		UnitHooks: turn.UnitHooks{
			Marks: army.Skirmishing,
			Manoeuvres: map[string]manoeuvre{
				"skirmish": func(g *turn.Game, m *turn.Move, _ order.Step) *core.Refusal { return openRanks(g, m, cost) },
				"close":    func(g *turn.Game, m *turn.Move, _ order.Step) *core.Refusal { return closeRanks(g, m, cost) },
			},
			Skirmisher: func(g *turn.Game, u *army.Unit) bool {
				return u.Is(army.Skirmishing) && canSkirmish(u) || s.inOpenOrder(g, u, false)
			},
			TurnStart: func(g *turn.Game, side core.Side) {
				if !g.InDryRun() { // a set-up or the referee may have made a stack; a check cannot tell which enemies are scattered
					for u := range g.All() {
						closeIfStacked(g, u)
					}
				}
				c.relayBySkirmishers(g, side)
			},
			FormationChanged: func(_ *turn.Game, u *army.Unit) {
				u.Marks.Set(army.Skirmishing, u.Is(army.Skirmishing) && u.Formation.Deployed())
			},
			MovesAfter: func(_ *turn.Game, o, other order.Order) bool { // a friend who is to leave the hex does not end the order
				return order.Says(o.Steps, "skirmish") && order.Says(other.Steps, "move")
			},
			Moved: func(g *turn.Game, u *army.Unit, _ field.Cell) {
				for v := range g.In(u.At) {
					closeIfStacked(g, v)
				}
			},
		},
	}
}

// LightTroops reports whether a unit is of a kind that can be told to skirmish.
func LightTroops(u *army.Unit) bool { return u.Kind == army.Cavalry || u.Has("sharpshooters") }

func canSkirmish(u *army.Unit) bool {
	return u.IsTroops() && u.Formation.Deployed() && !u.Is(army.Routed)
}

// alone returns a copy of a unit as it would be with a hex to itself.
func alone(u *army.Unit) *army.Unit {
	apart := *u
	apart.At = field.Nowhere
	return &apart
}

// crowding returns the units in a unit's hex that count against its open order. Wagons never do, nor do guns
// against cavalry (H-XII.B.3, H-IV.B.0).
func crowding(g *turn.Game, u *army.Unit) []*army.Unit {
	return slices.DeleteFunc(g.Stackmates(u, u.At), func(mate *army.Unit) bool {
		return mate.Kind == army.Wagon || mate.Kind == army.Artillery && u.Kind == army.Cavalry
	})
}

// inOpenOrder reports whether a unit skirmishes without an order (H-XII.A.1, H-XII.B.1, H-XII.B.2). If anySize is true,
// it does so whatever its size, unless it is stacked.
func (s Scale) inOpenOrder(g *turn.Game, u *army.Unit, anySize bool) bool {
	if !canSkirmish(u) {
		return false
	}
	men, mates := s.Men(g, u), crowding(g, u)
	for _, mate := range mates {
		if men += s.Men(g, mate); !canSkirmish(mate) {
			return false
		}
	}
	return anySize && len(mates) == 0 || men <= skirmisherSize
}

// closeIfStacked ends the order to skirmish of a unit in a stack (H-XII.B.1), unless it must keep to it (H-IV.A.1c).
func closeIfStacked(g *turn.Game, u *army.Unit) {
	if u.Is(army.Skirmishing) && !u.Is(army.Scattered) && len(crowding(g, u)) > 0 {
		u.Marks &^= army.Skirmishing
	}
}

func openRanks(g *turn.Game, m *turn.Move, cost int) *core.Refusal {
	switch {
	case !LightTroops(&m.Unit) || !canSkirmish(&m.Unit):
		return core.Refuse("H-IV.B.1", "only dismounted cavalry, and sharpshooters in line, can be told to skirmish").
			Try("Any other unit in line does so by itself when it has %d men or fewer.", skirmisherSize)
	case g.House.Skirmisher(g, &m.Unit):
		return nil
	}
	if why := payToReform(g, &m.Unit, cost, "H-IV.B.1", "skirmish"); why != nil {
		return why
	}
	m.Marks |= army.Skirmishing
	g.House.FormationChanged(g, &m.Unit)
	m.Words = append(m.Words, "deploys as skirmishers")
	return nil
}

func closeRanks(g *turn.Game, m *turn.Move, cost int) *core.Refusal {
	switch {
	case !m.Is(army.Skirmishing):
		return core.Refuse("H-IV.B.1", "%s has not been told to skirmish", m.Name).Try(`Leave "close" out. A unit of %d men or fewer always skirmishes.`, skirmisherSize)
	case mustScatter(&m.Unit) || mayChangeOutOfCommand(g, &m.Unit, army.Line) != nil:
		return core.Refuse("H-IV.A.1c", "%s is out of command, and stays in open order", m.Name).Try("%s", barOutOfCommand.Hint)
	}
	if why := spendMP(g, &m.Unit, cost, "H-IV.B.1", "close"); why != nil {
		return why
	}
	m.Marks &^= army.Skirmishing
	g.House.FormationChanged(g, &m.Unit)
	m.Words = append(m.Words, "closes ranks")
	return nil
}

// relayBySkirmishers applies H-XII.C.
func (c *Charts) relayBySkirmishers(g *turn.Game, side core.Side) {
	line := slices.DeleteFunc(slices.Collect(g.CombatUnits(side)), func(u *army.Unit) bool { return !g.House.Skirmisher(g, u) })
	c.relayCommand(g, line, func(u, v *army.Unit) bool { return u.Under == v.Under && within(g, side, u.At, v.At, skirmishLink) })
}

// DismountedSkirmisher reports whether a unit is cavalry on foot and in open order.
func DismountedSkirmisher(g *turn.Game, u *army.Unit) bool {
	return u.Formation == army.Dismounted && g.House.Skirmisher(g, u)
}

// mayShootSkirmisher applies H-IV.B.4 and H-IV.B.7.
func mayShootSkirmisher(g *turn.Game, u, target *army.Unit) *core.Refusal {
	if g.Mover != u.Side || !u.IsTroops() || u.Spent > 0 || u.Began == field.Nowhere || g.Field.Distance(u.At, target.At) <= skirmishLink ||
		!DismountedSkirmisher(g, target) || g.House.Skirmisher(g, u) {
		return nil
	}
	return core.Refuse("H-IV.B.4", "%s has neither moved nor turned, and %s is a skirmish line more than %d hexes off", u.Name, target.Name, skirmishLink).
		Try("Move or turn first.")
}

func skirmisherMayMelee(g *turn.Game, u, target *army.Unit) *core.Refusal {
	rule, hint := "H-III.B.5", "Fire, or come from the rear."
	switch {
	case !g.House.Skirmisher(g, u):
		return nil
	case u.Formation != army.Dismounted:
		if openToSkirmishers(g, target, u) {
			return nil
		}
	case openToDismounted(g, target, u) || DismountedSkirmisher(g, target):
		return nil
	case target.Kind == army.Infantry:
		rule, hint = "H-IV.B.5", "Fire, or work round its flank."
	case cutOff(g, target):
		return nil
	case u.Is(army.Skirmishing):
		rule, hint = "H-IV.B.8", "Close ranks or mount first."
	default:
		rule, hint = "H-IV.B.6", "Mount first."
	}
	return core.Refuse(rule, "%s is a skirmish line, and cannot melee %s", u.Name, target.Name).Try("%s", hint)
}

// showSkirmishers marks in a view each unit that is in open order, whether or not it was ordered to skirmish.
func showSkirmishers(g *turn.Game, v *core.View) {
	word := army.Skirmishing.Names()[0]
	for c, u := range turn.Counters(g, v) {
		if u.Active() {
			if c.State = slices.DeleteFunc(c.State, func(s string) bool { return s == word }); g.House.Skirmisher(g, u) {
				c.State = append(c.State, word)
			}
		}
	}
}
