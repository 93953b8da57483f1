// Package webmail serves the sandbox's mailbox as web pages. It is an ordinary mail client: it reads by IMAP, replies
// by SMTP, and knows a game only by its mail. Its one extra power is to start a game.
package webmail

import (
	"embed"
	"html/template"
	"net"
	"net/http"
	"slices"

	"adjutant/adjudicator"
	"adjutant/mailer"
	"adjutant/rules"
)

// Address is the user's address. Mail to you+anything@ reaches the same mailbox, so he can play both sides of a game.
const Address = "you@example.test"

// Settings are what a mailbox is opened with.
type Settings struct {
	IMAP, SMTP mailer.Account // for Address
	Host       adjudicator.Host
	Scenarios  []rules.Summary // those that can be started
	Seed       string          // fixes the dice of new games; optional
}

// A Mailbox reads the user's mail, and serves it as web pages.
type Mailbox struct {
	Settings
	*inbox
}

//go:embed page/*.html page/*.css page/*.js
var files embed.FS

var pages = template.Must(template.ParseFS(files, "page/*.html"))

// Open starts reading the mail, and keeps reading until Close.
func Open(s Settings) *Mailbox { return &Mailbox{s, openInbox(s.IMAP, s.SMTP)} }

// Handler serves the pages at a loopback port.
func (m *Mailbox) Handler(port string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", m.showLatest)
	mux.HandleFunc("GET /news", m.awaitNews)
	mux.HandleFunc("GET /new", m.showScenarios)
	mux.HandleFunc("POST /new", m.startGame)
	mux.HandleFunc("GET /mail/{number}", m.withMessage(m.showMessage))
	mux.HandleFunc("GET /mail/{number}/body", m.withMessage(showBody))
	mux.HandleFunc("GET /mail/{number}/file/{name}", m.withMessage(showFile))
	mux.HandleFunc("GET /mail/{number}/text", m.withMessage(showText))
	mux.HandleFunc("GET /mail/{number}/source", m.withMessage(showSource))
	mux.HandleFunc("POST /mail/{number}", m.withMessage(m.reply))
	mux.Handle("GET /page/", http.FileServerFS(files))
	return sameOriginOnly(mux, net.JoinHostPort("127.0.0.1", port), net.JoinHostPort("localhost", port))
}

// sameOriginOnly refuses a request for any other host name, because an attacker's name can be pointed at loopback (DNS
// rebinding). It also refuses requests from other sites' pages. Another site may link to the mailbox, but cannot read
// it, frame it or post to it.
func sameOriginOnly(next http.Handler, hosts ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		followed := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
		foreign := origin != "" && origin != "http://"+r.Host || !slices.Contains([]string{"", "none", "same-origin"}, site) && !followed
		if foreign || !slices.Contains(hosts, r.Host) {
			http.Error(w, "The sandbox answers only its own pages, at http://"+hosts[0]+"/", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; form-action 'self'; frame-ancestors 'self'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
