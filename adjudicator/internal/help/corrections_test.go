package help

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
	"adjutant/scenarios"
)

func open(t *testing.T, id string) *rules.Scenario {
	s, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAGameIsToldOnlyOfItsOwnRules(t *testing.T) {
	const page = "# Corrections\n\nSome words.\n\n## Brigade\n\n- **B-10.3** One\n  and `two`.\n- Of no rule.\n- **B-11.0b** Three.\n\n" +
		"## Thunder\n\n- **C-23.0a** Four.\n\n## House rules\n\n- **C-23.0a, H-XI.1** Five.\n"
	brigade := open(t, "mcphersons-ridge")
	want := []notice.Notice{
		{Title: "Corrections: Brigade", Text: "B-10.3 One and \"two\".\nB-11.0b Three.\n"},
		{Title: "Corrections: House rules", Text: "C-23.0a, H-XI.1 Five.\n"},
	}
	if got := correctionsIn(page, brigade); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := correctionsIn("- **C-23.0a** Four.\n", brigade); len(got) != 1 || !strings.HasPrefix(got[0].Text, "No rule") {
		t.Errorf("a game with no corrections is told %+v", got)
	}
}

func TestThePageOfCorrectionsReachesThePlayers(t *testing.T) {
	page, err := os.ReadFile("../../../docs/corrections.md")
	if err != nil || string(page) != corrections {
		t.Fatalf("docs/corrections.md has changed; run go generate ./adjudicator/internal/help (%v)", err)
	}
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		t.Fatal(err)
	}
	var systems []*rules.Scenario
	for _, summary := range summaries {
		if !slices.ContainsFunc(systems, func(s *rules.Scenario) bool { return s.Summary().System == summary.System }) {
			systems = append(systems, open(t, summary.ID))
		}
	}
	for _, m := range correction.FindAllStringSubmatch(corrections, -1) {
		for id := range strings.SplitSeq(m[2], ",") {
			if m[1] == "" && !slices.ContainsFunc(systems, func(s *rules.Scenario) bool { return hasAnyRule(s, id) }) {
				t.Errorf("no system has the rule %q, so no player would be told of it", id)
			}
		}
	}
}
