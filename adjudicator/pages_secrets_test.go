package adjudicator

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"adjutant/rules"
)

// Two games differ only in one side's secrets. Every route gives the other side, an observer, and a referee who plays that other side the same in both.
func TestPagesShowNoSecret(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		t.Parallel()
		a, b, side, probes := twinClubs(t, scenario)
		same, other := a.withPages(), b.withPages()
		if enemy := holders[side.Enemy()]; same.masked(same.get(same.link(enemy)+"/state", 200)) == other.masked(other.get(other.link(enemy)+"/state", 200)) {
			t.Fatal("the enemy's own page does not tell the games apart, so nothing is tested")
		}
		want, got := same.pagesOf(side, probes), other.pagesOf(side, probes)
		for route := range want {
			if want[route] != got[route] {
				t.Errorf("the games can be told apart by %s:\n%.1500s\n%.1500s", route, want[route], got[route])
			}
		}
	})
}

// pagesOf returns all that every route shows to those who may know no more than a side does.
func (s *site) pagesOf(side rules.Side, probes []string) map[string]string {
	seen, own := map[string]string{}, s.troops(side)[0].Name
	visit := func(who, as string, texts ...string) {
		link := s.link(who)
		for _, text := range texts {
			for _, piece := range []string{own, s.troops(side.Enemy())[0].Name} {
				seen[fmt.Sprintf("%s's check of %q with %s", as, text, piece)] = s.masked(s.postBody(link+"/check", sheetJSON("", text, piece), http.StatusOK))
			}
		}
		for route, got := range s.everyRoute(link, sheetJSON(s.latest[who].ticket, texts[0]+"\ncheck", own), 0) {
			if got.Code != http.StatusOK && got.Code != http.StatusUnprocessableEntity {
				s.Fatalf("%s's %s: %d", as, route, got.Code)
			}
			seen[as+"'s "+route] = s.masked(got)
		}
		s.collect()
	}
	visit(holders[side], "the player", strings.Join(append(probes, "pass"), "\n"), "auto", "")
	s.shell("observer add " + carol)
	s.reply(carol, "join")
	visit(carol, "an observer", "status")
	s.shell("replace referee " + holders[side])
	s.shell("resend referee")
	visit(holders[side], "a referee who plays", "history\nshow 1\nshow 2\nshow 3")
	return seen
}

// ofTheMoment matches a time of day on the wall clock, as `history` gives it.
var ofTheMoment = regexp.MustCompile(`\d\d:\d\d UTC`)

func (s *site) masked(got pageResponse) string {
	return ofTheMoment.ReplaceAllString(random.ReplaceAllString(fmt.Sprint(got.Code, got.Header(), got.Body), "#"), "#")
}
