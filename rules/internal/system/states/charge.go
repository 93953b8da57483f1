package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// charges reads the active formation's orders to charge.
type charges turn.Phase

func (c charges) Run(g *turn.Game) {
	b := battleOf(g)
	var steps []turn.Step
	for _, v := range declareAttacks(g, c.Side, turn.Meleeing, "charge", b.mayCharge) {
		for _, u := range g.ByIDs(v.Firers) {
			u.Marks |= army.Fired
		}
		steps = append(steps, charge(v))
	}
	pushAttacks(g, c.Side, afterCharge, steps)
}

// mayCharge applies S-21.
func (b battle) mayCharge(u, target *army.Unit) *core.Refusal {
	if u.Kind != army.Cavalry {
		return core.Refuse("S-21", "only cavalry charges, and %s is none", u.Name).Try("Infantry assaults, and artillery bombards.")
	}
	if why := mayAssaultOrCharge(b.game, u, target); why != nil {
		return why
	}
	if d := b.game.Field.Distance(u.At, target.At); d != 2 {
		return core.Refuse("S-21", "a charge begins exactly 2 areas from its target, and %s is %d from %s", u.Name, d, target.Name).
			Try("Move now, and charge in the next turn.")
	}
	if b.approach(u, target) == field.Nowhere {
		return core.Refuse("S-21", "no empty, open area lies between %s and %s", u.Name, target.Name).Try("Choose another target.")
	}
	return nil
}

// approach returns the clear area through which a unit can charge, or Nowhere. It prefers the target's rear or flank.
func (b battle) approach(u, target *army.Unit) field.Cell {
	g := b.game
	best := field.Nowhere
	for _, l := range g.Field.Links(u.At) {
		empty := !slices.ContainsFunc(slices.Collect(g.In(l.To)), func(other *army.Unit) bool { return other.Kind != army.Leader })
		free := empty && b.isOpen(l.To) && b.sys.Fits(g, u, l.To)
		if free && g.Field.Distance(l.To, target.At) == 1 && (best == field.Nowhere || arcOf(g, target, l.To) > arcOf(g, target, best)) {
			best = l.To
		}
	}
	return best
}

// firesFirst reports whether a target can fire at a charging unit. Only infantry that is charged in front can (S-22, S-23).
func (b battle) firesFirst(target, u *army.Unit) bool {
	return target.Kind == army.Infantry && arcOf(b.game, target, b.approach(u, target)) == field.Front
}

// charge resolves one charge. The target cannot retreat to avoid its hits (S-24).
type charge tactics.Volley

func (c charge) Run(g *turn.Game) {
	b := battleOf(g)
	exposed, ok := c.firstFireTarget(b)
	if !ok {
		return
	}
	riders, target := stillAttacking(g, tactics.Volley(c), b.mayCharge)
	for _, u := range g.ByIDs(c.Firers) {
		u.Marks.Set(army.Fired, slices.Contains(riders, u)) // one whose charge has lapsed may still move (S-13)
	}
	if exposed != nil {
		foot := []*army.Unit{target}
		fire := attackEvent(g, core.EventFire, "S-22", foot, "fire", exposed)
		fire.Text = target.Name + ", charged in front, fires first at " + exposed.Name
		takeHits(g, exposed, rollPool(g, fire, b.dicePool(foot, hitsOnSix, nil)))
		riders = slices.DeleteFunc(riders, func(u *army.Unit) bool { return !u.Active() })
	}
	if len(riders) == 0 {
		return
	}
	var through []field.Cell
	for _, u := range riders {
		through = append(through, b.approach(u, target))
	}
	e, at, before := attackEvent(g, core.EventMelee, "S-21", riders, "charge", target), target.At, target.Strength
	if e.Text += ", through " + g.Field.Name(through[0]); arcOf(g, target, through[0]) != field.Front {
		e.Text += " on its " + arcOf(g, target, through[0]).String()
	}
	takeHits(g, target, rollPool(g, e, b.dicePool(riders, hitsOnSix, b.terrainMods(at, through, false))))
	if !g.InDryRun() {
		g.Push(chargeEnd{Riders: army.IDs(riders), Through: through, Target: target.ID, At: at, Won: 2*(before-target.Strength) > before})
	}
}

// firstFireTarget returns the unit at which the target of a charge fires first, or nil if none comes at its front (S-22).
// It returns false if the step must wait for the target's owner to choose.
func (c charge) firstFireTarget(b battle) (*army.Unit, bool) {
	target := b.game.Unit(c.Target)
	inFront := slices.DeleteFunc(b.game.ByIDs(c.Firers), func(u *army.Unit) bool {
		return !target.Active() || b.mayCharge(u, target) != nil || !b.firesFirst(target, u)
	})
	if len(inFront) == 0 {
		return nil, true
	}
	return chooseTarget(b.game, target, inFront, "S-22", "is charged in front, and fires first")
}

// chargeEnd moves the units after a charge. If the target has lost over half its strength levels, it retreats and the cavalry
// takes its area. Otherwise the cavalry goes back (S-25).
type chargeEnd struct {
	Riders  []army.ID    `json:"riders"`
	Through []field.Cell `json:"through"`
	Target  army.ID      `json:"target"`
	At      field.Cell   `json:"at"`
	Won     bool         `json:"won,omitempty"`
}

func (r chargeEnd) Run(g *turn.Game) {
	b, target := battleOf(g), g.Unit(r.Target)
	if routes := b.retreatPaths(target, r.Through); r.Won && target.At == r.At && routes != nil {
		answers, ok := g.Ask(turn.Question{
			Side: target.Side, Kind: "retreat", Unit: target.ID, Rule: "S-25", Choices: tactics.RetreatChoices(routes, ""),
			Text: func() string {
				return target.Name + " is ridden down, and must retreat to " + tactics.DescribeRetreats(g, routes) + "."
			},
		})
		if !ok {
			return
		}
		retreatTo(g, target, answers[0].Cell, "S-25")
	}
	for i, u := range g.ByIDs(r.Riders) {
		switch {
		case !u.Active():
		case r.Won && b.sys.Fits(g, u, r.At):
			relocate(g, u, core.EventMove, "S-25", "rides on into", r.Through[i], r.At)
		default:
			g.EmitOf(core.EventNote, "S-25", u, u.Name+" rides back to "+g.Field.Name(u.At)+".")
		}
	}
	g.Push(tactics.Displace{Side: target.Side}, tactics.Displace{Side: target.Side.Enemy()})
}
