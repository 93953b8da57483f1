// Package web serves each seat's page: the map, the order pad and the history, as that seat knows them.
// A request is authenticated by the token in its path, so no path is ever logged. What a page
// sends goes into the game as a mail's lines do, and no other request changes anything.
package web

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

// Config is what a Server is made from.
type Config struct {
	Games    *games.Service
	Renderer *mailout.Renderer
	// Units lists the pieces of a view as `status` does.
	Units func(rules.View) any
	// Sole fails if another daemon referees these games. It is called before and after each send.
	Sole func(context.Context) error
	// FollowUp does the work that a seat's committed input has asked for.
	FollowUp func(tx *games.Tx, seat rules.Viewer)
}

// A Server serves the pages of every game.
type Server struct {
	Config
	prefix string // the path of the host's URL
	routes *http.ServeMux
	limits limits
}

// New returns a server for the links that begin with the games' PagesURL.
func New(c Config) *Server {
	s := &Server{Config: c, routes: http.NewServeMux(), limits: newLimits()}
	if base, err := url.Parse(c.Games.Env.PagesURL); err == nil {
		s.prefix = base.Path
	}
	for route, handle := range map[string]func(*visit) (reply, error){
		"GET ": s.page, "GET /{$}": s.page, "GET /board": s.board, "GET /state": s.state, "GET /turn/{turn}": s.turn,
		"POST /check": s.check, "POST /send": s.send,
	} {
		method, rest, _ := strings.Cut(route, " ")
		s.routes.Handle(method+" "+ticket.PagesPath+"{game}/{token}"+rest, s.forSeat(handle))
	}
	return s
}

// policy lets a page load its own script and style and speak to its own server, and nothing else.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var headers = map[string]string{
	"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff",
	"X-Frame-Options": "DENY", "X-Robots-Tag": "noindex, nofollow", "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin",
}

// ServeHTTP answers a request, whether or not a proxy has taken the URL's own path off it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range headers {
		w.Header().Set(name, value)
	}
	var next http.Handler = s.routes
	if strings.Contains(r.URL.Path, assetsPath) {
		next = http.HandlerFunc(serveAsset)
	}
	if strings.HasPrefix(r.URL.Path, s.prefix+ticket.PagesPath) {
		next = http.StripPrefix(s.prefix, next)
	}
	next.ServeHTTP(w, r)
}

// Serve answers on the listener until the context ends. When it returns, no request is using the database.
func (s *Server) Serve(ctx context.Context, l net.Listener) {
	var open sync.WaitGroup
	server := &http.Server{
		Handler: s, MaxHeaderBytes: mostHeaderBytes, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: headerTime, ReadTimeout: readTime, WriteTimeout: writeTime, IdleTimeout: idleTime,
		ErrorLog: slog.NewLogLogger(s.Games.Log.Handler(), slog.LevelWarn),
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				open.Add(1)
			case http.StateClosed:
				open.Done()
			}
		},
	}
	open.Go(func() { _ = server.Serve(netutil.LimitListener(l, mostConnections)) }) // It ends only when it is closed.
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		server.Close()
	}
	open.Wait()
}
