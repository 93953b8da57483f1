package orderpad

import (
	"adjutant/rules"
)

// A position is the part of a view that the page uses.
type position struct {
	Title      string          `json:"title"`
	Turn       int             `json:"turn"`
	Turns      int             `json:"turns"`
	Clock      string          `json:"clock"`
	Viewer     rules.Viewer    `json:"viewer"`
	Prompt     *rules.Prompt   `json:"prompt"`
	Waiting    []rules.Side    `json:"waiting,omitempty"`
	Reply      Reply           `json:"reply"`
	Focus      rules.Rect      `json:"focus"`
	Pieces     []piece         `json:"pieces"`
	Arrows     []rules.Arrow   `json:"arrows,omitempty"`
	Markers    []rules.Marker  `json:"markers,omitempty"`
	Scores     []rules.Score   `json:"scores,omitempty"`
	Objectives []string        `json:"objectives,omitempty"`
	Sections   []rules.Section `json:"sections,omitempty"`
	// Choices are only for the attached pad. A seat's page asks for them as it goes.
	Choices *packedChoices `json:"choices,omitempty"`
}

type piece struct {
	Name      string       `json:"name"`
	Side      rules.Side   `json:"side"`
	Kind      string       `json:"kind"`
	Depth     int          `json:"depth,omitempty"`
	Colour    string       `json:"colour"`
	At        string       `json:"at,omitempty"`
	Entry     string       `json:"entry,omitempty"`
	Tier      int          `json:"tier,omitempty"`
	Faces     *rules.Point `json:"faces,omitempty"`
	Strength  int          `json:"strength,omitempty"`
	Morale    string       `json:"morale,omitempty"`
	Formation string       `json:"formation,omitempty"`
	Level     string       `json:"level,omitempty"`
	State     []string     `json:"state,omitempty"`
	Ready     bool         `json:"ready,omitempty"` // it can be given an order now
}

func packPosition(pad Pad) position {
	v := pad.View
	p := position{
		Title: v.Scenario.Title, Turn: v.Turn, Turns: v.Scenario.Turns, Clock: v.Clock, Viewer: v.Viewer, Prompt: pad.Prompt, Waiting: v.Waiting,
		Reply: pad.Reply, Focus: v.Focus, Pieces: []piece{}, Arrows: v.Arrows, Markers: v.Markers, Scores: v.Scores, Sections: v.Sections,
	}
	for _, o := range v.Objectives {
		p.Objectives = append(p.Objectives, o.Name)
	}
	for i, c := range v.Counters {
		if c.At != "" || c.Entry != "" {
			p.Pieces = append(p.Pieces, piece{
				Name: c.Name, Side: c.Side, Kind: c.Kind, Depth: c.Depth, Colour: pad.Colours[i], At: c.At, Entry: c.Entry, Tier: c.Tier, Faces: c.Faces,
				Strength: c.Strength, Morale: c.Morale, Formation: c.Formation, Level: c.Level, State: c.Conditions(), Ready: len(c.Can)+len(c.Choices) > 0,
			})
		}
	}
	return p
}
