package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Prospects fills in what a piece could do this turn: where a plain move can
// take it, whom it could attack from where, and the verbs open to it.
func (s *Staff) Prospects(g *turn.Game, u *army.Unit, c *core.Counter) {
	var reach []field.Cell
	spent := map[field.Cell]int{}
	can := func(verb string) {
		if !slices.Contains(c.Can, verb) {
			c.Can = append(c.Can, verb)
		}
	}
	eachWay(g, s.doctrine, u, func(gait *Gait) bool {
		for _, step := range gait.Before {
			can(step.Verb)
		}
		return gait.Before == nil && gait.Keep == 0
	}, func(w way) {
		if w.stop.Cell != u.At {
			reach, spent[w.stop.Cell] = append(reach, w.stop.Cell), w.spent()
			can("move")
		}
	})
	slices.Sort(reach)
	c.Reach = g.Field.Names(reach)
	for _, stage := range []turn.Stage{turn.Organizing, turn.Bombarding, turn.Firing, turn.Meleeing} {
		for _, d := range s.doctrine.Deeds(g, u, stage) {
			if can(d.Verb); d.Target != nil {
				target(&c.Targets, d).Here = true
			}
		}
	}
	if u.Troops() && !u.Formation.Marching() {
		s.targetsAfterMove(g, u, reach, spent, &c.Targets)
	}
	for _, t := range c.Targets {
		can(t.Verb)
	}
	c.Ways = s.ways(g, u)
}

// spent is the movement that a piece has used at the end of a way.
func (w way) spent() int { return w.gait.Unit.Spent + w.stop.Cost + w.gait.Keep }

// targetsAfterMove tries the unit in each cell of its reach that has an enemy in range.
func (s *Staff) targetsAfterMove(g *turn.Game, u *army.Unit, reach []field.Cell, spent map[field.Cell]int, all *[]core.Target) {
	enemies := army.Cells(slices.Collect(g.Fighting(u.Side.Enemy())))
	moved := *u
	moved.Status = army.Present
	for _, moved.At = range reach {
		if len(enemies) == 0 || g.Field.Nearest(moved.At, enemies) > s.doctrine.Range(g, u) {
			continue
		}
		moved.Spent = spent[moved.At]
		for _, stage := range []turn.Stage{turn.Firing, turn.Meleeing} {
			for _, d := range s.doctrine.Deeds(g, &moved, stage) {
				t := target(all, d)
				t.From = append(t.From, g.Field.Name(moved.At))
			}
		}
	}
}

func target(all *[]core.Target, d Deed) *core.Target {
	i := slices.IndexFunc(*all, func(t core.Target) bool { return t.Verb == d.Verb && t.Unit == d.Target.Name })
	if i < 0 {
		i, *all = len(*all), append(*all, core.Target{Verb: d.Verb, Unit: d.Target.Name})
	}
	return &(*all)[i]
}
