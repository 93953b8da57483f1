package oauth

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"
)

// A provider demands PKCE, and honours each refresh token once.
type provider struct {
	mu        sync.Mutex
	challenge string
	issued    int
	lasts     int // seconds
	// adminOnly is a tenant of Microsoft's whose admin has consented. A user who is asked to consent again cannot.
	adminOnly bool
	prompt    string // that of the latest request for consent
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.URL.Path == "/auth" {
		if p.prompt = r.FormValue("prompt"); p.adminOnly && p.prompt == "consent" {
			http.Redirect(w, r, r.FormValue("redirect_uri")+"?error=consent_required&state="+r.FormValue("state"), http.StatusFound)
			return
		}
		p.challenge = r.FormValue("code_challenge")
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?code=code&state="+r.FormValue("state"), http.StatusFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	consent := r.FormValue("code") == "code" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == p.challenge
	if !consent && r.FormValue("refresh_token") != fmt.Sprint("refresh-", p.issued) {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"error": "invalid_grant", "error_description": "%s is spent"}`, r.FormValue("refresh_token"))
		return
	}
	p.issued++
	fmt.Fprintf(w, `{"access_token": "access-%d", "refresh_token": "refresh-%[1]d", "expires_in": %d}`, p.issued, p.lasts)
}

func newGrant(t *testing.T, p *provider) *Grant {
	t.Parallel()
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	return &Grant{File: filepath.Join(t.TempDir(), "data", "oauth.json"), App: oauth2.Config{
		ClientID: "app", Endpoint: oauth2.Endpoint{AuthURL: server.URL + "/auth", TokenURL: server.URL + "/token", AuthStyle: oauth2.AuthStyleInParams},
	}}
}

// authorize has a person open the printed address, and paste what he returns.
func authorize(t *testing.T, g *Grant, person func(address string) string) error {
	screen, out := io.Pipe()
	in, keyboard := io.Pipe()
	defer out.Close()
	defer in.Close()
	go func() {
		for lines := bufio.NewScanner(screen); lines.Scan(); {
			if address := lines.Text(); strings.HasPrefix(address, "http") {
				go func() { fmt.Fprint(keyboard, person(address)) }()
			}
		}
	}()
	return g.Authorize(t.Context(), "referee@example.test", in, out)
}

func browse(address string) string {
	if page, err := http.Get(address); err == nil {
		page.Body.Close()
	}
	return ""
}

func wantToken(t *testing.T, g *Grant, want string) {
	t.Helper()
	got, err := g.Token(t.Context())
	if err != nil {
		got = err.Error()
	}
	if !strings.HasSuffix(got, want) || strings.Contains(got, "refresh-") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConsentAndRefresh(t *testing.T) {
	p := &provider{lasts: 1} // A token that is about to expire is not used.
	g := newGrant(t, p)
	wantToken(t, g, "run `adjutant authorize`")
	if err := authorize(t, g, browse); err != nil {
		t.Fatal(err)
	}
	wantToken(t, g, "access-2")
	wantToken(t, &Grant{App: g.App, File: g.File}, "access-3")
	if info, err := os.Stat(g.File); err != nil || info.Mode().Perm()&0o077 != 0 {
		t.Errorf("the tokens' file: %v, %v", info, err)
	}
	p.mu.Lock()
	p.issued = 99
	p.mu.Unlock()
	wantToken(t, g, "withdrawn; run `adjutant authorize`")
}

func TestConsentFromAnotherMachine(t *testing.T) {
	g := newGrant(t, &provider{lasts: 3600})
	err := authorize(t, g, func(address string) string {
		far := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		page, err := far.Get(address)
		if err != nil {
			return ""
		}
		page.Body.Close()
		return "http://127.0.0.1/?code=forged&state=guess\n" + page.Header.Get("Location") + "\r\n"
	})
	if err != nil {
		t.Fatal(err)
	}
	wantToken(t, g, "access-1")
	wantToken(t, g, "access-1")
}

func TestGoogleIsMadeToAskForConsent(t *testing.T) {
	p := &provider{}
	if err := authorize(t, newGrant(t, p), browse); err != nil || p.prompt != "consent" {
		t.Errorf("prompt = %q, %v", p.prompt, err)
	}
}

func TestConsentThatAnAdminOfMicrosoftsHasGiven(t *testing.T) {
	g := newGrant(t, &provider{adminOnly: true, lasts: 3600})
	g.App.Scopes = []string{"https://example.test/IMAP.AccessAsUser.All", "offline_access"}
	if err := authorize(t, g, browse); err != nil {
		t.Fatal(err)
	}
	wantToken(t, g, "access-1")
}

func TestMicrosoftsUserIsToldOfTheManifest(t *testing.T) {
	g := newGrant(t, &provider{})
	g.App.Scopes = []string{"https://example.test/SMTP.Send"}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var screen strings.Builder
	if err := g.Authorize(ctx, "referee@example.test", strings.NewReader(""), &screen); err == nil || !strings.Contains(screen.String(), "manifest") {
		t.Errorf("%v:\n%s", err, screen.String())
	}
}

func TestConsentRefused(t *testing.T) {
	err := authorize(t, newGrant(t, &provider{}), func(address string) string {
		asked, _ := url.Parse(address)
		return browse(asked.Query().Get("redirect_uri") + "?error=access_denied&state=" + asked.Query().Get("state"))
	})
	if err == nil || !strings.Contains(err.Error(), "access_denied") {
		t.Errorf("got %v", err)
	}
}
