package plan

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// A piece may reach hundreds of cells, which are too many to try. So one trial is stopped at the piece's move, and
// its reach is taken there, with all the earlier moves made. Only the cells where more may be at stake are tried.

// move is a cell that the piece can be sent to, with the line that sends it.
type move struct {
	to              field.Cell
	steps           []order.Step // with the cell left to be tapped
	way             int          // 0 unless it needs other steps than the line has
	unsure, partial bool
}

// moves returns where the piece can go, each cell by the first way that leads there.
func (c *chooser) moves() (all []move) {
	taken := map[field.Cell]bool{c.piece.At: true}
	needed := c.isNeeded()
	for i, line := range c.ways() {
		for _, entry := range c.entryCells() {
			r := c.survey(line, entry)
			if r == nil {
				continue
			}
			r.needed = needed
			for _, m := range r.moves(taken) {
				m.way, taken[m.to] = i, true
				all = append(all, m)
			}
		}
	}
	return all
}

// moveChoices gathers moves that make the same change into one choice.
func (c *chooser) moveChoices(moves []move) (all []core.Choice) {
	var first []move
	same := func(a, b order.Step) bool { return a.Verb == b.Verb && slices.Equal(a.Words, b.Words) }
	for _, m := range moves {
		i := slices.IndexFunc(first, func(o move) bool {
			return o.way == m.way && o.unsure == m.unsure && o.partial == m.partial && slices.EqualFunc(o.steps, m.steps, same)
		})
		if i < 0 {
			i, first = len(first), append(first, m)
			all = append(all, c.write(core.Choice{Kind: "move", Extra: m.way > 0, Unsure: m.unsure, Partial: m.partial}, c.rewrite(m.steps)))
		}
		all[i].Cells = append(all[i].Cells, c.game.Field.Name(m.to))
	}
	return all
}

func (c *chooser) stepInPlace() order.Step {
	return order.Step{Verb: "move", Cells: []field.Cell{c.piece.Where()}}
}

// ways returns the lines by which the piece might move: the one that it has, and then some with other changes of formation.
func (c *chooser) ways() [][]order.Step {
	g := c.game
	line := slices.DeleteFunc(put(g, c.steps, going, c.stepInPlace()), func(s order.Step) bool {
		return s.Verb == "extend" || s.Verb == "merge" || s.Verb == "top" || s.Verb == "face" && s.Cells != nil && order.Says(c.steps, "move") // these suit only the cell for which they were given
	})
	all := [][]order.Step{line}
	if first := inSlot(g, line, forming); first.Verb != "" {
		plain := put(g, line, forming)
		if !order.Says(c.steps, "move") {
			plain = put(g, plain, closing, first)
		}
		return append(all, plain)
	}
	fighting, marching := c.piece.Kind.Formations()
	for _, f := range []army.Formation{fighting, marching} {
		if f != c.piece.Formation && f != "" && g.Grammar.Verb(f.Verb()) != nil {
			all = append(all, put(g, line, forming, order.Step{Verb: f.Verb()}))
		}
	}
	if c.piece.Formation.Marching() { // to join a stack that has deployed
		all = append(all, put(g, line, closing, order.Step{Verb: fighting.Verb()}))
	}
	return all
}

// entryCells returns the cells by which an arriving piece may enter if there are several, and otherwise only Nowhere.
func (c *chooser) entryCells() (cells []field.Cell) {
	const around = 4
	if c.piece.Status == army.Arriving {
		cells = append(cells, tactics.EntryCell(c.game, c.piece, field.Nowhere))
		for _, stop := range c.game.Field.Explore(cells[0], around, field.CountSteps) {
			if entry := tactics.EntryCell(c.game, c.piece, stop.Cell); !slices.Contains(cells, entry) {
				cells = append(cells, entry)
			}
		}
	}
	if len(cells) < 2 {
		return []field.Cell{field.Nowhere}
	}
	return cells
}

// isNeeded reports whether other lines may depend on where the piece goes, wherever that is.
func (c *chooser) isNeeded() bool {
	g, u := c.game, c.piece
	byCommand := slices.ContainsFunc(g.House, func(o *turn.Option) bool { return o.MayEndMove != nil || o.MayRemain != nil })
	later := false
	for _, e := range c.entries {
		other := g.Unit(e.Unit)
		switch {
		case other == u:
			later = true
		case other.ID == army.Nobody:
		case turn.Joins(e.Steps) == u.ID:
			return true
		case !byCommand:
		case g.ServesUnder(u, other.ID) && (later || !g.Own.Posted) && order.Says(e.Steps, "move"):
			return true
		case g.ServesUnder(other, u.ID) && (later || where(g, e.Steps, isAttack) != nil), u.Kind == army.HQ && g.ServesUnder(other, u.Under):
			return true
		}
	}
	return c.clash(c.now) != nil || order.Says(c.steps, "move") && c.clash(c.try(nil)) != nil
}

// reach is where the piece can get to by one line.
type reach struct {
	*chooser
	line    []order.Step
	entry   field.Cell
	at      *turn.Game // the game when the piece's time to move comes
	mover   army.Unit  // the piece then, after the steps before its move
	tried   trial
	needed  bool
	strands func(field.Cell) bool
}

// survey makes the trial that shows a line's reach. It returns nil if the line never comes to its move.
func (c *chooser) survey(line []order.Step, entry field.Cell) *reach {
	r := &reach{chooser: c, line: line, entry: entry}
	start := c.piece.Where()
	if entry != field.Nowhere {
		start = entry
	}
	steps := where(c.game, r.to(start), func(slot int) bool { return slot <= going || slot >= relay })
	r.tried = c.tryRewrite(c.rewrite(steps), func(g *turn.Game, m *turn.Move, s order.Step) {
		if s.Line >= firstOwnLine && r.at == nil {
			r.at, r.mover = g.Trial(), m.Unit
		}
	})
	if r.at == nil {
		return nil
	}
	r.strands = tactics.Strands(r.at, r.at.Unit(c.piece.ID))
	return r
}

// to returns the line with its move sent to a cell.
func (r *reach) to(cell field.Cell) []order.Step {
	cells := slices.DeleteFunc([]field.Cell{r.entry, cell}, func(c field.Cell) bool { return c == field.Nowhere })
	return put(r.game, r.line, going, order.Step{Verb: "move", Cells: cells})
}

// made returns the move that a line makes to a cell.
func (r *reach) made(cell field.Cell, steps []order.Step) move {
	s := tapped("move")
	if r.entry != field.Nowhere {
		s.Words = []string{r.game.Field.Name(r.entry), core.Tapped}
	}
	return move{to: cell, steps: put(r.game, steps, going, s)}
}

// moves sorts the cells that are not yet taken into those that need a trial of their own and those that do not.
func (r *reach) moves(taken map[field.Cell]bool) (all []move) {
	var plain [][]field.Stop // by cover, which bears on the cost of the steps after a move
	var doubtful []field.Cell
	for _, stop := range tactics.Reach(r.at, &r.mover, 0) {
		switch cover := int(r.game.Field.At(stop.Cell).Cover); {
		case taken[stop.Cell]:
		case r.atStake(stop):
			doubtful = append(doubtful, stop.Cell)
		case r.mayEnd(stop.Cell):
			plain = append(plain, make([][]field.Stop, max(0, cover+1-len(plain)))...)
			plain[cover] = append(plain[cover], stop)
		}
	}
	for _, stops := range plain {
		all = append(all, r.byCost(stops)...)
	}
	for _, cell := range doubtful {
		if m, legal := r.doubtful(cell); legal {
			all = append(all, m)
		}
	}
	return all
}

func (r *reach) mayEnd(cell field.Cell) bool {
	return tactics.MayMoveTo(r.at, &r.mover, cell, r.mover.Formation)
}

func (r *reach) hasEnding() bool {
	return where(r.game, r.line, func(slot int) bool { return slot > going && slot < firing }) != nil
}

// atStake reports whether more than the piece's reach decides what comes of a move to a cell.
func (r *reach) atStake(stop field.Stop) bool {
	g, u, cell := r.at, r.piece, stop.Cell
	switch {
	case r.needed, len(r.attacksFrom(cell)) > 0, r.crossed(cell), r.strands(cell):
		return true
	case slices.Contains(inSlot(g, r.line, facing).Cells, cell):
		return true
	case u.Status == army.Arriving && stop.Cost == 0:
		return true
	case !u.IsCombatUnit():
		return false
	}
	near := func(enemy *army.Unit) bool { return g.Field.Distance(cell, enemy.At) <= 2 }
	return g.Holds(u.Side, cell) && r.unsettles(cell) || r.masks(cell) || r.hasEnding() && slices.ContainsFunc(r.enemies, near)
}

// unsettles reports whether joining the friends in a cell needs a trial. Where trials are slow, a deployed unit
// with no more to do may join friends who have no line without one.
func (r *reach) unsettles(cell field.Cell) bool {
	return !r.game.Own.Posted || !r.mover.Formation.Deployed() || r.hasEnding() || r.hasOrdered(cell)
}

// attacksFrom returns those of the line's attacks that might still be made from a cell.
func (r *reach) attacksFrom(cell field.Cell) []order.Step {
	return slices.DeleteFunc(slices.Clone(r.line), func(s order.Step) bool { return !attacks(r.game, s) || !r.bears(s, cell) })
}

func (r *reach) bears(s order.Step, from field.Cell) bool {
	target, why := tactics.Target(r.game, r.piece, s)
	return why == nil && (r.staff.Bears(r.at, r.piece, s.Verb, from, target) || r.staff.Bears(r.tried.Game, r.piece, s.Verb, from, target))
}

// crossed reports whether a piece that moves later is to enter a cell.
func (r *reach) crossed(cell field.Cell) bool {
	return slices.ContainsFunc(r.tried.Paths, func(p turn.PlannedPath) bool {
		return p.Unit != r.piece.ID && r.at.Unit(p.Unit).At != r.tried.Game.Unit(p.Unit).At && slices.Contains(p.Path, cell)
	})
}

// masks reports whether a cell lies about the line of another piece's attack.
func (r *reach) masks(cell field.Cell) bool {
	g, f := r.tried.Game, r.game.Field
	for i := range r.entries {
		e := &r.entries[i]
		for j := range e.Steps {
			if e.Unit == r.piece.ID || len(e.Steps[j].Units)+len(e.Steps[j].Cells) == 0 || !attacks(g, e.Steps[j]) {
				continue
			}
			from := g.Unit(e.Unit).Where()
			if target, why := tactics.Target(r.game, g.Unit(e.Unit), e.Steps[j]); why == nil && from != field.Nowhere &&
				f.Distance(from, cell)+f.Distance(cell, target.At) <= f.Distance(from, target.At)+1 {
				return true
			}
		}
	}
	return false
}

// lineTo returns the line to a cell, without the attacks that are out of range there.
func (r *reach) lineTo(cell field.Cell) []order.Step {
	return withoutIdleAdvance(r.game, slices.DeleteFunc(r.to(cell), func(s order.Step) bool { return attacks(r.game, s) && !r.bears(s, cell) }))
}

// tryCell tries the line to one cell. The steps after the move are dropped if they must be.
func (r *reach) tryCell(cell field.Cell) (move, bool) {
	result := r.settle(r.lineTo(cell), func(slot int) bool { return slot > going && slot < relay })
	m := r.made(cell, result.steps)
	if m.unsure, m.partial = result.clash != nil, result.partial; result.why != nil && r.strands(cell) && r.mayEnd(cell) {
		m = r.made(cell, withoutAttacks(r.game, r.to(cell)))
		m.partial = true // it is legal once the leader has been moved too
		return m, true
	}
	return m, result.why == nil && (!m.partial || r.mayEnd(cell))
}

// doubtful tries a cell if there is time, and otherwise leaves it to the check.
func (r *reach) doubtful(cell field.Cell) (move, bool) {
	mayEnd := r.mayEnd(cell)
	if r.trials > 0 && (mayEnd || r.at.Holds(r.side, cell) && (r.hasEnding() || r.hasOrdered(cell))) {
		return r.tryCell(cell)
	}
	m := r.made(cell, r.lineTo(cell))
	m.unsure = true
	return m, mayEnd
}

// hasOrdered reports whether a cell holds a piece that has a line, when the time to move comes.
func (r *reach) hasOrdered(cell field.Cell) bool {
	return slices.ContainsFunc(r.entries, func(e entry) bool { return r.at.Unit(e.Unit).At == cell })
}

// byCost returns the moves to some cells that differ only in their cost, and are sorted by it. The steps after
// a move need movement of their own, so it looks for the costs at which those must be dropped.
func (r *reach) byCost(stops []field.Stop) []move {
	if len(stops) == 0 {
		return nil
	}
	moves := make([]move, len(stops))
	try := func(i int) {
		var legal bool
		if moves[i], legal = r.tryCell(stops[i].Cell); !legal {
			moves[i].steps = nil
		}
	}
	var fill func(low, high int)
	fill = func(low, high int) {
		a, b := moves[low], moves[high]
		if middle := (low + high) / 2; middle > low && (len(a.steps) != len(b.steps) || a.unsure != b.unsure || a.partial != b.partial) {
			try(middle)
			fill(low, middle)
			fill(middle, high)
			return
		}
		for i := low + 1; i < high; i++ {
			moves[i] = a
			moves[i].to = stops[i].Cell
		}
	}
	last := len(stops) - 1
	if r.hasEnding() || len(r.now.Refusals) > 0 {
		try(0)
		try(last)
	} else {
		moves[0] = r.made(stops[0].Cell, r.lineTo(stops[0].Cell))
		moves[last] = r.made(stops[last].Cell, moves[0].steps)
	}
	fill(0, last)
	return slices.DeleteFunc(moves, func(m move) bool { return m.steps == nil })
}
