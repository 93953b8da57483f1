package adjudicator

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/journal"
	"adjutant/rules"
)

func TestMailHasNoLinkUnlessThePagesAreOn(t *testing.T) {
	c := newClub(t)
	if m := c.latest[rebel]; m.Header("Adjutant-Page") != "" || m.has("/seat/") {
		t.Errorf("the mail has a link:\n%s", m.text)
	}
	c.want(c.reply(rebel, "page reset"), rebel, "refusal")
	c.says(rebel, "the host serves none")
}

func TestStateOfAPage(t *testing.T) {
	s := newClub(t).withPages()
	state := s.get(s.link(rebel)+"/state", http.StatusOK)
	if state.Ticket == nil || *state.Ticket != s.latest[rebel].ticket || state.Turn != 1 || !state.CanSend || !reflect.DeepEqual(state.Units, s.now().Units) {
		t.Errorf("the Confederate's state: %.900s", state.Body)
	}
	for _, who := range []string{union, umpire} {
		if body := s.get(s.link(who)+"/state", http.StatusOK).Body.String(); !strings.Contains(body, `"ticket":null`) {
			t.Errorf("nothing is wanted of %s, and yet: %.200s", who, body)
		}
	}
	again := httptest.NewRequest(http.MethodGet, s.link(rebel)+"/state", nil)
	again.Header.Set("If-None-Match", state.Header().Get("ETag"))
	s.request(again, http.StatusNotModified)
	s.reply(rebel, "Archer move A14.19\ncheck")
	if drafted := s.request(again, http.StatusOK); !reflect.DeepEqual(drafted.Draft, []string{"Archer move A14.19"}) {
		t.Errorf("the draft is %q", drafted.Draft)
	}
}

func TestLookingAndCheckingChangeNothing(t *testing.T) {
	s := newClub(t).withPages()
	s.reply(rebel, "concede")
	before := s.revision()
	for who, texts := range map[string][]string{
		rebel:  {charge, "auto", "confirm", "say hello", "page reset", "zone Asia/Tokyo", "offer draw", "standing fire hold", "status\ngames"},
		umpire: {"force", "end union", "replace union " + carol, "history"},
	} {
		for _, text := range texts {
			if got := s.try(who, text); !got.OK || strings.Contains(got.Body.String(), `"dice"`) {
				t.Errorf("%q: %s", text, got.Body)
			}
		}
		for _, route := range []string{"", "/board", "/state", "/turn/1"} {
			s.get(s.link(who)+route, http.StatusOK)
		}
		s.get(s.link(who)+"/send?orders=pass&ticket="+s.latest[who].ticket, http.StatusMethodNotAllowed)
	}
	if s.want(s.collect()); s.revision() != before {
		t.Error("the game has been written")
	}
}

func TestCheckSaysWhatASendWouldDo(t *testing.T) {
	s := newClub(t).withPages()
	got := s.try(rebel, "\ufeffArcher\u00a0move A14.19\r\n\r\nDavis move Z99.99\r\n")
	if got.OK || len(got.Lines) != 2 || got.Lines[0].Reading != "Archer move A14.19" || got.Lines[1].Number != 3 || got.Lines[1].Refusal == nil {
		t.Errorf("got %s", got.Body)
	}
	for _, text := range []string{"", "Good morning!", "zone Mars/Olympus", "go", "Archer move A14.19\nconcede", strings.Repeat("pass\n", 2001)} {
		if got := s.try(rebel, text); got.OK || got.Lines == nil || got.Error == "" && len(got.Lines) == 0 {
			t.Errorf("%.30q: %.300s", text, got.Body)
		}
		s.send(rebel, text, http.StatusUnprocessableEntity)
		s.send(rebel, "clear", http.StatusOK)
	}
	if got := s.postBody(s.link(rebel)+"/check", sheetJSON("AAAAAAAAAAAAA", "pass", ""), http.StatusOK); got.OK || !got.Stale {
		t.Errorf("under a stale ticket: %s", got.Body)
	}
}

func TestCheckGivesAPiecesNextSteps(t *testing.T) {
	s := newClub(t).withPages()
	for _, text := range []string{"", "clear", "clear\npass", "say Hello.\nArcher move A14.19"} {
		got := s.postBody(s.link(rebel)+"/check", sheetJSON("", text, "Archer"), http.StatusOK)
		if got.Choices == nil || !slices.ContainsFunc(got.Choices.Choices, func(c rules.Choice) bool { return slices.Contains(c.Cells, "A15.19") }) {
			t.Fatalf("after %q Archer cannot move to A15.19: %.900s", text, got.Body)
		}
		if pieces := got.Choices.Pieces; strings.Contains(text, "Archer") && (pieces[0].At != "A14.19" || !slices.Equal(pieces[0].Lines, []int{2})) {
			t.Errorf("got %+v", pieces)
		}
	}
}

// The same game is played by page and by mail.
func TestSendActsAsAReply(t *testing.T) {
	s, byMail := newClub(t).withPages(), openClub(t).withPages()
	old, link := s.latest[rebel].ticket, s.link(rebel)
	for _, step := range []struct {
		who, text string
		status    int
	}{
		{umpire, holdFire, 200}, {rebel, charge + "\nDavis move Z99.99", 422}, {rebel, "say Good luck.\ngo", 200}, {union, "pass", 0},
		{umpire, "force", 200}, {umpire, "fly away", 422}, {umpire, "end draw", 200}, {rebel, "pass", 422},
	} {
		want := byMail.reply(step.who, step.text)
		if step.status == 0 {
			step.status = map[bool]int{true: 422, false: 200}[want[step.who].kind == "refusal"]
		}
		_, got := s.send(step.who, step.text, step.status)
		if got[step.who] == nil || len(got) != len(want) || !reflect.DeepEqual(s.now().Units, byMail.now().Units) {
			t.Fatalf("%q: got %v, want %v", step.text, got, want)
		}
		for to, m := range want {
			if got[to].kind != m.kind {
				t.Errorf("%q: %s got a %s, want a %s", step.text, to, got[to].kind, m.kind)
			}
		}
	}
	before := s.revision()
	s.postBody(link+"/send", sheetJSON(old, "say Again.", ""), http.StatusConflict)
	s.postBody(link+"/send", `{"ticket": null, "orders": "pass"}`, http.StatusConflict)
	if state := s.get(link+"/state", http.StatusOK); !state.Over || state.Ticket != nil || s.revision() != before {
		t.Errorf("after the end: %.300s", state.Body)
	}
	if got := s.postBody(link+"/check", sheetJSON("", "pass", "Archer"), http.StatusOK); got.OK {
		t.Errorf("a check after the end: %.300s", got.Body)
	}
	if then := s.get(link+"/turn/1", http.StatusOK); then.Turn != 1 || !strings.Contains(then.Body.String(), "Archer moves to A15.19") {
		t.Errorf("turn 1: %.900s", then.Body)
	}
	for _, turn := range []string{"0", "-1", "9", "one", "99999999999999999999"} {
		s.get(link+"/turn/"+turn, http.StatusNotFound)
	}
}

func TestSendIsJournalledWithItsRequest(t *testing.T) {
	s := newClub(t).withPages()
	body := sheetJSON(strings.ToLower(s.latest[rebel].ticket), "Archer move A14.19", "")
	s.postBody(s.link(rebel)+"/send", body, http.StatusOK)
	s.postBody(s.link(rebel)+"/send", body, http.StatusConflict) // A second tap plays no second turn.
	s.wantEntry(1)
	s.collect()
	s.shell("end draw")
	m, err := s.games.Read("ridge")
	s.must(nil, err)
	e, err := m.Journal.Entry(1)
	if want := (journal.Signer{Address: rebel, Method: "page", Mail: journal.Sum([]byte(body))}); err != nil || *e.Private.Signer != want {
		t.Errorf("the signer is %+v, %v", e.Private.Signer, err)
	}
	export, err := m.Export()
	s.must(nil, err)
	s.must(Verify(export, s.now().Head))
	link := s.link(rebel)
	file, _ := s.archive() // It checks each entry against the proof that is kept with it.
	s.restart()
	s.everyRoute(link, body, http.StatusGone)
	s.must(s.offline(func() (string, error) { return s.host.Unarchive(file) }))
	s.restart()
	s.get(link+"/state", http.StatusOK)
}

func TestSeatThatMustSignMayOnlyLookAndCheck(t *testing.T) {
	for name, change := range map[string]func(*Settings){
		"dkim": func(s *Settings) { s.Signing = "dkim" }, "key": func(s *Settings) { s.ConfederateKey = newSigner(t).public() },
	} {
		t.Run(name, func(t *testing.T) {
			s := newClub(t, change).withPages()
			if state := s.get(s.link(rebel)+"/state", http.StatusOK); state.CanSend || !s.try(rebel, "pass").OK {
				t.Errorf("got %.300s", state.Body)
			}
			for _, text := range []string{"pass", "page reset", "status"} {
				_, mails := s.send(rebel, text, http.StatusForbidden)
				s.want(mails)
			}
			s.wantEntry(0)
		})
	}
}

func TestPageOfAGameThatCannotGoOn(t *testing.T) {
	d, c := &disk{}, newClub(t)
	c.host.fault = d.fault
	s := c.withPages()
	d.full.Store(true)
	s.send(rebel, "pass", http.StatusServiceUnavailable)
	d.full.Store(false)
	s.pages = s.newPages(func(context.Context) error { return errors.New("another daemon") })
	s.send(rebel, "pass", http.StatusServiceUnavailable)
	s.wantEntry(0)
	s.restart()

	s.shell("pause")
	if got, _ := s.send(rebel, "Archer move A14.19", http.StatusUnprocessableEntity); !strings.Contains(got.Error, "paused") || !s.get(s.link(rebel)+"/state", 200).Paused {
		t.Errorf("got %s", got.Body)
	}
	s.shell("resume")
	s.send(rebel, "go", http.StatusOK)
	s.wantAt("Archer", "A14.19")
}

func TestPageIsToldOfARefusalThatMailNoLongerTells(t *testing.T) {
	s := newClub(t).withPages()
	for _, text := range []string{"Archer move Z99.99", "Good morning!"} {
		var mails delivery
		var got pageResponse
		for range 22 {
			got, mails = s.send(rebel, text, http.StatusUnprocessableEntity)
		}
		if s.want(mails); got.Error == "" && got.Lines[0].Refusal == nil || s.try(rebel, text).OK {
			t.Errorf("%q: %s", text, got.Body)
		}
	}
}

func TestPageCannotFloodTheOpponent(t *testing.T) {
	s := newClub(t).withPages()
	for range 60 {
		s.send(union, "say Hurry up.", http.StatusOK)
	}
	if got, mails := s.send(union, "say Hurry up.", http.StatusTooManyRequests); len(mails) > 0 || got.Header().Get("Retry-After") == "" {
		t.Errorf("got %v and %v", mails, got.Header())
	}
	s.send(rebel, "pass", http.StatusOK)
}

func TestBadRequestsToAPage(t *testing.T) {
	s := newClub(t).withPages()
	for _, route := range []string{"/check", "/send"} {
		for _, body := range []string{"", "pass", `["pass"]`, `{"orders": ["pass"]}`, `{"orders": "pass"} {}`, strings.Repeat("[", 100_000)} {
			if got := s.postBody(s.link(rebel)+route, body, http.StatusBadRequest); !strings.Contains(got.Error, "JSON") {
				t.Errorf("%.20q: %s", body, got.Body)
			}
		}
		s.postBody(s.link(rebel)+route, sheetJSON(s.latest[rebel].ticket, strings.Repeat("x", 256<<10), ""), http.StatusRequestEntityTooLarge)
	}
	s.want(s.collect())
	if got, _ := s.send(rebel, "key", http.StatusUnprocessableEntity); !strings.Contains(got.Body.String(), "attach it to a mail") {
		t.Errorf("got %s", got.Body)
	}
}

var linked = regexp.MustCompile(`(?:src|href)="([^"]*)"`)

func TestPagesAreFitForThePublic(t *testing.T) {
	for _, base := range []string{"", "/club", "/seat"} {
		t.Run(base, func(t *testing.T) {
			s := newClub(t).withPages()
			s.host.Web.URL = "https://" + strings.Repeat("long.", 20) + "example.test" + base
			s.restart()
			s.reply(rebel, "status")
			const markup = `<script>alert(1)</script>`
			all := s.everyRoute(s.link(rebel), sheetJSON(s.latest[rebel].ticket, "Archer move "+markup, ""), 0)
			all["unknown"], all["root"] = s.get(s.link(rebel)+"x", http.StatusNotFound), s.get(clubURL+"/", http.StatusNotFound)
			kept := httptest.NewRequest(http.MethodGet, s.link(rebel)+"/board", nil)
			kept.Header.Set("If-None-Match", all["GET /board"].Header().Get("ETag"))
			s.request(kept, http.StatusNotModified)
			for route, got := range all {
				h, cache := got.Header(), cmp.Or(map[string]string{"GET /board": "private, no-cache"}[route], "no-store")
				policy := h.Get("Content-Security-Policy")
				if !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") || !strings.Contains(policy, "frame-ancestors 'none'") ||
					h.Get("Referrer-Policy") != "no-referrer" || h.Get("Cache-Control") != cache || h.Get("X-Content-Type-Options") != "nosniff" {
					t.Errorf("%s: %v", route, h)
				}
				if strings.Contains(got.Body.String(), markup) {
					t.Errorf("%s has the player's markup as markup", route)
				}
			}
			files := linked.FindAllStringSubmatch(all["GET "].Body.String(), -1)
			for _, file := range files {
				if strings.HasPrefix(file[1], "data:") {
					continue
				}
				h := s.get(clubURL+file[1], http.StatusOK).Header()
				if !strings.HasPrefix(file[1], base+"/seat/") || !strings.Contains(h.Get("Cache-Control"), "immutable") || !strings.HasPrefix(h.Get("Content-Type"), "text/") {
					t.Errorf("%s: %v", file[1], h)
				}
			}
			if len(files) < 2 {
				t.Error("the page links to no script or no style")
			}
		})
	}
}
