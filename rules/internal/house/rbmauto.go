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
		UnitHooks: turn.UnitHooks{
			Moved: s.noteContacts,
			Spares: func(g *turn.Game, attacker, defender *army.Unit) bool {
				return s.refuseFirstContact(g, attacker, defender) != nil
			},
		},
	}
}

// firstContacts maps each skirmisher to the enemy that was first to enter its zone of control where it now stands.
type firstContacts map[army.ID]army.ID

func (f *firstContacts) Copy() turn.SystemState { copied := maps.Clone(*f); return &copied }

func contactsOf(g *turn.Game) firstContacts { return *g.SystemStates["rbm-auto"].(*firstContacts) }

// noteContacts updates firstContacts after a unit has moved. A turn on the spot enters no zone, and leaves no hex.
func (s Skirmishing) noteContacts(g *turn.Game, u *army.Unit, from field.Cell) {
	if from == u.At || !u.IsCombatUnit() {
		return
	}
	first := contactsOf(g)
	delete(first, u.ID)
	for v := range g.Around(u.Side.Enemy(), u.At) {
		if first[v.ID] == army.Nobody && s.Is(g, v) && g.System.Controls(g, v, u.At) {
			first[v.ID] = u.ID
		}
	}
}

// refuseFirstContact applies H-IV.C.1 and H-IV.C.2, within H-IV.C.3 to C.7.
func (s Skirmishing) refuseFirstContact(g *turn.Game, u, target *army.Unit) *core.Refusal {
	protected := contactsOf(g)[target.ID] == u.ID && s.Is(g, target) && s.denial(g, target, []*army.Unit{u}) == nil
	if !protected {
		return nil
	}
	return core.Refuse("H-IV.C.1", "%s was the first to come up to the skirmishers of %s, who would slip away", u.Name, target.Name).
		Try("Let a unit that comes up after it melee.")
}
