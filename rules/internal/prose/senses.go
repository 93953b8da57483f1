package prose

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// An aim is the kind of thing that follows a verb.
type aim int

const (
	nothing aim = iota
	aCell
	aPlace
	aFriend
	anEnemy
)

func (w *unitWriter) aim(s step) aim {
	switch {
	case s.units != nil && w.isOwn(s.units[0][0]):
		return aFriend
	case s.units != nil:
		return anEnemy
	case s.places == nil:
		return nothing
	case w.isCell(lastOf(s.places)[0]):
		return aCell
	}
	return aPlace
}

// forms returns the forms that a step of a turn could have, or nil. Of several, the position must choose.
// A form is a strict verb, or several steps with "_" where the step's objects go.
func (w *unitWriter) forms(s step, before []step) []string {
	at := w.aim(s)
	switch {
	case s.is("", "move", "march", "advance", "occupy", "seize", "join", "follow"):
		return w.movement(s, at, before)
	case s.is("retreat", "withdraw"):
		return w.fallingBack(s, at)
	case s.attacks():
		return w.fighting(s, at, before)
	case s.is("hold", "fight", "pass"):
		return w.holding(s, at, before)
	case s.changesFormation():
		return w.formation(s, at)
	case s.is("pursue"):
		return when(at != aFriend && at != anEnemy, "advance")
	case s.is("hold-fire"):
		return when(at == nothing, turn.HoldFire)
	case s.is("hasten") && at != nothing && w.isStrictVerb("hasten"):
		return []string{"hasten, move_"}
	case s.is("hasten") && at != nothing:
		return []string{"move"}
	}
	return when(w.isStrictVerb(s.sense), s.sense)
}

// guess returns a form that is likely, but must be confirmed.
func (w *unitWriter) guess(form string) []string {
	w.unsure = true
	return []string{form}
}

func (w *unitWriter) leads() bool { return w.unit.Kind == army.Leader }

func (w *unitWriter) movement(s step, at aim, before []step) []string {
	switch {
	case at == aFriend && s.sense == "follow" && !w.known().ServesUnder(s.units[0][0], w.unit.ID):
		return []string{turn.Follow}
	case at == aFriend && w.leads() && w.whole: // "Heth's division joins Pender"
		return w.guess(turn.Follow)
	case at == aFriend && s.sense == "" && s.prep != ">": // "Buford to Reynolds" may be a dateline
		return w.guess("move")
	case at == aFriend:
		return when(!s.is("seize", "occupy"), "move")
	case s.sense == "advance" && some(before, step.attacks) && w.game.Grammar.Verb("advance").Word == "advance": // "melees Gamble and advances"
		return []string{"advance"}
	case at == anEnemy && s.sense == "": // "Pegram on Gamble"
		s.sense, w.unsure = "engage", w.unsure || s.prep == "" && !s.parted // two names may be a signature
		return w.fighting(s, at, before)
	case at == anEnemy:
		return when(s.sense == "seize" || s.sense == "advance" && w.leads(), turn.Attack)
	case at == nothing || at == aPlace && (s.is("join", "follow") || s.sense == "" && s.prep == ""): // "Gen. Buford, Gettysburg"
		return nil
	}
	return w.toGround(s, at)
}

// toGround is the part of movement for a step that names a cell or a place.
func (w *unitWriter) toGround(s step, at aim) []string {
	commands := w.leads() && (w.whole || at == aPlace) // it may be meant for his troops
	switch {
	case s.sense == "seize" && s.prep == "" && (w.leads() || at == aPlace): // "take Oak Hill"
		return []string{turn.Attack}
	case s.sense == "march" && (w.leads() || at == aPlace):
		return []string{turn.March}
	case s.sense == "advance" && w.leads() && oneOf(s.prep, "on", "upon", "against"): // "Heth advances on Oak Hill"
		return []string{turn.Attack}
	case s.prep == "against" && at == aPlace: // "moves against Oak Hill"
		return w.guess(turn.Attack)
	case s.sense == "occupy" && commands:
		return w.guess(turn.Defend)
	case s.sense == "advance" && commands, w.leads() && w.whole && at == aCell: // "Heth's division moves to A14.19"
		return w.guess(turn.March)
	case w.leads() && w.whole:
		return []string{turn.March}
	}
	return w.nowOrLater(s, "move", turn.March)
}

func (w *unitWriter) fallingBack(s step, at aim) []string {
	switch {
	case at == aFriend || at == anEnemy,
		at == aPlace && (s.prep == "at" || s.prep == "in" || s.prep == "" && !s.word.is(drill)): // "flees Oak Hill" names the place to leave
		return nil
	case at == nothing && s.sense == "retreat" && !w.leads(): // "Archer falls back"
		return w.guess(turn.Withdraw)
	case at != aCell || w.leads() && (w.whole || s.sense == "withdraw"): // "falls back to Herr Ridge", "Heth withdraws to A10.19"
		return []string{turn.Withdraw}
	case w.leads():
		return w.guess("move")
	}
	return w.nowOrLater(s, "move", turn.Withdraw)
}

// nowOrLater returns the forms of a step that is to be done in this turn if it can be, and is otherwise a formation order.
func (w *unitWriter) nowOrLater(s step, now, mission string) []string {
	w.ranked = s.sense == mission && len(w.steps) == 1 && len(w.objects(s)) == 1
	return append([]string{now}, when(w.ranked, mission)...)
}

func (w *unitWriter) fighting(s step, at aim, before []step) []string {
	fired := some(before, func(s step) bool { return s.sense == "fire" })
	closes, hasAssault := "melee", w.isStrictVerb("assault") // where they are two attacks, only cavalry charges
	if hasAssault && w.unit.Kind == army.Cavalry {
		closes = "charge"
	} else if hasAssault {
		closes = "assault"
	}
	switch {
	case at == nothing || at == aFriend:
		return nil
	case s.sense == "fire":
		return []string{"fire"}
	case w.leads(), at == aPlace && len(before) == 0: // "Heth charges Gamble"
		return []string{turn.Attack}
	case w.unit.Kind == army.Artillery && s.is("attack", "engage"): // "Pegram attacks Gamble"
		return w.nowOrLater(s, "fire", turn.Attack)
	case s.is("assault", "charge") && hasAssault:
		return slices.Compact([]string{s.sense, closes})
	case !s.is("attack", "engage"), fired, hasAssault: // "charges Gamble", "fires and then attacks"
		return w.nowOrLater(s, closes, turn.Attack)
	case s.sense == "attack" && len(before) == 0 && !w.hasOrder(w.unit.ID):
		return []string{turn.Attack}
	}
	return []string{"fire", "melee"}
}

func (w *unitWriter) holding(s step, at aim, before []step) []string {
	switch {
	case at == anEnemy && s.sense == "fight":
		s.sense = "engage"
		return w.fighting(s, at, before)
	case at == aFriend || at == anEnemy:
		return nil
	case at == aPlace && !w.leads() && s.prep != "" && w.standing(candidates{w.unit}, s.places[0]) != nil:
		return w.guess(turn.Defend) // "stays on the ridge" may mean only this turn
	case at == aPlace || at == aCell && w.leads(): // "hold Oak Hill"
		return []string{turn.Defend}
	case at == aCell, w.leads() && w.whole: // "Archer holds A14.19", "Heth's division holds"
		return w.guess(turn.Defend)
	case s.sense == "pass":
		return w.guess("hold")
	}
	return []string{"hold"}
}

// formation words a change of formation. With a place, a unit deploys there, or takes its marching formation to go there.
func (w *unitWriter) formation(s step, at aim) []string {
	fighting, _ := w.unit.Kind.Formations()
	if s.sense == "deploy" || s.sense == "line" && w.unit.Kind == army.Artillery {
		s.sense = fighting.Verb()
	}
	switch {
	case s.sense == "" || at == aFriend || at == anEnemy:
		return nil
	case at == nothing:
		return []string{s.sense}
	case army.FormationOf(s.sense).Deployed():
		return []string{"move_, " + s.sense}
	}
	return when(oneOf(s.prep, "to", ">", ""), s.sense+", move_")
}
