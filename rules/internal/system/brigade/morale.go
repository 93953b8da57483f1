package brigade

import (
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// morale is a morale check, or an attempt to rally (B-10.6a, B-14.41).
type morale struct {
	Unit  army.ID      `json:"unit"`
	From  []field.Cell `json:"from,omitempty"`  // the hexes of the enemies that it would run from
	Melee bool         `json:"melee,omitempty"` // a melee caused the check
	Rally bool         `json:"rally,omitempty"`
	Roll  int          `json:"roll,omitempty"` // the die, kept while its side decides whether to reroll
	// EvenRouted is true if the unit checks though it is already routed, and runs again if it fails (B-10.7f, B-11.0b).
	EvenRouted bool      `json:"even_routed,omitempty"`
	Fled       []army.ID `json:"fled,omitempty"` // the units whose routs, one after another, caused the check
}

// rerollStrength is the least strength of a unit for whose failed morale check the staff spends the Tide of Battle.
const rerollStrength = 12

func (m morale) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(m.Unit)
	if !u.Active() || u.Is(army.Routed) != m.Rally && !m.EvenRouted {
		return
	}
	if m.Roll == 0 {
		m.Roll = g.Roll(10)
		g.Push(m)
		return
	}
	mods := b.moraleMods(u, m.From)
	failed := b.routs(u, m.Roll, mods)
	dice, ok := b.offerReroll(u, m.Roll, failed, !m.Rally && u.Strength >= rerollStrength, func() string { return u.Name + " fails a morale check" })
	if !ok {
		return
	}
	roll := dice[len(dice)-1]
	failed = b.routs(u, roll, mods)
	event := g.EventOf(core.EventMorale, "B-10.6a", u, u.Name+" holds.")
	event.Dice, event.Mods = dice, mods
	event.Working = "morale " + strconv.Itoa(b.sys.ratings[u.ID].morale) + ", roll " + rollText(roll, mods)
	switch {
	case m.Rally && failed:
		event.Kind, event.Rule, event.Text = core.EventRally, "B-14.42", u.Name+" fails to rally."
	case m.Rally:
		event.Kind, event.Rule, event.Text = core.EventRally, "B-14.41", u.Name+" rallies."
		u.Marks &^= army.Routed
	case failed:
		if event.Text = u.Name + " breaks."; roll == 10 {
			event.Rule = "B-10.6b"
		}
		if rout(u); markersOf(g).Unbroken == u.ID {
			markersOf(g).Unbroken = army.Nobody
		}
		g.Push(retreat{Unit: u.ID, From: m.From, Rout: true, LostMelee: m.Melee, Fled: m.Fled})
	}
	g.Emit(event)
}

// routs reports whether a morale roll breaks the unit (B-10.6a, B-10.6b).
func (b battle) routs(u *army.Unit, roll int, mods core.Mods) bool {
	return roll == 10 || roll+mods.Sum() > b.sys.ratings[u.ID].morale
}

func (b battle) moraleMods(u *army.Unit, from []field.Cell) core.Mods {
	g := b.game
	var mods core.Mods
	if leader := leaderWith(g, u); leader != nil {
		mods.Add(-1, leader.Name) // B-2.4a
	}
	cover := b.sys.terrain.Shelter(g.Field, u.At, from, terrain.ForMorale)
	mods.Add(cover.Morale, cover.Name)
	if entrenched(g, u.At) {
		mods.Add(-1, "breastworks") // B-6.12
	}
	panics := 0
	for _, c := range markersOf(g).Panic[u.Side.Index()] {
		if g.Field.Distance(c, u.At) == 1 {
			panics++
		}
	}
	mods.Add(min(panics, 2), "panic") // B-10.8
	if u.Is(army.Routed) {
		mods.Add(b.sys.routedMorale, "routed")
	}
	return mods
}

// rout marks a unit as routed (B-10.7e, B-10.7i, B-6.1b).
func rout(u *army.Unit) {
	u.Marks = u.Marks&^(army.Building|army.Withdrawing|army.Advancing) | army.Routed
	if u.Formation == army.Column {
		u.Formation = army.Line
	}
}
