package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// joining is a move that has brought a piece to a friend. The rules may yet move that friend, and the piece then goes on
// with him. It cannot simply wait for those moves, since they depend on where the leaders stand (C-10.5a.3, C-25.5).
type joining struct {
	Unit   army.ID    `json:"unit"`
	Friend army.ID    `json:"friend"`
	At     field.Cell `json:"at"`
	Line   int        `json:"-"` // the sheet's line, for a dry run
}

// noteJoining records a move that has ended with the friend whom it names.
func (r *movementRules) noteJoining(u *army.Unit, steps []order.Step) {
	if friend := turn.Joins(steps); r.game.Unit(friend).At == u.At {
		r.state.Joinings = append(r.state.Joinings, joining{u.ID, friend, u.At, steps[0].Line})
	}
}

// forgetParted drops the joinings that a close combat or a later order has broken up.
func (r *movementRules) forgetParted() {
	r.state.Joinings = slices.DeleteFunc(r.state.Joinings, func(j joining) bool {
		return r.game.Unit(j.Unit).At != j.At || r.game.Unit(j.Friend).At != j.At
	})
}

// catchUp moves each piece on to the friend that it joined, if the rules have moved him since.
func (r *movementRules) catchUp() {
	for _, j := range r.state.Joinings {
		u, friend := r.game.Unit(j.Unit), r.game.Unit(j.Friend)
		if !u.Active() || !friend.Active() || friend.At == j.At || friend.At == u.At {
			continue
		}
		r.command.cachedLimit = nil
		step := order.Step{Verb: "move", Units: []army.ID{friend.ID}, Line: j.Line}
		if slices.ContainsFunc(tactics.Reach(r.game, u, 0), func(stop field.Stop) bool { return stop.Cell == friend.At }) {
			r.march(u, []order.Step{step}, false)
			continue
		}
		r.game.Skip(u, step, core.Refuse("C-16.1", "the rules move %s on to %s, and %s has not the movement left to go with him", friend.Name, r.game.Field.Name(friend.At), u.Name).
			Try(`Write "%s move %s", or give %s a move of his own.`, u.Name, r.game.Field.Name(friend.At), friend.Name))
	}
	r.state.Joinings = nil
}
