package report

import (
	"cmp"
	"sync"

	"adjutant/rules"
)

// A scene is a view and who reads it. It names sides, formations, places and times for that reader.
type scene struct {
	// view is never nil, so that a section with nothing to say just says nothing.
	view    *rules.View
	side    rules.Side // the reader's, if he plays
	pieces  map[string]rules.Counter
	centres func() map[string]rules.Point
}

func newScene(reader rules.Viewer, v *rules.View) scene {
	v = cmp.Or(v, &rules.View{})
	sc := scene{view: v, pieces: map[string]rules.Counter{}, centres: sync.OnceValue(func() map[string]rules.Point { return centresOf(v.Board) })}
	if side := rules.Side(reader); side == rules.Union || side == rules.Confederate {
		sc.side = side
	}
	for _, c := range v.Counters {
		if parent, known := sc.pieces[c.Superior]; known && isUnit(parent) { // An extended line belongs to its brigade's leader.
			c.Superior = parent.Superior
		}
		sc.pieces[c.Name] = c
	}
	return sc
}
