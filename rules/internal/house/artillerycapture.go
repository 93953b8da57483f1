package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// captureTurns is for how many of their owner's turns in a row the captor must hold abandoned guns to capture them (H-VIII).
const captureTurns = 2

// ArtilleryCapture returns the option artillery-capture. Overrun guns stay in their hex until one side captures or retakes them.
func ArtilleryCapture() *turn.Option {
	return &turn.Option{
		Name: "artillery-capture", Rulebook: rulebook,
		Help:         "Unlimbered guns that lose a melee are abandoned. They score only if the captor holds their hex for two turns, and may be retaken.",
		SystemStates: map[string]turn.SystemState{"artillery-capture": &list[abandonedBattery]{}},
		TurnEnd:      settleAbandoned,
		Describe:     showAbandoned,
		UnitHooks:    turn.UnitHooks{Capture: abandon},
	}
}

// abandonedBattery is a battery whose crews have fled. It is off the map meanwhile, but does not yet count as lost.
type abandonedBattery struct {
	Guns army.ID    `json:"guns"`
	At   field.Cell `json:"at"`
	Held int        `json:"held,omitempty"`
	By   []army.ID  `json:"by,omitempty"` // the captors who have stood there for those turns; a stored game may lack them
}

// guard counts one more turn for the captors who have stayed by the guns, or begins the count again. Their owner
// has no combat unit in the hex.
func (p *abandonedBattery) guard(g *turn.Game) {
	var present, stayed []army.ID
	for u := range g.In(p.At) {
		if u.IsTroops() && !u.Is(army.Routed) {
			if present = append(present, u.ID); p.By == nil || slices.Contains(p.By, u.ID) {
				stayed = append(stayed, u.ID)
			}
		}
	}
	if stayed != nil {
		p.Held, p.By = p.Held+1, stayed
	} else {
		p.Held, p.By = min(1, len(present)), present
	}
}

func abandonedIn(g *turn.Game) *list[abandonedBattery] {
	return g.SystemStates["artillery-capture"].(*list[abandonedBattery])
}

func abandon(g *turn.Game, guns *army.Unit) {
	g.EmitOf(core.EventLoss, "H-VIII", guns, "The crews of "+guns.Name+" leave their guns in "+g.Field.Name(guns.At)+".")
	*abandonedIn(g) = append(*abandonedIn(g), abandonedBattery{Guns: guns.ID, At: guns.At})
	guns.Marks = 0
	g.Remove(guns, army.Departed)
}

// settleAbandoned decides, at the end of a side's turn, whether its abandoned guns are retaken, captured or still abandoned.
func settleAbandoned(g *turn.Game, side core.Side) {
	var left list[abandonedBattery]
	for _, p := range *abandonedIn(g) {
		switch guns := g.Unit(p.Guns); {
		case guns.Status != army.Departed: // the referee has put the guns back
		case guns.Side != side:
			left = append(left, p)
		case g.Holds(side, p.At):
			g.Place(guns, tactics.NearestRoom(g, guns, p.At))
			g.EmitOf(core.EventRally, "H-VIII", guns, "The guns of "+guns.Name+" are retaken, and manned again in "+g.Field.Name(guns.At)+".")
		default:
			if p.guard(g); p.Held < captureTurns {
				left = append(left, p)
				continue
			}
			g.Emit(core.Event{
				Kind: core.EventEliminated, Rule: "H-VIII", Side: side, Units: []string{guns.Name}, To: g.Field.Name(p.At), Loss: guns.Strength,
				Text: "The guns of " + guns.Name + " are carried off by the enemy.",
			})
			guns.Strength = 0
			g.Remove(guns, army.Eliminated)
		}
	}
	*abandonedIn(g) = left
}

func showAbandoned(g *turn.Game, v *core.View) {
	for _, p := range *abandonedIn(g) {
		guns := g.Unit(p.Guns)
		v.Markers = append(v.Markers, turn.Marker(g, "guns", guns.Name, guns.Side, p.At))
		for i, c := range v.Counters {
			if c.Name == guns.Name && guns.Status == army.Departed {
				v.Counters[i].State = []string{"abandoned"}
			}
		}
	}
}
