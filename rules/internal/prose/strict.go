package prose

import (
	"regexp"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// This file writes whole clauses as lines in the strict form.

// A wording is the strict lines that one unit's part of a clause could mean.
type wording struct {
	unit   army.ID
	lines  []string
	likely string // if several are legal, this is offered as a draft
	unsure bool
	ranked bool // the first legal line is meant
	typed  bool // it is the text as typed, which the strict form reads
	// optional marks the line of one of a group, such as "the guns". If it is illegal the others are offered without it.
	optional bool
}

// mostWordings is the most meanings of one order that are tried against the position.
const mostWordings = 8

// wordings returns what a clause says to each of its subjects, or nil if it has no strict form.
func (r *reader) wordings(c clause) []wording {
	switch {
	case c.who == nil && (r.question || c.group == ""):
		return r.unaddressed(c)
	case c.group != "":
		return r.toEveryone(c)
	case len(c.steps) == 1 && c.steps[0].sense == "activate" && c.steps[0].isBare():
		return []wording{{lines: []string{"activate " + strings.Join(army.Names(slices.Concat(c.who...)), " ")}}}
	}
	var all []wording
	for i, units := range r.addressees(&c) {
		// "The cavalry moves to 38" may mean only one of them.
		crowded := c.gathered && len(c.who) > 1 && !c.whole && slices.ContainsFunc(c.steps, func(s step) bool { return s.places != nil })
		w := wording{unsure: c.unsure || crowded, optional: c.gathered}
		for _, u := range units {
			one := unitWriter{reader: r, clause: c, unit: u, index: i}
			lines := one.lines()
			if lines == nil {
				return nil
			}
			w.unit, w.lines, w.unsure = u.ID, append(w.lines, lines...), w.unsure || one.unsure
			if len(units) == 1 {
				w.likely, w.ranked = one.likely, one.ranked
			}
		}
		all = append(all, w)
	}
	return all
}

// addressees returns a clause's subjects. If a leader's troops are to do what no leader can, it returns those.
func (r *reader) addressees(c *clause) (who []candidates) {
	byTroops := !slices.ContainsFunc(c.steps, func(s step) bool { return s.sense != "fire" && !slices.Contains(formations, s.sense) })
	for _, units := range c.who {
		if !byTroops || len(units) > 1 || units[0].Kind != army.Leader || !c.whole && units[0].Rank != army.Brigade {
			who = append(who, units)
			continue
		}
		c.gathered = true
		for _, u := range r.arm(r.side, units[0].ID, "") {
			who = append(who, candidates{u})
		}
	}
	return who
}

// unaddressed words a clause that names no piece: an answer for all, or an order of the whole sheet.
func (r *reader) unaddressed(c clause) []wording {
	if s := c.steps[0]; len(c.steps) == 1 && s.isBare() && (s.sense == "pass" || s.sense == "auto") {
		return []wording{{lines: []string{s.sense}, unsure: c.unsure}}
	}
	if !r.question || c.both && len(r.askedAbout) != 2 || r.allAnswered() || c.group == "others" && r.ordered == nil {
		return nil
	}
	one := unitWriter{reader: r, clause: c, unit: r.known().Unit(r.askedAbout[0])}
	lines := one.lines()
	for i := range lines {
		if lines[i] = strings.TrimPrefix(lines[i], one.unit.Name+" "); c.group != "" {
			lines[i] = "all " + lines[i]
		}
	}
	if lines == nil {
		return nil
	}
	return []wording{{lines: lines, unsure: one.unsure}}
}

// allAnswered reports whether each question has had an answer by name, so that one for all could only take those back.
func (r *reader) allAnswered() bool {
	return r.question && !slices.ContainsFunc(r.askedAbout, func(id army.ID) bool { return !slices.Contains(r.ordered, id) })
}

// toEveryone words an order to the whole side, or to all of it that has no order yet.
func (r *reader) toEveryone(c clause) []wording {
	s := c.steps[0]
	others := func(u *army.Unit) bool { return c.group == "all" || !slices.Contains(r.ordered, u.ID) }
	units := keep(r.orderable(), others)
	switch {
	case c.both || len(c.steps) > 1 && s.sense != "fire":
		return nil
	case (s.sense == "hold" || s.sense == "fight" || s.sense == "pass") && s.isBare():
		return r.standStill(c, keep(units, (*army.Unit).Active))
	case s.sense == "fire" || slices.Contains(formations, s.sense):
		units = keep(units, func(u *army.Unit) bool { return u.IsCombatUnit() && u.Active() })
	default:
		units = r.chiefs(units)
	}
	c.group, c.whole, c.gathered, c.who = "", true, true, nil
	for _, u := range units {
		c.who = append(c.who, candidates{u})
	}
	if c.who == nil {
		return nil
	}
	return r.wordings(c)
}

func (r *reader) orderable() candidates {
	return keep(candidates(slices.Collect(r.known().Of(r.side))), (*army.Unit).Orderable)
}

// chiefs returns those of some pieces that have no leader on the field. A formation order to these reaches all.
func (r *reader) chiefs(units candidates) candidates {
	return keep(units, func(u *army.Unit) bool { return u.Under == army.Nobody || !r.known().Unit(u.Under).Orderable() })
}

// standStill keeps some pieces where they are. Only those that the staff would move need a line.
func (r *reader) standStill(c clause, units candidates) []wording {
	if r.game.Own.Posted {
		return []wording{{lines: []string{"unaided"}, unsure: c.unsure}}
	}
	all := []wording{{lines: []string{"pass"}, unsure: c.unsure}}
	for _, u := range units {
		for over := u.ID; over != army.Nobody; over = r.known().Unit(over).Under {
			if r.known().Unit(over).Mission != nil || over != u.ID && slices.Contains(r.ordered, over) {
				all = append(all, wording{unit: u.ID, lines: []string{u.Name + " hold"}, unsure: c.unsure})
				break
			}
		}
	}
	return all[min(1, len(all)-1):]
}

// A unitWriter words a clause for one piece.
type unitWriter struct {
	*reader
	clause
	unit   *army.Unit
	index  int // the unit's place among the clause's subjects
	likely string
	ranked bool
}

// lines returns each strict line that the clause could mean.
func (w *unitWriter) lines() []string {
	lines, relayed := []string{w.unit.Name}, false
	steps := w.needed()
	for i, s := range steps {
		wordings := w.step(s, steps[:i])
		if wordings == nil || len(lines)*len(wordings) > mostWordings {
			return nil
		}
		if i > 0 && len(lines) == 1 && len(wordings) == 1 && strings.HasSuffix(lines[0], " "+wordings[0]) {
			continue // it says the same again
		}
		if i > 0 {
			lines = product(lines, "", []string{","})
		}
		if w.likely != "" {
			w.likely += ", " + wordings[0]
		} else if s.sense == "attack" && !w.ranked && len(wordings) == 2 && len(s.units) == 1 && len(s.units[0]) == 1 {
			w.likely = lines[0] + " " + strings.Join(wordings, ", ")
		}
		lines, relayed = product(lines, " ", wordings), relayed || isMission(wordings[0])
	}
	if relayed && w.sender != nil && w.game.Own.Posted {
		return product([]string{w.sender.Name}, " orders ", lines)
	}
	return lines
}

func isMission(step string) bool {
	word, _, _ := strings.Cut(step, " ")
	return slices.Contains([]string{turn.Attack, turn.Defend, turn.March, turn.Withdraw, turn.Follow, turn.Halt}, word)
}

// product returns each head joined to each tail.
func product(heads []string, between string, tails []string) (all []string) {
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+between+tail)
		}
	}
	return all
}

// needed returns the clause's steps without those that say nothing, as "stays put" does beside "and fires".
// An attack with no target gets that of the clause's other attack.
func (w *unitWriter) needed() []step {
	steps := slices.Clone(w.steps)
	moves := slices.ContainsFunc(steps, func(s step) bool { return s.places != nil && !w.isHere(s) })
	forms := len(keep(steps, func(s step) bool { return slices.Contains(formations, s.sense) }))
	for _, idle := range []func(step) bool{
		func(s step) bool { // "comes on and marches to", "put Cutler into line"
			return s.isBare() && (s.sense == "move" || s.sense == "occupy") && (moves && w.steps[0].isBare() && w.steps[0].word.key == s.word.key || forms == 1 && len(w.steps) == 2 && listed("puts", strings.TrimSuffix(s.word.key, "s")))
		},
		func(s step) bool { return forms == 1 && s.isBare() && s.sense == w.unit.Formation.Verb() },
		func(s step) bool { return s.sense == "hold-fire" && !w.game.Own.Posted && !w.staffMoves() },
		func(s step) bool {
			return !w.question && !moves && (s.sense == "hold" || s.sense == "fight") && (s.isBare() || w.isHere(s))
		},
		func(s step) bool { return w.question && s.isBare() && s.sense == "fight" && w.steps[0].sense == "hold" },
	} {
		if left := keep(steps, func(s step) bool { return !idle(s) }); left != nil {
			steps = left
		}
	}
	for i, s := range steps {
		other := slices.IndexFunc(steps, func(o step) bool { return o.units != nil && slices.Contains(attacks, o.sense) })
		if s.isBare() && slices.Contains(attacks, s.sense) && other >= 0 {
			steps[i].units = steps[other].units
		}
	}
	return steps
}

// staffMoves reports whether the clause leaves the unit's move to a formation order that it gives.
func (w *unitWriter) staffMoves() bool {
	return w.unit.Kind == army.Leader || slices.ContainsFunc(w.steps, func(s step) bool { return isMission(s.sense) && s.units == nil })
}

// isHere reports whether a step names only the cell that the unit is in.
func (w *unitWriter) isHere(s step) bool {
	return len(s.places) == 1 && slices.Contains(s.places[0], w.game.Field.Name(w.unit.At))
}

var negative = regexp.MustCompile(`\b(no|not|nothing|nowhere|without)\b|\b(do|does|wo)n'?t\b`)

// step returns the strict forms that a step could have, given the steps before it.
func (w *unitWriter) step(s step, before []step) []string {
	if negative.MatchString(s.word.key) && !s.isBare() && s.sense != "refuse" { // "must not move to A14.19"
		return nil
	}
	if s.places = w.ownPlaces(s); w.isHere(s) && s.sense != "defend" && s.via == nil && (s.sense != "move" || before == nil) {
		if s.places = nil; s.sense == "move" || s.sense == "" {
			s.sense = "hold"
		}
	}
	objects := w.objects(s)
	if w.question {
		return w.answer(s, objects)
	}
	var all []string
	for _, form := range w.forms(s, before) {
		head, tail, _ := strings.Cut(form, "_")
		all = append(all, product(product([]string{strings.TrimSpace(head)}, "", objects), "", []string{tail})...)
	}
	return all
}

// ownPlaces returns the places of a step that are this unit's, without a name that only says where a hex lies.
func (w *unitWriter) ownPlaces(s step) [][]string {
	if n := len(w.who); n > 1 && len(s.places) > 1 { // "Archer and Davis move to A14.19 and A14.21"
		if w.unsure = w.unsure || !w.paired; len(s.places) == n {
			return s.places[w.index : w.index+1]
		}
	}
	places := keep(s.places, func(names []string) bool {
		return w.isCell(names[0]) || !slices.ContainsFunc(s.places, func(other []string) bool {
			return w.isCell(other[0]) && slices.ContainsFunc(names, func(name string) bool { return slices.Contains(w.cellsOf(name), w.cellsOf(other[0])[0]) })
		})
	})
	if len(places) > 1 && slices.ContainsFunc(places, func(names []string) bool { return !w.isCell(names[0]) }) {
		w.unsure = true
	}
	return places
}

func (r *reader) isCell(place string) bool {
	c, _ := r.game.Field.Parse(place)
	return c != field.Nowhere
}

// cellsOf returns the cells of a place or a road, or the one cell of that name.
func (r *reader) cellsOf(place string) []field.Cell {
	if c, _ := r.game.Field.Parse(place); c != field.Nowhere {
		return []field.Cell{c}
	}
	for _, p := range slices.Concat(r.game.Field.Places, r.game.Field.Roads) {
		if p.Name == place {
			return p.Cells
		}
	}
	return nil
}

// objects returns each way to write what follows a step's verb, with a space before it.
func (w *unitWriter) objects(s step) []string {
	all := []string{""}
	add := func(names []string) { all = product(all[:min(len(all), mostWordings+1)], " ", names) }
	for _, names := range s.places {
		add(names)
	}
	for _, units := range s.units {
		add(army.Names(units))
	}
	for _, word := range s.words {
		add([]string{word})
	}
	for i, names := range s.via {
		if i == 0 {
			add([]string{"via"})
		}
		add(names)
	}
	return all
}

var opposites = map[string]string{"stand": "retreat", "retreat": "stand", "grant": "refuse", "refuse": "grant"}

// answer words a step as the answer to a question.
func (w *unitWriter) answer(s step, objects []string) []string {
	verb := s.sense
	switch backs := s.places != nil && slices.Contains([]string{"", "move", "march", "advance"}, verb); {
	case w.asked(verb):
	case w.asked("keep") && slices.Contains([]string{"hold", "fight", "follow", "grant"}, verb):
		verb = "keep"
	case w.asked("grant") && (verb == "seize" || verb == "fight"): // "take his surrender", "he must fight on"
		verb = map[string]string{"seize": "grant", "fight": "refuse"}[verb]
	case verb == "hold-fire" && !w.asked("hold"):
		verb = turn.HoldFire
	case slices.Contains([]string{"hold", "fight", "halt", "defend", "hold-fire"}, verb):
		if verb = "hold"; !w.asked(verb) {
			verb = "stand"
		}
	case backs || verb == "withdraw":
		verb = "retreat"
	case verb == "pursue":
		verb = "advance"
	case w.game.Grammar.Verb(verb) == nil:
		return nil
	}
	if w.denied {
		return when(s.isBare() && opposites[verb] != "", opposites[verb])
	}
	if s.units != nil && (verb == "stand" || verb == "retreat") && !w.isOwn(s.units[0][0]) { // "stands against Archer"
		s.units = nil
		objects = w.objects(s)
	}
	return product([]string{verb}, "", objects)
}

// asked reports whether a verb answers the open question.
func (r *reader) asked(verb string) bool { return slices.Contains(r.strict.Answers, verb) }

// list writes some lines for a message.
func list(lines []string) string {
	quoted := product(product([]string{`"`}, "", lines), "", []string{`"`})
	return core.List(quoted, "or")
}
