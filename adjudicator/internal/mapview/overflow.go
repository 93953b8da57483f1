package mapview

import (
	"image"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// The overflow rows lie under the map. They show every counter of the stacks that are too tall for their cells.
const (
	overflowRowHeight = 46
	overflowStep      = 84 // from one counter to the next
)

// overflowItem is a counter in an overflow row or, if piece is nil, the name of the cell whose counters follow.
type overflowItem struct {
	cell  string
	piece *piece
}

// overflowRows lays out the counters of the frame's stacks that do not fit in their cells.
func (s *scene) overflowRows(f frame) [][]overflowItem {
	if f.Pitch < counterPitch {
		return nil
	}
	var rows [][]overflowItem
	across := (f.box.Dx() - 8) / overflowStep
	for _, st := range s.stacks {
		if !f.shows(st.centre) {
			continue
		}
		if _, hidden := f.slots(st); hidden == 0 {
			continue
		}
		for i := range st.pieces {
			last := len(rows) - 1
			begins := last < 0 || len(rows[last]) == across || i == 0 && len(rows[last])+len(st.pieces) >= across
			if begins {
				rows, last = append(rows, nil), last+1
			}
			if begins || i == 0 {
				rows[last] = append(rows[last], overflowItem{cell: st.cell})
			}
			rows[last] = append(rows[last], overflowItem{piece: &st.pieces[i]})
		}
	}
	return rows
}

func (s *scene) drawOverflow(page ink.Canvas, rows [][]overflowItem, top int) {
	for i, row := range rows {
		y := top + i*overflowRowHeight
		page.Rectangle(image.Rect(page.Rect.Min.X, y, page.Rect.Max.X, y+overflowRowHeight), ink.Street)
		for j, item := range row {
			box := image.Rect(0, 0, overflowStep-4, overflowRowHeight-6).Add(image.Pt(page.Rect.Min.X+6+j*overflowStep, y+3))
			switch {
			case item.piece == nil:
				t := ink.TextStyle{Font: ink.Bold, Size: 19}.Fit(item.cell+":", overflowStep-8)
				page.DrawStencil(s.stencil(t, item.cell+":", 0, 0), ink.Middle(box).Round(), ink.Black, ink.None)
			case item.piece.isLeaderOrHQ():
				s.drawCounter(page, *item.piece, ink.Middle(box).Around(float64(box.Dx()), 20))
			default:
				s.drawCounter(page, *item.piece, box)
			}
		}
	}
}
