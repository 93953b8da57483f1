package turn

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"adjutant/rules/internal/army"
)

// stateFormat is the version of the stored state. A state holds pieces and cells by
// number, so a change in how either is numbered needs a new format and a migration.
const stateFormat = 2

// stored is a game's state as JSON.
type stored struct {
	Format int `json:"format"`
	*State
	Units  map[army.ID]*army.Unit     `json:"units"`
	Stack  []storedStep               `json:"stack"`
	States map[string]json.RawMessage `json:"books,omitempty"`
}

type storedStep struct {
	Step string          `json:"step"`
	With json.RawMessage `json:"with"`
}

// Save returns the game's state. Equal games give equal bytes.
func (g *Game) Save() ([]byte, error) {
	s := stored{Format: stateFormat, State: &g.State, Units: map[army.ID]*army.Unit{}, States: map[string]json.RawMessage{}}
	for i := range g.Units[1:] {
		// An absent piece is stored only if its leader has changed, since the set-up gives everything else.
		if u := &g.Units[i+1]; u.Status != army.Absent || u.Superior != army.Nobody && u.Under != g.SetUp[u.ID].Under {
			s.Units[u.ID] = u
		}
	}
	for _, step := range g.Stack {
		name, listed := g.stepNames[reflect.TypeOf(step)]
		with, err := json.Marshal(step)
		if err != nil || !listed {
			return nil, errors.Join(fmt.Errorf("the step %T cannot be stored", step), err)
		}
		s.Stack = append(s.Stack, storedStep{name, with})
	}
	for name, state := range g.SystemStates {
		var err error
		if s.States[name], err = json.Marshal(state); err != nil {
			return nil, err
		}
	}
	return json.Marshal(s)
}

// Resume restores a game from a state that Save returned for the same scenario.
func (r *Rules) Resume(state []byte) (*Game, error) {
	g := r.Blank()
	s := stored{State: &g.State}
	if err := json.Unmarshal(state, &s); err != nil {
		return nil, err
	}
	if s.Format < 1 || s.Format > stateFormat {
		return nil, fmt.Errorf("it has format %d, and this Adjutant reads formats 1 to %d", s.Format, stateFormat)
	}
	if g.Turn < 1 || g.Turn > len(r.Track) {
		return nil, fmt.Errorf("this scenario has no turn %d", g.Turn)
	}
	g.SetOptions(g.Options)
	return g, errors.Join(resumeUnits(g, s.Units), resumeStack(g, s.Stack), resumeSystemStates(g, s.States, s.Format))
}

func resumeUnits(g *Game, saved map[army.ID]*army.Unit) error {
	units := g.Units
	for id := range units {
		units[id].Status, units[id].At = army.Absent, 0
	}
	for id, u := range saved {
		if id < 1 || int(id) >= len(units) || u == nil || u.At < 0 || int(u.At) >= g.Field.Size() {
			return fmt.Errorf("piece %d does not belong to this scenario", id)
		}
		u.Piece = units[id].Piece
		units[id] = *u
	}
	g.Army = army.New(g.Field, units)
	return nil
}

func resumeStack(g *Game, saved []storedStep) error {
	for _, s := range saved {
		kind, listed := g.stepTypes[s.Step]
		if !listed {
			return fmt.Errorf("this rule system has no step %q", s.Step)
		}
		step := reflect.New(kind)
		if err := json.Unmarshal(s.With, step.Interface()); err != nil {
			return err
		}
		g.Stack = append(g.Stack, step.Elem().Interface().(Step))
	}
	return nil
}

// resumeSystemStates decodes each state into a zero value, so that nothing of its starting value survives.
func resumeSystemStates(g *Game, saved map[string]json.RawMessage, format int) error {
	for name, raw := range saved {
		if g.SystemStates[name] == nil {
			return fmt.Errorf("this rule system keeps no state named %q", name)
		}
		g.SystemStates[name] = reflect.New(reflect.TypeOf(g.SystemStates[name]).Elem()).Interface().(SystemState)
		if err := json.Unmarshal(raw, g.SystemStates[name]); err != nil {
			return err
		}
		if old, differs := g.SystemStates[name].(interface{ UpgradeFormat1() }); differs && format == 1 {
			old.UpgradeFormat1()
		}
	}
	return nil
}
