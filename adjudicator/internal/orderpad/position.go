package orderpad

import (
	"slices"

	"adjutant/rules"
)

// A position is the part of a view that the page uses. Its lists of cells are
// runs of indexes, for a leader alone may reach hundreds.
type position struct {
	Title      string            `json:"title"`
	Clock      string            `json:"clock"`
	Prompt     *rules.Prompt     `json:"prompt"`
	Reply      Reply             `json:"reply"`
	Focus      rules.Rect        `json:"focus"`
	Pieces     []piece           `json:"pieces"`
	Markers    []rules.Marker    `json:"markers,omitempty"`
	Objectives []rules.Objective `json:"objectives,omitempty"`
	Sections   []rules.Section   `json:"sections,omitempty"`
	Verbs      []rules.Verb      `json:"verbs"`
}

type piece struct {
	rules.Counter
	Colour string `json:"colour"`
	Ways   []way  `json:"ways,omitempty"` // the plain move comes first
}

type way struct {
	Before  string   `json:"before"`
	After   string   `json:"after"`
	Reach   runs     `json:"reach"`
	Targets []target `json:"targets"`
}

type target struct {
	Verb string `json:"verb"`
	Unit string `json:"unit"`
	From runs   `json:"from"` // the piece's own cell, if it need not move
}

func packPosition(pad Pad, index map[string]int) position {
	v := pad.View
	p := position{
		Title: v.Scenario.Title, Clock: v.Clock, Prompt: pad.Prompt, Reply: pad.Reply, Focus: v.Focus,
		Pieces: []piece{}, Markers: v.Markers, Objectives: v.Objectives, Sections: v.Sections, Verbs: v.Verbs,
	}
	for i, c := range v.Counters {
		if c.At == "" && c.Entry == "" {
			continue
		}
		packed := piece{Counter: c, Colour: pad.Colours[i], Ways: packWays(c, index)}
		packed.Reach, packed.Targets, packed.State = nil, nil, c.Conditions()
		p.Pieces = append(p.Pieces, packed)
	}
	return p
}

func packWays(c rules.Counter, index map[string]int) []way {
	if len(c.Reach)+len(c.Targets)+len(c.Ways) == 0 {
		return nil
	}
	cells := func(names []string) runs {
		var found []int
		for _, name := range names {
			if i, ok := index[name]; ok {
				found = append(found, i)
			}
		}
		slices.Sort(found)
		return toRuns(found)
	}
	var ways []way
	for _, w := range append([]rules.Way{{Reach: c.Reach, Targets: c.Targets}}, c.Ways...) {
		packed := way{Before: w.Before, After: w.After, Reach: cells(w.Reach), Targets: []target{}}
		for _, t := range w.Targets {
			from := t.From
			if t.Here {
				from = append(slices.Clone(from), c.At)
			}
			packed.Targets = append(packed.Targets, target{t.Verb, t.Unit, cells(from)})
		}
		ways = append(ways, packed)
	}
	return ways
}
