package oauth

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/oauth2"
)

// microsoftScope matches Microsoft's scopes for mail, which are the same in every tenant and national cloud.
var microsoftScope = regexp.MustCompile(`(?i)(^|/)(IMAP\.AccessAsUser\.All|SMTP\.Send)$`)

// Authorize gets the user's first consent by the flow for native apps (RFC 8252), in which the provider redirects the
// browser to a loopback port. If the browser is on another machine, the user pastes its last address, which is read
// from in.
func (g *Grant) Authorize(ctx context.Context, user string, in io.Reader, out io.Writer) error {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("cannot open a port for the provider's answer: %w", err)
	}
	app, verifier := g.App, oauth2.GenerateVerifier()
	app.RedirectURL = "http://" + port.Addr().String()
	callback := redirect{state: rand.Text(), answer: make(chan url.Values, 1)}
	server := &http.Server{Handler: callback, ReadHeaderTimeout: timeout}
	go server.Serve(port)      //nolint:errcheck // It ends only when it is shut down.
	defer server.Shutdown(ctx) //nolint:errcheck // At worst the browser shows no page.

	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier), oauth2.AccessTypeOffline, oauth2.SetAuthURLParam("login_hint", user)}
	if slices.ContainsFunc(app.Scopes, microsoftScope.MatchString) {
		fmt.Fprint(out, "The app needs the redirect URI http://127.0.0.1. Microsoft takes that only in the app's manifest; see docs/providers.md.\n\n")
	} else {
		// Google gives a refresh token only when it asks for consent. Microsoft needs no such prompt, and where only an
		// admin may consent, it would send the user to the admin every time.
		options = append(options, oauth2.ApprovalForce)
	}
	fmt.Fprintf(out, "Open this address in a browser, and sign in as %s:\n\n%s\n\n"+
		"If the browser is on another machine, it ends on a page that will not load. Paste that page's address here.\n",
		user, app.AuthCodeURL(callback.state, options...))
	go callback.readPasted(in, out)
	var answer url.Values
	select {
	case answer = <-callback.answer:
	case <-ctx.Done():
		return errors.New("no consent was given")
	}
	if answer.Get("code") == "" {
		return fmt.Errorf("the provider gave no consent: %.300q", strings.TrimSpace(answer.Get("error")+" "+answer.Get("error_description")))
	}
	token, err := app.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return explain("fetching the OAuth token", err)
	}
	if token.RefreshToken == "" {
		return errors.New(`the provider gave no refresh token, so the login would last only an hour; add "offline_access" to scopes`)
	}
	return g.save(token)
}

// A redirect waits for the provider's answer to one request.
type redirect struct {
	state  string
	answer chan url.Values
}

func (r redirect) accept(query url.Values) bool {
	if query.Get("state") != r.state {
		return false
	}
	select {
	case r.answer <- query:
	default:
	}
	return true
}

func (r redirect) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !r.accept(request.URL.Query()) {
		http.Error(w, "This is not the answer that Adjutant waits for.", http.StatusBadRequest)
		return
	}
	fmt.Fprintln(w, "Adjutant has the provider's answer. Close this page, and look at the terminal.")
}

func (r redirect) readPasted(in io.Reader, out io.Writer) {
	for lines := bufio.NewScanner(in); lines.Scan(); {
		if pasted, err := url.Parse(strings.TrimSpace(lines.Text())); err == nil && r.accept(pasted.Query()) {
			return
		}
		fmt.Fprintln(out, "That is not the address of this request's last page. Paste all of it, from http:// on.")
	}
}
