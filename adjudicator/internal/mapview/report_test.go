package mapview

import (
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

func names(pictures []Picture) (all []string) {
	for _, p := range pictures {
		all = append(all, p.Name)
	}
	return all
}

func drawn(t *testing.T, draw func(rules.View, int) ([]Picture, error), v rules.View, bytes int) []Picture {
	t.Helper()
	pictures, err := draw(v, bytes)
	if err != nil {
		t.Fatal(err)
	}
	return pictures
}

func TestWhichPicturesAReportHas(t *testing.T) {
	t.Parallel()
	b := gettysburg(t)
	scattered := skirmish(t)
	scattered.Focus = b.Bounds
	for _, c := range []struct {
		name  string
		view  rules.View
		bytes int
		want  string
	}{
		{"skirmish", skirmish(t), 300_000, "map.png key.png"},
		{"skirmish on the whole board", scattered, 300_000, "map.png close-up-a.png key.png"},
		{"no pieces", rules.View{Board: b}, 300_000, "map.png key.png"},
		{"no room", skirmish(t), 0, "map.png"},
	} {
		pictures := drawn(t, shared.Draw, c.view, c.bytes)
		if got := strings.Join(names(pictures), " "); got != c.want || weigh(pictures) > max(c.bytes, 30_000) {
			t.Errorf("%s has %s in %d bytes, want %s", c.name, got, weigh(pictures), c.want)
		}
	}
}

// detachments has three Union brigades far apart, and an enemy beside the last.
func detachments(t *testing.T) rules.View {
	b := gettysburg(t)
	return rules.View{Board: b, Viewer: rules.Viewer(rules.Union), Focus: Enclose(centre(b, "A10.20"), centre(b, "A35.05")), Counters: []rules.Counter{
		unit(b, rules.Union, "Cutler", "A10.20"), unit(b, rules.Union, "Paul", "A35.05"), unit(b, rules.Union, "Gamble", "A27.15"),
		unit(b, rules.Confederate, "Archer", "A27.16"),
	}}
}

func TestCloseUpsFollowThePrompt(t *testing.T) {
	t.Parallel()
	turn := []rules.Prompt{{Side: rules.Union, Kind: rules.PromptTurn}}
	question := []rules.Prompt{{Side: rules.Union, Kind: rules.PromptQuestion, Questions: []rules.Question{{Unit: "Paul"}}}}
	for _, c := range []struct {
		name    string
		draw    func(rules.View, int) ([]Picture, error)
		prompts []rules.Prompt
		want    []string
	}{
		{"a turn", shared.Draw, turn, []string{"Cutler", "Gamble", "Paul"}},
		{"a question", shared.Draw, question, []string{"Gamble", "Paul"}},
		{"no prompt", shared.Draw, nil, []string{"Gamble"}},
		{"the position, during a question", shared.Position, question, []string{"Cutler", "Gamble", "Paul"}},
	} {
		v := detachments(t)
		v.Prompts = c.prompts
		pictures := drawn(t, c.draw, v, largeBudget)
		var got []string
		for _, p := range pictures[1 : len(pictures)-1] {
			got = append(got, strings.Fields(p.Caption)[1])
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s has close-ups of %q, want %q", c.name, got, c.want)
		}
		if want := "A: Gamble near Gettysburg, against Archer"; c.name == "a turn" && pictures[1].Caption != want {
			t.Errorf("the first close-up is %q, want %q", pictures[1].Caption, want)
		}
	}
}

func TestACrampedMailGetsPlainGroundAndThenSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	v := detachments(t)
	v.Prompts = []rules.Prompt{{Side: rules.Union, Kind: rules.PromptTurn}}
	pictures := drawn(t, shared.Draw, v, 190_000)
	if faults := namingFaults(t, v, pictures); faults != nil || weigh(pictures) > 190_000 || !pictures[1].frame.Plain {
		t.Errorf("in %d bytes the faults are %q", weigh(pictures), faults)
	}
	pictures = drawn(t, shared.Draw, v, 90_000)
	faults := strings.Join(namingFaults(t, v, pictures), "\n")
	for _, name := range []string{"Cutler", "Paul", "Gamble"} {
		if caption := pictures[0].Caption; faults == "" || weigh(pictures) > 90_000 || strings.Contains(faults, name) != strings.Contains(caption, name) {
			t.Errorf("%d bytes have the faults %q, under %q", weigh(pictures), faults, caption)
		}
	}
}

func TestAGreatBattleHasAnArrowForEachFormation(t *testing.T) {
	t.Parallel()
	v := battle(gettysburg(t), 60, 1)
	for i := range v.Arrows {
		v.Arrows[i].Formation = []string{"Heth", "Pender", "Buford"}[i%3]
	}
	if got := oneEach(&v, v.Arrows, func(a rules.Arrow) string { return a.Formation }); len(got) != 3 {
		t.Errorf("three formations have %d arrows on the overview", len(got))
	}
	if got := sceneOf(t, v).arrows; len(got) != 9 {
		t.Errorf("three formations that move, fire and retreat have %d arrows on the close-ups", len(got))
	}
	v.Counters, v.Arrows = v.Counters[:20], v.Arrows[:20]
	if got := sceneOf(t, v).arrows; len(got) != 20 {
		t.Errorf("a small battle has %d of its 20 arrows", len(got))
	}
}

func TestOverviewKeepsToItsBytes(t *testing.T) {
	t.Parallel()
	for _, bytes := range []int{100_000, 40_000, 32_000} {
		if p, err := shared.Overview(ridge(t)[4], bytes); err != nil || len(p.PNG) > bytes {
			t.Errorf("given %d bytes, it takes %d: %v", bytes, len(p.PNG), err)
		}
	}
}
