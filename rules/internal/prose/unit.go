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
