package mapview

import (
	"slices"
	"testing"

	"adjutant/rules"
)

func TestReports(t *testing.T) {
	t.Parallel()
	b := gettysburg(t)
	scattered := skirmish(t)
	scattered.Focus = b.Bounds
	for _, c := range []struct {
		name  string
		view  rules.View
		bytes int
		want  []string
	}{
		{"skirmish", skirmish(t), 300_000, []string{"map.png"}},
		{"skirmish on the whole board", scattered, 300_000, []string{"map.png", "close-up-a.png"}},
		{"no pieces", rules.View{Board: b}, 300_000, []string{"map.png"}},
		{"great battle", battle(b, 200, 1), 750_000, []string{"map.png", "close-up-a.png", "close-up-b.png"}},
		{"areas", battle(areas(b), 50, 1), 750_000, []string{"map.png", "close-up-a.png", "close-up-b.png", "close-up-c.png"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			pictures, err := shared.Draw(c.view, largeBudget)
			if err != nil {
				t.Fatal(err)
			}
			var names []string
			bytes := 0
			for _, p := range pictures {
				decode(t, p)
				t.Log(p.Caption, p.Width, p.Height, len(p.PNG))
				names, bytes = append(names, p.Name), bytes+len(p.PNG)
			}
			if !slices.Equal(names, c.want) || bytes > c.bytes {
				t.Errorf("got %v in %d bytes, want %v within %d", names, bytes, c.want, c.bytes)
			}
		})
	}
}
