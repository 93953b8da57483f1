package brigade

import (
	"fmt"
	"slices"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// role says in which phase, or in which part of a melee, a volley is fired.
type role string

const (
	bombardment  role = "artillery"
	defensive    role = "defensive"
	offensive    role = "offensive"
	meleeDefence role = "repel"   // a melee's defender fires first (B-11.0e)
	meleeAttack  role = "assault" // its attacker fires second (B-11.0f)
)

func (r role) inMelee() bool { return r == meleeDefence || r == meleeAttack }

// shot holds the figures of a volley before the die is rolled.
type shot struct {
	strength, shift, column int
	mods                    core.Mods
}

// prepareShot works out the column and modifiers for units that fire from some hexes at a target in another (B-10.4a to B-10.4e).
func (b battle) prepareShot(firers []*army.Unit, from []field.Cell, target *army.Unit, at field.Cell, r role) shot {
	var s shot
	adjacent, dismounted := 0, false
	for i, u := range firers {
		distance := b.game.Field.Distance(from[i], at)
		if s.strength += b.firepower(u, distance); distance == 1 {
			adjacent++
		}
		dismounted = dismounted || u.Formation == army.Dismounted
	}
	if target.Formation.Marching() || target.Is(army.Routed) {
		s.shift++
	}
	if r == meleeDefence {
		s.shift++
	}
	s.column = b.sys.columnFor(s.strength, s.shift)
	cover := b.sys.terrain.Shelter(b.game.Field, at, from, terrain.AgainstFire)
	s.mods.Add(cover.Fire, cover.Name)
	if entrenched(b.game, at) {
		s.mods.Add(-1, "breastworks") // B-6.11
	}
	s.mods.Add(max(0, adjacent-2), "flank")
	if dismounted {
		s.mods.Add(-2, "dismounted")
	}
	if r.inMelee() {
		if leader := leaderWith(b.game, firers[0]); leader != nil {
			s.mods.Add(1, leader.Name) // B-2.4b
		}
	}
	return s
}

func (b battle) columnText(s shot) string {
	shifted := ""
	if s.shift > 0 {
		shifted = " shifted " + strconv.Itoa(s.shift)
	}
	return strconv.Itoa(s.strength) + " SP" + shifted + ", column " + b.sys.columnName(s.column)
}

// shotText describes a shot's strength, column and modifiers.
func (b battle) shotText(s shot) string {
	if s.mods == nil {
		return b.columnText(s)
	}
	return b.columnText(s) + ", die" + s.mods.String()
}

// rollText formats a roll and its modifiers: "7 -1 woods = 6".
func rollText(roll int, mods core.Mods) string {
	if mods == nil {
		return strconv.Itoa(roll)
	}
	return strconv.Itoa(roll) + mods.String() + " = " + strconv.Itoa(roll+mods.Sum())
}

// volley is one shot by any number of units at one target.
type volley struct {
	tactics.Volley
	Role role `json:"role"`
	Roll int  `json:"roll,omitempty"` // the die, kept while its side decides whether to reroll
}

func (v volley) Run(g *turn.Game) {
	b, m, target := battleOf(g), markersOf(g), g.Unit(v.Target)
	firers := v.stillFiring(b)
	if len(firers) == 0 {
		return
	}
	if !target.IsCombatUnit() {
		fireAtLoneLeader(g, v.event(b, firers), target)
		return
	}
	if v.Roll == 0 && !g.InDryRun() {
		v.Firers, v.Roll = army.IDs(firers), g.Roll(10)
		g.Push(v)
		return
	}
	if g.EventsDiscarded() {
		return
	}
	from := army.Cells(firers)
	s := b.prepareShot(firers, from, target, target.At, v.Role)
	event := v.event(b, firers)
	if g.InDryRun() {
		event.Text += ": " + b.odds(s, target, from).String() + "."
		event.Working, event.Mods = b.shotText(s), s.mods
		g.Emit(event)
		return
	}
	missed := b.sys.result(s.column, v.Roll+s.mods.Sum()).loss == 0 && b.sys.result(s.column, 5+s.mods.Sum()).loss >= 2
	what := event.Text
	dice, ok := b.offerReroll(firers[0], v.Roll, v.Roll < 10, missed, func() string { return what + " (" + b.shotText(s) + ")" })
	if !ok {
		return
	}
	roll := dice[len(dice)-1]
	result := b.sys.result(s.column, roll+s.mods.Sum())
	event.Dice, event.Mods, event.Loss = dice, s.mods, min(result.loss, target.Strength)
	event.Text += resultText(target, result)
	event.Working = b.columnText(s) + ", roll " + rollText(roll, s.mods) + ": " + result.String()
	g.Emit(event)
	m.FiredOn = append(m.FiredOn, target.At)
	applyResult(g, target, from, result, v.Role == meleeAttack, roll == 10 || roll+s.mods.Sum() >= 10)
}

// stillFiring returns the units whose shot no earlier result has spoilt, and tells the moving side of its others. A shot
// follows a target that has been moved, but not into a hex that has been fired on already (B-7.4, B-10.12).
func (v volley) stillFiring(b battle) []*army.Unit {
	g, target := b.game, b.game.Unit(v.Target)
	var firers []*army.Unit
	for _, u := range g.ByIDs(v.Firers) {
		why := "it no longer bears on its target"
		if b.canFireAt(u, target) {
			if v.Role.inMelee() || !slices.Contains(markersOf(g).FiredOn, target.At) {
				firers = append(firers, u)
				continue
			}
			why = g.Field.Name(target.At) + " has already been fired on"
		}
		if v.Role == offensive || v.Role == bombardment {
			u.Marks &^= army.Fired
			g.EmitSecret(core.Event{
				Kind: core.EventSkipped, Side: u.Side, Units: []string{u.Name},
				Text: fmt.Sprintf(`"%s fire %s" is skipped: %s.`, u.Name, target.Name, why),
			})
		}
	}
	return firers
}

func (v volley) event(b battle, firers []*army.Unit) core.Event {
	kind, rule, one, many := core.EventFire, "B-10.3", "fires at", "fire at"
	switch v.Role {
	case bombardment:
		rule, one, many = "B-7.6", "bombards", "bombard"
	case defensive:
		rule, one, many = "B-10.2", "fires in defence at", "fire in defence at"
	case meleeDefence:
		rule, one = "B-11.0e", "fires into the charge of"
	case meleeAttack:
		kind, rule, one = core.EventMelee, "B-11.0f", "closes with"
	}
	return b.game.AttackEvent(kind, rule, firers, one, many, b.game.Unit(v.Target))
}

func resultText(target *army.Unit, r result) string {
	switch {
	case !r.morale:
		return ", to no effect."
	case r.loss == 0:
		return ", who is shaken."
	case r.retreat && r.loss < target.Strength:
		return fmt.Sprintf(", who loses %d SP and is driven back.", r.loss)
	}
	return fmt.Sprintf(", who loses %d SP.", min(r.loss, target.Strength))
}

// applyResult applies a combat result (B-10.5a to B-10.5d, B-9.51b, B-10.7g).
func applyResult(g *turn.Game, u *army.Unit, from []field.Cell, r result, melee, leaderHit bool) {
	if u.Formation == army.Column {
		u.Formation = army.Line
		g.EmitOf(core.EventFormation, "B-9.51b", u, u.Name+" drops into line under fire.")
	}
	if !takeLoss(g, u, r.loss) {
		return
	}
	if leaderHit {
		g.Push(shotOver{})
	}
	switch {
	case !r.morale:
	case u.Is(army.Routed):
		g.Push(retreat{Unit: u.ID, From: from, Rout: true})
	case r.retreat:
		g.Push(retreat{Unit: u.ID, From: from, LostMelee: melee}, morale{Unit: u.ID, From: from})
	default:
		g.Push(morale{Unit: u.ID, From: from, Melee: melee})
	}
	if leaderHit {
		checkLeaders(g, u)
		markersOf(g).Checked = u.ID
	}
}
