package play

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

var phraseFiles = flag.String("phrases", "testdata/phrases/samples.jsonl", "a pattern for the sets of mails that TestPhrases reads")

// A phrase is a mail in a player's own words. testdata/phrases/README.md explains its fields.
type phrase struct {
	ID, Scenario, Mail, Must, Kind string
	Side                           rules.Viewer
	Before                         [][2]json.RawMessage
	Means                          []string
}

// position returns a club whose game stands where a phrase was written.
func (p phrase) position(t *testing.T) *club {
	c := openClub(t, func(s *Settings) { s.Scenario, s.Seed = p.Scenario, "phrases" })
	for _, step := range p.Before {
		var seat rules.Viewer
		var lines []string
		c.must(json.Unmarshal(step[0], &seat))
		c.must(json.Unmarshal(step[1], &lines))
		if fx := c.send(seat, strings.Join(lines, "\n")); len(fx.Entries) == 0 {
			t.Fatalf("%s: %q was refused", p.ID, lines)
		}
	}
	return c
}

// try sends a mail in a copy of the game. It returns what anybody could then see, and the dice, or "" if nothing has run.
func (c club) try(seat rules.Viewer, text string) (outcome string, v *rules.Verdict) {
	c.saved.entries, c.saved.states, c.saved.data = slices.Clip(c.saved.entries), slices.Clip(c.saved.states), maps.Clone(c.saved.data)
	m := c.load()
	fx, err := m.Submit(Input{Seat: seat, Lines: strings.Split(text, "\n"), Current: true})
	c.must(err)
	for _, msg := range fx.Messages {
		if msg.To.Name == seat {
			v = msg.Verdict
		}
	}
	if len(fx.Entries) == 0 || !v.Answers {
		return "", v
	}
	var missions []string
	for _, l := range v.Lines {
		if words := strings.Fields(l.Reading); len(words) > 1 && !strings.Contains(l.Reading, ":") && slices.Contains([]string{"attack", "defend", "march", "withdraw", "follow"}, words[1]) {
			missions = append(missions, l.Reading)
		}
	}
	seen, err := json.Marshal([]any{m.Game.View(rules.Observer, nil).Scores, stands(m.Game), fx.Entries[0].Private.Dice, m.Game.Waiting(), missions})
	c.must(err)
	return string(seen), v
}

func stands(g *rules.Game) (pieces []string) {
	for _, c := range g.View(referee, nil).Counters {
		pieces = append(pieces, fmt.Sprint(c.Name, c.At, c.Strength, c.Formation, c.Faces, c.State))
	}
	return pieces
}

func describe(v *rules.Verdict) string {
	var text strings.Builder
	for i := 0; v != nil && i < len(v.Lines); i++ {
		l := v.Lines[i]
		fmt.Fprintf(&text, "\n  %s => %s", l.Text, l.Reading)
		if l.Refusal != nil {
			fmt.Fprintf(&text, " !! %.100s", l.Refusal.Error())
		}
	}
	return text.String()
}

// TestPhrases demands that no mail is misread. Of those with one plain meaning, all the samples must be played, and nine in ten of any set but the hard ones.
func TestPhrases(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(*phraseFiles)
	if err != nil || files == nil {
		t.Fatalf("no sets in %s: %v", *phraseFiles, err)
	}
	positions := map[string]*club{}
	for _, file := range files {
		name, count := filepath.Base(file), map[string]int{}
		for _, p := range readPhrases(t, file) {
			key := fmt.Sprint(p.Scenario, p.Before)
			if positions[key] == nil {
				positions[key] = p.position(t)
			}
			fate, v := p.fate(positions[key])
			count[p.Must]++
			count[p.Must+" "+fate]++
			if count[fate]++; fate == "misread" || p.Must == "play" && fate != "played" {
				t.Logf("%s (%s, %s) is %s, and means %q:%s", p.ID, p.Must, p.Kind, fate, p.Means, describe(v))
			}
		}
		t.Logf("%s: %d of %d plain mails played, %d of %d others played, %d misread", name, count["play played"], count["play"], count["either played"], count["either"], count["misread"])
		missed := count["play"] - count["play played"]
		if count["misread"] > 0 || name == "samples.jsonl" && missed > 0 || !strings.HasPrefix(name, "hard") && missed*10 > count["play"] {
			t.Errorf("%s falls short", name)
		}
	}
}

func readPhrases(t *testing.T, file string) (all []phrase) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var p phrase
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			t.Fatal(err)
		}
		if p.Scenario == "" {
			p.Scenario, p.Side, p.Before = all[len(all)-1].Scenario, all[len(all)-1].Side, all[len(all)-1].Before
		}
		all = append(all, p)
	}
	return all
}

func (p phrase) fate(c *club) (string, *rules.Verdict) {
	got, v := c.try(p.Side, p.Mail)
	switch {
	case got == "":
		return "stopped", v
	case p.Means == nil:
	case slices.Equal(readingsOf(*v), p.Means):
		return "played", v
	default:
		if want, _ := c.try(p.Side, strings.Join(p.Means, "\n")); got == want {
			return "played", v
		}
	}
	return "misread", v
}
