package rules_test

import (
	"bytes"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// Format 1 differs from format 2 only in having no field for a thunder order that has been carried out.
func TestAnOrderCarriedOutInFormat1StaysSo(t *testing.T) {
	t.Parallel()
	s, err := rules.Open(scenarios.FS(), "thunder-1")
	if err != nil {
		t.Fatal(err)
	}
	dice, field := &seededDice{}, []byte(`,"carried":true`)
	g, _, err := s.Start(nil, dice)
	var state []byte
	for err == nil && g.Outcome() == nil && !bytes.Contains(state, field) {
		if _, err = g.Apply(g.Waiting()[0].Side, []string{"auto"}, dice); err == nil {
			state, err = g.MarshalBinary()
		}
	}
	if err != nil || !bytes.Contains(state, field) {
		t.Fatalf("no order was carried out: %v", err)
	}
	old := bytes.Replace(bytes.ReplaceAll(state, field, nil), []byte(`"format":2`), []byte(`"format":1`), 1)
	if g, err = s.Resume(old); err != nil {
		t.Fatal(err)
	}
	if again, err := g.MarshalBinary(); err != nil || !bytes.Equal(again, state) {
		t.Errorf("the state comes back as %s (%v), want %s", again, err, state)
	}
}
