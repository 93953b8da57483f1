package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// Dismount returns the option dismount. Only Union cavalry may dismount when it is out of command.
// A system in which all dismounted cavalry are skirmishers passes nil for c.
func Dismount(s Scale, c *Charts) *turn.Option {
	o := &turn.Option{
		Name: "dismount", Rulebook: rulebook,
		Help: "Confederate cavalry dismounts only in command; Union cavalry that dismounts out of command does so as skirmishers.",
		MayChangeFormation: func(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
			if to == army.Dismounted && u.Side == core.Confederate && u.Is(army.OutOfCommand) && separatedLeader(g, u) == nil { // H-II.E.2c
				return core.Refuse("H-IV.A.1a", "%s is out of command, and cannot dismount", u.Name).Try("%s", barOutOfCommand.Hint)
			}
			return nil
		},
	}
	if c == nil {
		return o
	}
	o.Needs = []string{"command", "skirmishers"}
	o.Marks = army.Scattered
	o.SheetStart = markScattered
	o.ChangeCost = func(g *turn.Game, u *army.Unit) int {
		onFoot := alone(u)
		onFoot.Formation = army.Dismounted
		if u.Formation == army.Mounted && mustScatter(u) && !g.House.Skirmisher(g, onFoot) {
			return c.skirmish * s.MP
		}
		return 0
	}
	o.FormationChanged = func(_ *turn.Game, u *army.Unit) {
		if u.Formation == army.Dismounted && mustScatter(u) {
			u.Marks |= army.Skirmishing
		}
	}
	return o
}

// mustScatter reports whether H-IV.A.1c binds a unit in its own turn.
func mustScatter(u *army.Unit) bool {
	return u.Side == core.Union && u.Kind == army.Cavalry && u.Is(army.OutOfCommand)
}

// markScattered marks the cavalry that H-IV.A.1c binds. Unlike the mark for being out of command, this one lasts
// through the enemy's turn.
func markScattered(g *turn.Game, side core.Side) {
	for u := range g.Of(side) {
		u.Marks.Set(army.Scattered, mustScatter(u))
		closeIfStacked(g, u)
	}
}
