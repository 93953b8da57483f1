package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"adjutant/adjudicator"
)

// A runningSandbox is `adjutant serve` with no config file.
type runningSandbox struct {
	*testing.T
	host adjudicator.Host
	link string // without its last slash
	stop func()
}

func startSandbox(t *testing.T, data string) runningSandbox {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	p, ended := runningSandbox{T: t, host: adjudicator.Host{Address: sandboxAddress, Data: data}}, make(chan error, 1)
	go func() {
		ended <- (&serveCommand{Port: new(0), Seed: "test"}).sandbox(&shell{ctx: ctx, out: out}, p.host)
		out.Close()
	}()
	p.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(p.stop)
	for lines := bufio.NewScanner(printed); p.link == "" && lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "http://127.0.0.1:") {
			p.link = strings.TrimSuffix(line, "/")
		}
	}
	if p.link == "" {
		t.Fatal("the sandbox printed no link")
	}
	return p
}

// fetch asks for a page, or posts a form, and returns where that led and what was there.
func (p runningSandbox) fetch(path string, form url.Values, status int, headers ...string) (at, page string) {
	p.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(p.Context(), method, p.link+path, strings.NewReader(form.Encode()))
	if err != nil {
		p.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		p.Fatalf("%s %s %q: got %s, want %d (%v)\n%s", method, path, headers, response.Status, status, err, body)
	}
	return response.Request.URL.Path, string(body)
}

// wantMail checks the words of a mail as the mailbox shows it.
func (p runningSandbox) wantMail(path string, words ...string) {
	p.Helper()
	_, body := p.fetch(path+"/body", nil, http.StatusOK)
	for _, want := range words {
		if !strings.Contains(body, want) {
			p.Fatalf("no %q in:\n%s", want, body)
		}
	}
}

func TestSandboxPlaysAndSurvivesARestart(t *testing.T) {
	t.Parallel()
	p := startSandbox(t, t.TempDir())
	first, _ := p.fetch("/", nil, http.StatusOK)
	p.wantMail(first, "Confederate: your orders, please.", `src="/mail/1/file/map.png"`)
	if _, picture := p.fetch("/mail/1/file/map.png", nil, http.StatusOK); !strings.HasPrefix(picture, "\x89PNG") {
		t.Error("the map is no PNG")
	}
	p.fetch(first, url.Values{"text": {" "}}, http.StatusBadRequest)
	refusal, page := p.fetch(first, url.Values{"text": {"Archer move A13.19\r\nDavis move A50.1"}}, http.StatusOK)
	p.wantMail(refusal, "Not accepted")
	if !strings.Contains(page, ">Davis move A50.1</textarea>") {
		t.Error("the refusal does not offer its bad line to be mended")
	}
	p.stop()

	p = startSandbox(t, p.host.Data)
	p.fetch("/news?after=2", nil, http.StatusOK)
	report, _ := p.fetch(refusal, url.Values{"text": {"go"}}, http.StatusOK)
	p.wantMail(report, "turn 2 of 5", "A13.19")
	if games, err := p.host.Games(); report != "/mail/5" || len(games) != 1 {
		t.Errorf("the report is %s, and there are %d games (%v): something was done twice", report, len(games), err)
	}
}

func TestSandboxStartsGames(t *testing.T) {
	t.Parallel()
	p := startSandbox(t, t.TempDir())
	p.fetch("/new", url.Values{"scenario": {"waterloo"}, "side": {"union"}}, http.StatusBadRequest)
	p.fetch("/new", url.Values{"scenario": {"mcphersons-ridge"}, "side": {"french"}}, http.StatusBadRequest)
	p.fetch("/mail/99", nil, http.StatusNotFound)
	first, _ := p.fetch("/new", url.Values{"scenario": {"mcphersons-ridge"}, "side": {"both"}}, http.StatusOK)
	p.wantMail(first, "you+union@example.test", "game mcphersons-ridge.2")
	result, _ := p.fetch(first, url.Values{"text": {"pass"}}, http.StatusOK)
	p.wantMail(result, "Nothing for you to do now.")
	next, _ := p.fetch("/", nil, http.StatusOK)
	p.wantMail(next, "Union: your orders, please.")
}

func TestSandboxAnswersOnlyItsOwnPages(t *testing.T) {
	t.Parallel()
	p := startSandbox(t, t.TempDir())
	first, _ := p.fetch("/", nil, http.StatusOK)
	port := p.link[strings.LastIndex(p.link, ":"):]
	for _, headers := range [][]string{
		{"Host: elsewhere.example.test" + port},
		{"Host: elsewhere.example.test" + port, "Origin: http://elsewhere.example.test" + port},
		{"Origin: http://elsewhere.example.test"},
		{"Origin: http://127.0.0.1:1"},
		{"Origin: null"},
		{"Sec-Fetch-Site: same-site"},
		{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: iframe"},
	} {
		p.fetch(first, nil, http.StatusForbidden, headers...)
		p.fetch(first, url.Values{"text": {"pass"}}, http.StatusForbidden, headers...)
	}
	link := []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"}
	p.fetch(first, url.Values{"text": {"pass"}}, http.StatusForbidden, link...)
	p.fetch(first, nil, http.StatusOK, link...)
	p.fetch(first, nil, http.StatusOK, "Host: localhost"+port, "Origin: http://localhost"+port)
}

func TestASecondSandboxInAFolderPrintsNoLink(t *testing.T) {
	t.Parallel()
	p := startSandbox(t, t.TempDir())
	var out strings.Builder
	err := (&serveCommand{Port: new(0)}).sandbox(&shell{ctx: t.Context(), out: &out}, p.host)
	if err == nil || !strings.Contains(err.Error(), "another Adjutant is serving") || out.Len() > 0 {
		t.Errorf("it printed %q, and ended with %v", out.String(), err)
	}
	first, _ := p.fetch("/", nil, http.StatusOK)
	p.wantMail(first, "your orders, please.")
}

func TestTheSandboxPagesRefereeCommandRuns(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile(`adjutant referee (\S+) (.+)`).FindStringSubmatch(page(t, projectRoot+"/docs/sandbox.md"))
	if example == nil {
		t.Fatal("the page has no example")
	}
	if _, err := startSandbox(t, t.TempDir()).host.Referee(example[1], example[2]); err != nil {
		t.Error(err)
	}
}
