package mapview

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"slices"
	"testing"

	"adjutant/rules"
)

// playGIF plays an animation, and returns its last picture and its number of frames.
func playGIF(t *testing.T, a Animation) (*image.RGBA, int) {
	t.Helper()
	savePicture(t, a.Name, a.GIF)
	g, err := gif.DecodeAll(bytes.NewReader(a.GIF))
	if err != nil {
		t.Fatal(err)
	}
	if g.LoopCount != 0 || len(g.Image) != a.Frames || g.Config.Width != a.Width || g.Config.Height != a.Height {
		t.Errorf("loop count %d, %d frames, %v; the animation says %d frames of %d by %d",
			g.LoopCount, len(g.Image), g.Image[0].Rect, a.Frames, a.Width, a.Height)
	}
	screen := image.NewRGBA(g.Image[0].Rect)
	for _, frame := range g.Image {
		for i, index := range frame.Pix {
			if r, g, b, alpha := frame.Palette[index].RGBA(); alpha > 0 {
				copy(screen.Pix[4*i:], []byte{byte(r), byte(g), byte(b), 255})
			}
		}
	}
	return screen, len(g.Image)
}

// march returns views in which Archer moves back and forth.
func march(t *testing.T, turns int) []rules.View {
	var views []rules.View
	for turn := range turns {
		v := skirmish(t)
		v.Clock = fmt.Sprint("Turn ", turn+1)
		v.Counters[1] = unit(v.Board, rules.Confederate, "Archer", fmt.Sprintf("A%d.19", 14+turn%3))
		views = append(views, v)
	}
	return views
}

func TestReplayEndsOnTheLastPosition(t *testing.T) {
	t.Parallel()
	views := march(t, 11)
	still, err := shared.Replay(slices.Values(views[10:]), maxReplayBytes)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := playGIF(t, still)
	for _, c := range []struct {
		name          string
		frames, bytes int
		least, most   int
	}{
		{"every view", maxFrames, maxReplayBytes, 11, 11},
		{"too many views", 4, maxReplayBytes, 3, 4},
		{"too many bytes", maxFrames, 3*len(still.GIF) + 10_000, 3, 9},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a, err := shared.replay(slices.Values(views), c.frames, c.bytes)
			if err != nil {
				t.Fatal(err)
			}
			got, frames := playGIF(t, a)
			if frames < c.least || frames > c.most || len(a.GIF) > c.bytes {
				t.Errorf("%d frames in %d bytes, want %d to %d within %d", frames, len(a.GIF), c.least, c.most, c.bytes)
			}
			if !bytes.Equal(got.Pix, want.Pix) {
				t.Error("the last frame is not the last position")
			}
		})
	}
}

func TestReplayRefuses(t *testing.T) {
	t.Parallel()
	v := skirmish(t)
	for want, views := range map[string][]rules.View{
		"there is nothing to replay":                     nil,
		"the view has no board to draw":                  {v, {}},
		"the views of a replay must all be of one board": {v, {Board: areas(v.Board)}},
	} {
		if _, err := shared.Replay(slices.Values(views), maxReplayBytes); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkReplay animates three days in which all 200 pieces move in every frame.
func BenchmarkReplay(b *testing.B) {
	var views []rules.View
	for turn := range uint64(280) {
		views = append(views, battle(gettysburg(b), 200, turn))
	}
	for b.Loop() {
		a, err := shared.Replay(slices.Values(views), maxReplayBytes)
		if err != nil || len(a.GIF) > 5_000_000 {
			b.Fatal(len(a.GIF), err)
		}
		savePicture(b, a.Name, a.GIF)
		b.ReportMetric(float64(len(a.GIF))/1000, "KB")
		b.ReportMetric(float64(a.Frames), "frames")
	}
}
