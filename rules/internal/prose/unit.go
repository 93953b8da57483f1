package prose

import (
	"regexp"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// A unitWriter words a clause for one piece.
type unitWriter struct {
	*memory
	clause
	unit   *army.Unit
	index  int    // the unit's place among the clause's subjects
	likely string // as in a wording
	ranked bool   // as in a wording
}

// lines returns each strict line that the clause could mean.
func (w *unitWriter) lines() []string {
	steps, lines, relayed := w.needed(), []string{w.unit.Name}, false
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
		} else if s.sense == "attack" && !w.ranked && len(wordings) == 2 && len(s.units) == 1 && len(s.units[0]) == 1 { // it is fire, then melee
			w.likely = lines[0] + " " + strings.Join(wordings, ", ")
		}
		lines, relayed = product(lines, " ", wordings), relayed || isMission(wordings[0])
	}
	if relayed && w.sender != nil && w.game.Own.Posted {
		return product([]string{w.sender.Name}, " orders ", lines)
	}
	return lines
}

// needed returns the clause's steps without those that say nothing, though it leaves one at least.
// An attack with no target gets that of the clause's other attack.
func (w *unitWriter) needed() []step {
	steps, first := slices.Clone(w.steps), w.steps[0]
	moves := some(steps, func(s step) bool { return s.places != nil && !w.isHere(s) })
	stays, formsOnce := !w.question && !moves, len(keep(steps, step.changesFormation)) == 1
	fires := some(steps, func(s step) bool { return s.sense == "fire" })
	drop := func(idle func(step) bool) { steps = narrowed(steps, func(s step) bool { return !idle(s) }) }
	drop(func(s step) bool {
		leadsIn := moves && first.isBare() && first.word.key == s.word.key                            // "comes on and marches to"
		puts := formsOnce && len(w.steps) == 2 && listed("puts", strings.TrimSuffix(s.word.key, "s")) // "put Cutler into line"
		return s.isBare() && s.is("move", "occupy") && (leadsIn || puts)
	})
	drop(func(s step) bool { return formsOnce && s.isBare() && s.sense == w.unit.Formation.Verb() })             // "in line", where he is so
	drop(func(s step) bool { return s.sense == "hold-fire" && !w.game.Own.Posted && !w.staffMoves() && !fires }) // "moves up without firing"
	drop(func(s step) bool { return stays && s.is("hold", "fight") && (s.isBare() || w.isHere(s)) })             // "stays put and fires"
	drop(func(s step) bool { return w.question && s.isBare() && s.sense == "fight" && first.sense == "hold" })   // "stands and fights"
	for i, s := range steps {
		if s.isBare() && s.attacks() {
			steps[i].units = nth(keep(steps, func(other step) bool { return other.units != nil && other.attacks() }), 0).units
		}
	}
	return steps
}

// staffMoves reports whether the clause leaves the unit's move to a formation order that it gives.
func (w *unitWriter) staffMoves() bool {
	return w.leads() || some(w.steps, func(s step) bool { return isMission(s.sense) && s.units == nil })
}

// isHere reports whether a step names only the cell that the unit is in.
func (w *unitWriter) isHere(s step) bool {
	return len(s.places) == 1 && slices.Contains(s.places[0], w.game.Field.Name(w.unit.At))
}

var negative = regexp.MustCompile(`\b(no|not|nothing|nowhere|without)\b|\b(do|does|wo)n'?t\b`)

// step returns the strict steps that a step could have, given the steps before it.
func (w *unitWriter) step(s step, before []step) []string {
	if negative.MatchString(s.word.key) && !s.isBare() && s.sense != "refuse" { // "must not move to A14.19"
		return nil
	}
	if s.places = w.ownPlaces(s); w.isHere(s) && s.sense != "defend" && s.via == nil && (s.sense != "move" || len(before) == 0) { // "stays in A12.19"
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
	isCell := func(names []string) bool { return w.isCell(names[0]) }
	holdsNamedCell := func(place string) bool { // "A21.26 on Oak Hill"
		return some(s.places, func(other []string) bool {
			return isCell(other) && slices.Contains(w.cellsOf(place), w.cellsOf(other[0])[0])
		})
	}
	places := keep(s.places, func(names []string) bool { return isCell(names) || !some(names, holdsNamedCell) })
	w.unsure = w.unsure || len(places) > 1 && !every(places, isCell)
	return places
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
	for _, word := range slices.Concat(s.words, when(s.via != nil, "via")) {
		add([]string{word})
	}
	for _, names := range s.via {
		add(names)
	}
	return all
}

var opposites = map[string]string{"stand": "retreat", "retreat": "stand", "grant": "refuse", "refuse": "grant"}

// answer words a step as the answer to a question.
func (w *unitWriter) answer(s step, objects []string) []string {
	verb := s.sense
	switch backs := s.places != nil && oneOf(verb, "", "move", "march", "advance"); {
	case w.asked(verb):
	case w.asked("keep") && oneOf(verb, "hold", "fight", "follow", "grant"): // "accept the roll"
		verb = "keep"
	case w.asked("grant") && (verb == "seize" || verb == "fight"): // "take his surrender", "he must fight on"
		verb = map[string]string{"seize": "grant", "fight": "refuse"}[verb]
	case verb == "hold-fire" && !w.asked("hold"):
		verb = turn.HoldFire
	case oneOf(verb, "hold", "fight", "halt", "defend", "hold-fire"):
		if verb = "hold"; !w.asked(verb) {
			verb = "stand"
		}
	case backs || verb == "withdraw": // "Devin goes to A17.19"
		verb = "retreat"
	case verb == "pursue":
		verb = "advance"
	case !w.isStrictVerb(verb):
		return nil
	}
	if w.denied {
		return when(s.isBare() && opposites[verb] != "", opposites[verb])
	}
	if oneOf(verb, "stand", "retreat") && w.aimsAtEnemy(s) { // "stands against Archer"
		s.units = nil
		objects = w.objects(s)
	}
	return product([]string{verb}, "", objects)
}
