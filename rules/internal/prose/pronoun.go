package prose

import "slices"

func (p *parser) takePronoun(t token) bool {
	s, before := p.open(), p.before()
	isObject := t.is(him) && waits(s) && p.parted == 0
	switch {
	case isObject && p.who != nil && s.sense == "move" && p.next(padding).places != nil: // "and haul them to A12.20"
	case isObject && s.attacks(): // "and melees him"
		s.units = p.lastTarget()
		return s.units != nil
	case isObject && p.who != nil && (s.sense == "move" || p.takesFriend(s.sense)) && !p.verbFirst: // "Heth follows him"
		s.units = before.who
		return len(s.units) == 1
	case t.is(him) && p.prep.is(with) && p.who != nil: // "with him"
		p.prep = token{}
	case t.is(him) && p.next(filler).is(all): // "them both"
	case isObject && p.who != nil:
		return p.question || p.verbFirst // "Gamble: refuse him", "and unlimber him"
	case p.who == nil:
		p.goesOn, p.unsure = true, p.unsure || len(before.who) > 1 && !oneOf(t.key, "they", "them")
	default:
		return t.is(he) || p.parted != 0 || p.caused || s == nil || t.key == "it" && s.isBare()
	}
	return true
}

// takeSame reads "too" and its like. With no verb of its own, the clause repeats the one before.
func (p *parser) takeSame() bool {
	if p.steps != nil && p.parted != 0 && p.next(padding).pieces != nil {
		p.endClause()
	}
	if p.repeats = true; p.steps == nil && p.who != nil {
		p.steps, p.whole = slices.Clone(p.before().steps), p.whole || p.before().whole
		return p.steps != nil
	}
	return true
}

// before returns the latest whole clause.
func (p *parser) before() clause {
	if p.done != nil {
		return lastOf(p.done)
	}
	return p.lastClause()
}

// latestStep returns the latest step that has something, of this clause or the one before.
func (p *parser) latestStep(fits func(step) bool) step {
	steps := slices.Concat(p.before().steps, p.steps)
	slices.Reverse(steps)
	return nth(steps, slices.IndexFunc(steps, fits))
}

func (p *parser) lastTarget() []candidates { return slices.Clone(p.latestStep(p.aimsAtEnemy).units) }

func (p *parser) lastPlace() []string { return lastOf(p.latestStep(step.hasPlaces).places) }
