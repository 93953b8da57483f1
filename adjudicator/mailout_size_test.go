package adjudicator

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/scenarios"
	"adjutant/store"
)

var (
	wholeGames = flag.Bool("whole-games", false, "weigh every mail of a whole game of each scenario, not only the first few")
	jsonCopy   = flag.String("json-copy", "on", "whether the mails of -whole-games have the JSON copy: on or off")
	keepMails  = flag.String("keep-mails", "", "write the mails that are weighed into this `folder`, to be looked at")
)

// A scale weighs the mails of one game as they would be sent, maps and all.
type scale struct {
	*club
	heaviest map[string]int // by what the limit is for
	count    int
	limit    int // for a report
}

func newScale(t *testing.T, scenario, enemy string) *scale {
	t.Parallel()
	d, err := Host{Address: office, Data: t.TempDir()}.open(0)
	s := &scale{club: &club{T: t, server: d, latest: map[string]*sent{}}, heaviest: map[string]int{}, limit: 1_500_000}
	s.must(nil, err)
	t.Cleanup(func() { d.store.Close() })
	s.must(d.newGame(Settings{Game: "first", Scenario: scenario, Union: enemy, Confederate: rebel, Seed: "test"}))
	s.weigh()
	return s
}

func (s *scale) weigh() {
	for {
		queued, err := s.store.NextMail(0)
		if errors.Is(err, store.ErrNotFound) {
			return
		}
		s.must(nil, errors.Join(err, s.store.Dequeue(queued.Place)))
		m := opened(s.T, queued.To, queued.Raw)
		s.latest[m.to], s.count = m, s.count+1
		what, limit := "report", s.limit
		if m.kind == "final" {
			what, limit = "final", 10_000_000
		}
		_, html := m.Body()
		s.heaviest[what], s.heaviest["HTML"] = max(s.heaviest[what], len(queued.Raw)), max(s.heaviest["HTML"], len(html))
		if len(queued.Raw) > limit || len(html) > 100_000 {
			s.Errorf("%q has %d bytes, of %d allowed, and its HTML %d", m.Subject, len(queued.Raw), limit, len(html))
		}
		if m.kind == "refusal" || !strings.Contains(html, `src="cid:map.png.`) && m.kind != "notice" {
			s.Fatalf("this is no report with a map:\n%s", m.text)
		}
		if strings.Contains(html, "no room for close-ups") {
			tell := s.Errorf
			if bytes.Contains(queued.Raw, []byte("application/json")) { // In a great battle, the pad and the JSON copy together may take that room.
				tell = s.Logf
			}
			tell("%q has %d bytes, and no room to name every piece", m.Subject, len(queued.Raw))
		}
		if *keepMails != "" {
			name := fmt.Sprintf("%s-%03d-%s.eml", strings.ReplaceAll(s.Name(), "/", "-"), s.count, m.kind)
			s.must(nil, os.WriteFile(filepath.Join(*keepMails, name), queued.Raw, 0o600))
		}
	}
}

func (s *scale) write(from, typed string) {
	s.receive(s.raw(s.latest[from].answer(typed)))
	s.weigh()
}

// play answers so many prompts, or all if the game ends first, with the same lines.
func (s *scale) play(prompts int, typed string) {
	for range prompts {
		status, err := s.status("first")
		if s.must(nil, err); status.Over {
			break
		}
		s.write(status.Seats[status.Waiting[0].Side], typed)
	}
	s.Logf("%d mails; the most bytes: %v", s.count, s.heaviest)
}

const toTheEnd = 10_000

func TestMailsStayWithinTheirSizes(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it draws every scenario")
	}
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		t.Fatal(err)
	}
	for _, summary := range summaries {
		t.Run(summary.ID, func(t *testing.T) {
			if *wholeGames {
				newScale(t, summary.ID, union).play(toTheEnd, "json "+*jsonCopy+"\nauto")
			} else {
				newScale(t, summary.ID, table.Staff).play(1, "json on\nauto")
			}
		})
		if *wholeGames {
			t.Run(summary.ID+" in a digest", func(t *testing.T) {
				s := newScale(t, summary.ID, table.Staff)
				s.play(1, fmt.Sprintf("json on\nauto until turn %d", summary.Turns-1))
				s.play(toTheEnd, "auto")
			})
		}
	}
}

func TestRidgeIsLightWithoutThePad(t *testing.T) {
	s := newScale(t, "mcphersons-ridge", table.Staff)
	s.limit, s.heaviest = 500_000, map[string]int{}
	if s.play(toTheEnd, "pad off\nauto"); s.heaviest["final"] == 0 {
		t.Error("the game did not end")
	}
}
