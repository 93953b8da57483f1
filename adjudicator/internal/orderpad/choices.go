package orderpad

import (
	"encoding/json"
	"slices"

	"adjutant/rules"
)

// packedChoices are all of a view's choices. Most are the same for many pieces, so each stands once, in Table.
type packedChoices struct {
	Table []json.RawMessage `json:"table"`
	Of    map[string][]int  `json:"of"` // places in Table, by piece; "" has the side's
}

// A packedChoice has its cells as runs of indexes, for a leader alone may reach hundreds.
type packedChoice struct {
	rules.Choice
	Cells runs `json:"cells,omitempty"`
	From  runs `json:"from,omitempty"`
}

func packChoices(v *rules.View, index map[string]int) (*packedChoices, error) {
	cells := func(names []string) runs {
		found := make([]int, len(names))
		for i, name := range names {
			found[i] = index[name]
		}
		slices.Sort(found)
		return toRuns(found)
	}
	packed, places := &packedChoices{Table: []json.RawMessage{}, Of: map[string][]int{}}, map[string]int{}
	for _, c := range append([]rules.Counter{{Choices: v.Choices}}, v.Counters...) {
		for _, choice := range c.Choices {
			data, err := json.Marshal(packedChoice{choice, cells(choice.Cells), cells(choice.From)})
			if err != nil {
				return nil, err
			}
			if _, met := places[string(data)]; !met {
				places[string(data)], packed.Table = len(packed.Table), append(packed.Table, data)
			}
			packed.Of[c.Name] = append(packed.Of[c.Name], places[string(data)])
		}
	}
	return packed, nil
}
