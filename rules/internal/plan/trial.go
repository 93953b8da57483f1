package plan

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// chooser finds the next steps of one piece. It holds no rules: it proposes lines, and tries them on the whole sheet.
type chooser struct {
	*sheet
	staff   *staff.Staff
	piece   *army.Unit
	enemies []*army.Unit          // the combat units that the side is shown
	steps   []order.Step          // the piece's line now
	now     trial                 // of the sheet with that line
	refused map[int]*core.Refusal // the other lines that are refused already
	trials  int                   // how many more it can afford
	notes   []string
}

// The work that one plan may spend on trials, and what a trial takes for each piece and each line,
// all in about microseconds. A system that traces command by paths takes more.
const (
	workLimit             = 18000
	pieceWork, lineWork   = 1, 3
	tracedCommandWorkRate = 7
)

func newChooser(s *sheet, st *staff.Staff, u *army.Unit, enemies []*army.Unit) *chooser {
	c := &chooser{sheet: s, staff: st, piece: u, enemies: enemies}
	work := lineWork * len(s.entries)
	for range s.game.Active(s.side) {
		work += pieceWork
	}
	if s.game.Own.Posted {
		work *= tracedCommandWorkRate
	}
	c.trials = workLimit / max(work, 25)
	steps, kept := s.line(u.ID)
	c.steps, c.now = steps, c.try(steps)
	if c.refused = c.now.Refusals; kept { // what is kept from before a pause goes first, and written out it would go last
		c.refused = turn.Try(s.game, s.side, s.orders(nil), turn.Probe{}).Refusals
	}
	return c
}

// firstOwnLine is the Line of the first of the piece's steps in a trial. Each has its own, so that a refusal names its step.
const firstOwnLine = 2 * turn.MaxLines

// trial is the result of a dry run of the sheet, with a new line for the piece.
type trial struct {
	turn.Tried
	steps []order.Step
}

func (c *chooser) rewrite(steps []order.Step) rewrite {
	return rewrite{{Unit: c.piece.ID, Steps: steps}}
}

func (c *chooser) try(steps []order.Step) trial { return c.tryRewrite(c.rewrite(steps), nil) }

func (c *chooser) tryRewrite(r rewrite, watch turn.Watcher) trial {
	r = slices.Clone(r)
	r[0].Steps = slices.Clone(r[0].Steps)
	for i := range r[0].Steps {
		r[0].Steps[i].Line = firstOwnLine + i
	}
	c.trials--
	probe := turn.Probe{Watch: watch}
	if watch == nil && c.now.sound() { // no refusal can be an old one, so the first settles it
		probe.StopFrom = firstOwnLine
	}
	return trial{turn.Try(c.game, c.side, c.orders(r), probe), r[0].Steps}
}

// refusal returns why one of the piece's steps was refused, or nil.
func (t trial) refusal(step int) *core.Refusal { return t.Refusals[firstOwnLine+step] }

// sound reports whether the trial has been made, and none of the piece's steps was refused.
func (t trial) sound() bool {
	return t.Game != nil && !slices.ContainsFunc(t.steps, func(s order.Step) bool { return t.Refusals[s.Line] != nil })
}

// has reports whether the piece's line met with the same refusal in this trial.
func (t trial) has(why *core.Refusal) bool {
	for i := range t.steps {
		if own := t.refusal(i); own != nil && own.Rule == why.Rule && own.Why == why.Why {
			return true
		}
	}
	return false
}

// clash returns the refusal of the first other line that a trial spoils, or nil.
func (c *chooser) clash(t trial) *core.Refusal {
	for line := range len(c.entries) + 1 {
		if why := t.Refusals[line]; why != nil && c.refused[line] == nil {
			return why
		}
	}
	return nil
}

// result is what comes of a proposed line.
type result struct {
	steps   []order.Step  // the line, without the steps that had to go
	why     *core.Refusal // why it cannot be given
	clash   *core.Refusal // why another line is then refused
	partial bool          // it is still refused for what was wrong with it before
}

// judge sorts the refusals of a trial. It also returns the index of a refused step for which mayGo is true, or -1.
func (c *chooser) judge(t trial, mayGo func(slot int) bool) (result, int) {
	r := result{steps: t.steps, clash: c.clash(t)}
	for i, slot := range slots(c.game, t.steps) {
		switch why := t.refusal(i); {
		case why == nil:
		case mayGo(slot):
			return r, i
		case c.now.has(why):
			r.partial = true
		default:
			r.why = why
			return r, -1
		}
	}
	return r, -1
}

// settle tries a line, and drops each refused step in a slot for which mayGo is true.
func (c *chooser) settle(steps []order.Step, mayGo func(slot int) bool) result {
	for {
		r, refused := c.judge(c.try(steps), mayGo)
		switch {
		case refused >= 0:
			last := refused == len(steps)-1 && attacks(c.game, steps[refused])
			if steps = withoutIdleAdvance(c.game, slices.Delete(r.steps, refused, refused+1)); last && c.game.Own.Posted { // all else was accepted, and trials are slow
				r.steps = steps
				return r
			}
		case r.why != nil && mayGo(firing) && where(c.game, steps, isAttack) != nil: // guns that fire cannot move, and it is the move that is refused
			steps = withoutAttacks(c.game, steps)
		default:
			return r
		}
	}
}

func never(int) bool { return false }

func withoutAttacks(g *turn.Game, steps []order.Step) []order.Step {
	return where(g, steps, func(slot int) bool { return !isAttack(slot) })
}

// withoutIdleAdvance drops an "advance" that follows no attack.
func withoutIdleAdvance(g *turn.Game, steps []order.Step) []order.Step {
	if slices.ContainsFunc(steps, func(s order.Step) bool { return attacks(g, s) }) {
		return steps
	}
	return put(g, steps, advancing)
}

func attacks(g *turn.Game, s order.Step) bool {
	v := g.Grammar.Verb(s.Verb)
	return v.Attacks && v.Role == order.Action
}

// offer fills in a choice that gives the piece the line of a result.
func (c *chooser) offer(choice core.Choice, r result) core.Choice {
	choice.Unsure, choice.Partial = choice.Unsure || r.clash != nil, choice.Partial || r.partial
	return c.write(choice, c.rewrite(r.steps))
}
