package house

import (
	"maps"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// AutoRBM returns the variant rbm-auto. The first enemy to reach a skirmisher cannot melee it, and no player is asked.
func AutoRBM(s Skirmishing) *turn.Option {
	return &turn.Option{
		Name: "rbm-auto", Rulebook: rulebook, Conflicts: []string{"rbm"},
		Help:         "In place of rbm, and with no mail: the first enemy to come up to a dismounted skirmisher cannot melee it.",
		SystemStates: map[string]turn.SystemState{"rbm-auto": &firstContacts{}},
		MayMelee:     s.refuseFirstContact,
		UnitHooks:    turn.UnitHooks{Moved: s.noteContacts},
	}
}

// firstContacts maps each skirmisher to the enemy that was first to enter its zone of control and is still there.
type firstContacts map[army.ID]army.ID

func (f *firstContacts) Copy() turn.SystemState { copied := maps.Clone(*f); return &copied }

// noteContacts updates firstContacts after a unit has moved.
func (s Skirmishing) noteContacts(g *turn.Game, u *army.Unit, _ field.Cell) {
	first, now := g.SystemStates["rbm-auto"].(*firstContacts), firstContacts{}
	faces := func(skirmisher, enemy *army.Unit) bool {
		return skirmisher.Active() && enemy.Active() && g.Field.Distance(skirmisher.At, enemy.At) == 1 && g.System.Controls(g, skirmisher, enemy.At)
	}
	for skirmisher, enemy := range *first {
		if faces(g.Unit(skirmisher), g.Unit(enemy)) {
			now[skirmisher] = enemy
		}
	}
	for v := range g.Around(u.Side.Enemy(), u.At) {
		if u.IsCombatUnit() && now[v.ID] == army.Nobody && s.Is(g, v) && faces(v, u) {
			now[v.ID] = u.ID
		}
	}
	*first = now
}

// refuseFirstContact applies H-IV.C.1 and H-IV.C.2, within H-IV.C.3 to C.7.
func (s Skirmishing) refuseFirstContact(g *turn.Game, u, target *army.Unit) *core.Refusal {
	contact := (*g.SystemStates["rbm-auto"].(*firstContacts))[target.ID]
	first := contact == u.ID || contact == army.Nobody && g.Unit(u.ID).At != u.At // u may be a copy that stands for a planned move
	if !first || !s.Is(g, target) {
		return nil
	}
	if rule, _ := s.denial(g, target, u, len(withdrawalPaths(g, target, []field.Cell{u.At})) > 0); rule == "" {
		return core.Refuse("H-IV.C.1", "%s was the first to come up to the skirmishers of %s, who would slip away", u.Name, target.Name).
			Try("Let a unit that comes up after it melee.")
	}
	return nil
}
