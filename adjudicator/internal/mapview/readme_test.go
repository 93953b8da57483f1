package mapview

import (
	"flag"
	"image"
	"image/draw"
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

var readme = flag.Bool("readme", false, "rewrite docs/map.png")

// The README shows the first pictures of this report, side by side.
func TestAReportInMidBattle(t *testing.T) {
	t.Parallel()
	reached := false
	eachPrompt(t, "july-1", func(_ int, v rules.View) bool {
		if v.Clock != "July 1, 2:00pm" || v.Viewer != rules.Viewer(rules.Union) || v.Prompts[0].Kind != rules.PromptTurn {
			return true
		}
		pictures := drawn(t, shared.Draw, v, largeBudget)
		if faults := namingFaults(t, v, pictures); faults != nil || len(pictures) < 4 || len(v.Arrows) == 0 {
			t.Fatalf("%d pictures of %d arrows have the faults %q", len(pictures), len(v.Arrows), faults)
		}
		if *readme {
			const gap = 16
			overview, key, a, b := pictures[0], pictures[len(pictures)-1], pictures[1], pictures[2]
			page := ink.New(image.Rect(0, 0, 3*pictureWidth+2*gap, max(a.Height, b.Height, overview.Height+gap+key.Height)), ink.White)
			for at, p := range map[image.Point]Picture{{}: overview, {Y: overview.Height + gap}: key, {X: pictureWidth + gap}: a, {X: 2 * (pictureWidth + gap)}: b} {
				m := decode(t, p)
				draw.Draw(page.Paletted, m.Rect.Add(at), m, image.Point{}, draw.Src)
			}
			writePNG(t, "../../../docs/map.png", page.Paletted)
		}
		reached = true
		return false
	})
	if !reached {
		t.Error("the Union had no turn at 2pm")
	}
}
