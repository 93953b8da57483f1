package adjudicator

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"

	"adjutant/rules"
)

const clubURL = "https://club.example.test"

// A site is a club whose host serves pages.
type site struct {
	*club
	pages http.Handler
}

// withPages switches the pages on, in a game that has begun without them, and has each seat sent its link.
func (c *club) withPages() *site {
	c.host.Web.URL = clubURL
	s := &site{club: c}
	s.restart()
	for _, seat := range []string{"union", "confederate", "referee"} {
		c.shell("resend " + seat)
	}
	return s
}

func (s *site) restart() {
	s.club.restart()
	s.pages = s.newPages(func(context.Context) error { return nil })
}

// link returns the link in a person's latest mail.
func (s *site) link(who string) string {
	s.Helper()
	link := s.latest[who].Header("Adjutant-Page")
	if !strings.HasPrefix(link, s.host.Web.URL+"/") || !strings.Contains(s.latest[who].text, link+"\n") {
		s.Fatalf("the mail to %s has %q in its header, and the text:\n%.900s", who, link, s.latest[who].text)
	}
	return link
}

func tokenOf(link string) string { return link[strings.LastIndex(link, "/")+1:] }

// A response holds the fields of every route's JSON.
type pageResponse struct {
	*httptest.ResponseRecorder `json:"-"`

	Ticket          *string
	Turn            int
	Units           []Unit
	OK, Stale, Over bool
	Paused          bool
	CanSend         bool `json:"can_send"`
	Lines           []rules.Line
	Choices         *rules.Plan
	Draft           []string
	Error           string
}

func (s *site) request(r *http.Request, status int) pageResponse {
	s.Helper()
	got := pageResponse{ResponseRecorder: httptest.NewRecorder()}
	s.pages.ServeHTTP(got.ResponseRecorder, r)
	if status != 0 && got.Code != status {
		s.Fatalf("%s %s: got %d, want %d: %.600s", r.Method, r.URL.Path, got.Code, status, got.Body)
	}
	if got.Header().Get("Content-Type") == "application/json" && got.Body.Len() > 0 {
		s.must(nil, json.Unmarshal(got.Body.Bytes(), &got))
	}
	return got
}

func (s *site) get(url string, status int) pageResponse {
	s.Helper()
	return s.request(httptest.NewRequest(http.MethodGet, url, nil), status)
}

func (s *site) postBody(url, body string, status int) pageResponse {
	s.Helper()
	return s.request(httptest.NewRequest(http.MethodPost, url, strings.NewReader(body)), status)
}

func sheetJSON(ticket, orders, piece string) string {
	body, _ := json.Marshal(map[string]string{"ticket": ticket, "orders": orders, "piece": piece})
	return string(body)
}

// try checks lines on a person's page, under the ticket of his latest mail.
func (s *site) try(who, orders string) pageResponse {
	s.Helper()
	return s.postBody(s.link(who)+"/check", sheetJSON(s.latest[who].ticket, orders, ""), http.StatusOK)
}

// send sends them, and returns the mails that this has caused.
func (s *site) send(who, orders string, status int) (pageResponse, delivery) {
	s.Helper()
	got := s.postBody(s.link(who)+"/send", sheetJSON(s.latest[who].ticket, orders, ""), status)
	if got.OK != (got.Code == http.StatusOK) {
		s.Errorf("ok is %v with the status %d", got.OK, got.Code)
	}
	return got, s.collect()
}

// everyRoute calls each route of a page. It sends last, and the status 0 stands for any.
func (s *site) everyRoute(link, body string, status int) map[string]pageResponse {
	s.Helper()
	got := map[string]pageResponse{}
	for _, route := range []string{"", "/", "/board", "/state", "/turn/1"} {
		got["GET "+route] = s.get(link+route, status)
	}
	for _, route := range []string{"/check", "/send"} {
		got["POST "+route] = s.postBody(link+route, body, status)
	}
	return got
}

func (s *site) revision() uint64 {
	_, revision, err := s.store.Game("ridge")
	s.must(nil, err)
	return revision
}
