//go:build linux

package adjudicator

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"adjutant/rules"
)

// BenchmarkLiveCheck times a page's checks in the middle of a great battle, as each side's sheet grows to the staff's whole one.
func BenchmarkLiveCheck(b *testing.B) {
	for _, scenario := range []string{"gettysburg", "thunder-10"} {
		b.Run(scenario, func(b *testing.B) {
			n := newBench(b)
			n.games.Env.PagesURL = clubURL
			n.unmapped(func() { n.playToMidBattle(scenario) })
			site := httptest.NewServer(n.newPages(func(context.Context) error { return nil }))
			defer site.Close()
			var checks, states []cost
			for range 2 {
				m, err := n.games.Read(scenario)
				n.must(err)
				st := m.Seat(rules.Viewer(m.Game.Waiting()[0].Side))
				link := strings.Replace(n.latest[[2]string{scenario, st.Address}].Header("Adjutant-Page"), clubURL, site.URL, 1)
				sheet := m.Game.Check(st.Side(), m.Game.Check(st.Side(), []string{"auto"}).Staff).Lines
				if b.Logf("turn %d, %s: %d lines", m.Game.View(rules.Observer, nil).Turn, st.Name, len(sheet)); len(sheet) < 10 {
					b.Fatal("that is no battle")
				}
				for step := range 40 {
					checks = append(checks, n.timeCheck(link, st.Ticket, sheet[:1+step*len(sheet)/40]))
				}
				states = append(states, n.timeRequest(http.MethodGet, link+"/state", "", new(any)))
				n.unmapped(func() { n.playTurn(scenario) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(checks, func(c cost) time.Duration { return c.wall }), "median-ms")
			b.ReportMetric(median(checks, func(c cost) time.Duration { return c.cpu }), "median-cpu-ms")
			b.ReportMetric(slices.MaxFunc(checks, func(a, b cost) int { return int(a.wall - b.wall) }).wall.Seconds()*1000, "slowest-ms")
			b.ReportMetric(median(states, func(c cost) time.Duration { return c.cpu }), "state-cpu-ms")
		})
	}
}

func median(costs []cost, of func(cost) time.Duration) (ms float64) {
	slices.SortFunc(costs, func(a, b cost) int { return int(of(a) - of(b)) })
	return of(costs[len(costs)/2]).Seconds() * 1000
}

// playToMidBattle makes a game of the scenario's name, and has the staff play it until five in the afternoon of the second day.
func (n *bench) playToMidBattle(scenario string) {
	n.create(Settings{Game: scenario, Scenario: scenario, Seed: "test"})
	m, err := n.games.Read(scenario)
	n.must(err)
	turn := 1 + slices.Index(m.Game.View(rules.Observer, nil).Clocks, "July 2, 5:00pm")
	first := m.Game.Waiting()[0].Side
	for _, side := range []rules.Side{first, first.Enemy()} {
		_, err := n.referee(scenario, fmt.Sprintf("as %s auto until turn %d", side, turn))
		n.must(err)
	}
	n.collect()
}

// playTurn has the side that is waited for send its sheet, and the staff answer any questions that follow.
func (n *bench) playTurn(game string) {
	for {
		n.deliver(n.orders(game), &cost{})
		m, err := n.games.Read(game)
		if n.must(err); m.Game.Waiting()[0].Kind == rules.PromptTurn {
			return
		}
	}
}

// timeCheck checks a sheet, with the piece of its last line chosen.
func (n *bench) timeCheck(link, ticket string, sheet []rules.Line) cost {
	text := "clear"
	for _, line := range sheet {
		text += "\n" + line.Text
	}
	var got pageResponse
	c := n.timeRequest(http.MethodPost, link+"/check", sheetJSON(ticket, text, sheet[len(sheet)-1].Subject), &got)
	if !got.OK || len(got.Lines) != len(sheet) || got.Choices == nil {
		n.Fatalf("the check has failed: %s %+v", got.Error, got.Lines)
	}
	return c
}

func (n *bench) timeRequest(method, url, body string, into any) (c cost) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	n.must(err)
	c.add(func() {
		got, err := http.DefaultClient.Do(request)
		n.must(err)
		defer got.Body.Close()
		if n.must(json.NewDecoder(got.Body).Decode(into)); got.StatusCode != http.StatusOK {
			n.Fatal(got.Status)
		}
	})
	return c
}
