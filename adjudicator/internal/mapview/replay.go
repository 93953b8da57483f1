package mapview

import (
	"errors"
	"image"
	"iter"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// Animation is a whole battle as an animated GIF.
type Animation struct {
	Name, Caption string
	GIF           []byte
	Width, Height int
	Frames        int
}

const (
	maxFrames      = 320
	maxReplayBytes = 4_800_000
)

// Replay animates a battle from its views, which it reads once, in order. Each view becomes a frame, with its arrows.
// If the result would exceed 320 frames, 4.8 MB or room bytes, views are skipped at even intervals, but never the first
// or the last.
func (p *Painter) Replay(views iter.Seq[rules.View], room int) (Animation, error) {
	return p.replay(views, maxFrames, min(room, maxReplayBytes))
}

func (p *Painter) replay(views iter.Seq[rules.View], frames, bytes int) (Animation, error) {
	scenes, err := p.sample(views, frames)
	if err != nil {
		return Animation{}, err
	}
	var corners []rules.Point
	for _, s := range scenes {
		corners = append(corners, s.focus.Min, s.focus.Max)
	}
	// The terrain, its labels and the legend never change, so each frame has to hold only what moved.
	last := scenes[len(scenes)-1]
	background := *last
	background.view, background.stacks = &rules.View{Board: last.view.Board}, nil
	f := last.fit(Enclose(corners...), pitches[0], image.Pt(1000, 900))
	key := last.legend([]frame{f}, f.box.Dx())
	page := f.box
	page.Min.Y -= titleHeight
	page.Max.Y += key.height + len(last.credits)*creditRow
	still := ink.New(page, ink.Slate)
	ground := background.newDrawing(still, f)
	ground.drawLabels()
	ground.drawCellNames()
	background.letter(still)
	last.drawLegend(still.Clip(image.Rect(page.Min.X, f.box.Max.Y, page.Max.X, page.Max.Y)), key)
	last.drawCredits(still)

	animation := newGIFWriter(page)
	c := ink.New(page, ink.None)
	for i, s := range scenes {
		// Skip frames that would overspend the budget. Room is kept for the last frame, which may differ in every pixel
		// and at worst costs about as much as the first.
		if spare := bytes - 3*animation.firstSize; s != last && i > 0 && animation.out.Len()-animation.firstSize > spare/len(scenes)*i {
			continue
		}
		c.Copy(still, image.Point{})
		d := &drawing{scene: s, frame: f, c: c.Clip(f.box), space: newLabelSpace(f.box)}
		d.drawPosition()
		if len(s.view.Counters) <= smallBattle {
			d.labelBlocks()
		}
		s.drawTitle(c, s.view.Scenario.Title)
		s.letter(c)
		if err := animation.add(c, frameDelay(i, len(scenes))); err != nil {
			return Animation{}, err
		}
	}
	caption := join(", ", "The battle from first to last", last.view.Scenario.Title)
	return Animation{"replay.gif", caption, animation.finish(), page.Dx(), page.Dy(), animation.frames}, nil
}

// frameDelay returns how long frame i of n is shown, in hundredths of a second.
func frameDelay(i, n int) int {
	if i == n-1 {
		return 400
	}
	return min(max(4000/n, 30), 150)
}

// sample returns scenes for no more than most of the views, evenly spaced. Each keeps only what is drawn.
func (p *Painter) sample(views iter.Seq[rules.View], most int) ([]*scene, error) {
	var kept []*scene
	var last *scene
	seen, every := 0, 1
	for v := range views {
		s, err := p.scene(drawnParts(v))
		if err != nil {
			return nil, err
		}
		if last != nil && last.view.Board.ID != v.Board.ID {
			return nil, errors.New("the views of a replay must all be of one board")
		}
		s.view.Board = s.land.Board // The frames share one copy of the board.
		if last = s; seen%every == 0 {
			kept = append(kept, s)
		}
		if seen++; len(kept) >= most {
			for i := 0; i < len(kept); i += 2 {
				kept[i/2] = kept[i]
			}
			kept, every = kept[:(len(kept)+1)/2], 2*every
		}
	}
	if last == nil {
		return nil, errors.New("there is nothing to replay")
	}
	if kept[len(kept)-1] != last {
		kept = append(kept, last)
	}
	return kept, nil
}

// drawnParts returns the parts of a view that a picture shows.
func drawnParts(v rules.View) *rules.View {
	out := &rules.View{
		Scenario: rules.Summary{Title: v.Scenario.Title}, Viewer: rules.Observer, Clock: v.Clock, Light: v.Light,
		Board: v.Board, Focus: v.Focus, Markers: v.Markers, Arrows: v.Arrows, Objectives: v.Objectives,
		Counters: make([]rules.Counter, len(v.Counters)),
	}
	if len(v.Counters) > smallBattle { // Moves show as the blocks shift, and their arrows would take half the bytes.
		out.Arrows = slices.DeleteFunc(slices.Clone(v.Arrows), func(a rules.Arrow) bool { return a.Kind == rules.EventMove })
	}
	for i, c := range v.Counters {
		c.Reach, c.Targets, c.Can = nil, nil, nil
		out.Counters[i] = c
	}
	return out
}
