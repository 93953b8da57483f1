package orderpad

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

func TestRuns(t *testing.T) {
	for _, c := range []struct{ numbers, want []int }{
		{nil, nil},
		{[]int{0, 0, 0}, []int{0, 3}},
		{[]int{5, 6, 7, 8, 20, 21}, []int{5, 1, 1, 3, 12, 1, 1, 1}},
		{[]int{-200, -400, 100}, []int{-200, 2, 500, 1}},
	} {
		if got := toRuns(c.numbers); !slices.Equal(got, c.want) {
			t.Errorf("%v packs to %v, want %v", c.numbers, got, c.want)
		}
	}
}

func square(name string, x float64) rules.Shape {
	return rules.Shape{Name: name, Centre: rules.Point{X: x}, Outline: []rules.Point{{X: x - 5, Y: -5}, {X: x + 5, Y: -5}, {X: x + 5, Y: 5}, {X: x - 5, Y: 5}}}
}

func TestShapesShareStemsAndOutlines(t *testing.T) {
	got, _ := json.Marshal(packShapes([]rules.Shape{square("A1.9", 0), square("A1.10", 10), square("007", 20), square("Town", 30)}))
	want := `{"stems":["A1.","00","Town"],"stem":[0,2,1,2],"number":[9,1,1,1,-3,1,-8,1],"x":[0,1,10,3],"y":[0,4],` +
		`"outlines":[[-5,-5,5,-5,5,5,-5,5]],"outline":[0,4]}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func printed(t *testing.T, title string, counters ...rules.Counter) string {
	t.Helper()
	board := &rules.Board{ID: "three", Cells: []rules.Shape{square("1", 0), square("2", 10), square("3", 20)}, Labels: []rules.Label{{Name: title}}}
	page, err := new(Printer).Print(Pad{
		View:   &rules.View{Scenario: rules.Summary{Title: title}, Board: board, Counters: counters},
		Prompt: &rules.Prompt{Side: rules.Union}, Colours: make([]string, len(counters)),
		Backdrop: func(*rules.Board) (Backdrop, error) { return Backdrop{Berth: 10}, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestEachChoiceIsPackedOnce(t *testing.T) {
	hold := rules.Choice{Kind: "step", Label: "hold", From: []string{"1"}}
	page := printed(t, "Ridge", rules.Counter{Name: "Lost"}, rules.Counter{
		Name: "Calef", At: "2", Choices: []rules.Choice{{Kind: "move", Cells: []string{"3", "2"}}, hold},
	}, rules.Counter{Name: "Devin", At: "1", Choices: []rules.Choice{hold}})
	want := `"choices":{"table":[{"kind":"move","cells":[1,2]},{"kind":"step","label":"hold","from":[0,1]}],"of":{"Calef":[0,1],"Devin":[1]}}`
	if !strings.Contains(page, want) || strings.Contains(page, `"Lost"`) {
		t.Errorf("the pieces are %s", regexp.MustCompile(`"pieces":.*`).FindString(page))
	}
}

func TestPageStandsAlone(t *testing.T) {
	page := printed(t, "</title></script><img src=x>{{}}")
	if strings.Contains(page, "<img") || strings.Count(page, "</script>") != 3 {
		t.Error("a scenario's words have become a part of the page")
	}
	if links := regexp.MustCompile(`https?://[^"\s]*`).FindAllString(page, -1); !slices.Equal(links, []string{"http://www.w3.org/2000/svg"}) {
		t.Errorf("the page names %q", links)
	}
}

func TestShellHasNoInlineScriptOrStyle(t *testing.T) {
	shell := string(Shell("<b>Ridge", "/assets/1/"))
	if found := regexp.MustCompile(`<b>|<style|style=|<script>|</script>[^\n]`).FindString(shell); found != "" {
		t.Errorf("the page has %q", found)
	}
	for name, content := range Assets() {
		if len(content) == 0 || !strings.Contains(shell, `"/assets/1/`+name+`"`) {
			t.Errorf("%s is empty, or the page has no link to it", name)
		}
	}
}
