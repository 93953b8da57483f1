package mailer_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"adjutant/mailer"
)

// A port is a loopback listener whose connections a test can cut or silence.
type port struct {
	net.Listener
	account mailer.Account
	tls     *tls.Config // set if the server is to offer STARTTLS

	mu       sync.Mutex
	conns    []*faultyConn
	withhold string // a capability that the server is not to announce

	mechanism atomic.Pointer[string] // the one way to log in that it offers, if not PLAIN
	withheld  atomic.Uint32          // the UID of a mail whose body it will not serve
}

func (p *port) AuthMechanisms() []string {
	return []string{*cmp.Or(p.mechanism.Load(), new(sasl.Plain))}
}

type faultyConn struct {
	net.Conn
	silent   atomic.Bool
	withhold []byte
}

func (c *faultyConn) Write(p []byte) (int, error) {
	if c.silent.Load() {
		return len(p), nil
	}
	_, err := c.Conn.Write(bytes.ReplaceAll(p, c.withhold, nil))
	return len(p), err
}

func (p *port) Accept() (net.Conn, error) {
	conn, err := p.Listener.Accept()
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns = append(p.conns, &faultyConn{Conn: conn, withhold: []byte(p.withhold)})
	return p.conns[len(p.conns)-1], nil
}

func (p *port) each(do func(*faultyConn)) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.conns {
		do(c)
	}
	return len(p.conns)
}

func (p *port) cut()             { p.each(func(c *faultyConn) { c.Close() }) }
func (p *port) silence()         { p.each(func(c *faultyConn) { c.silent.Store(true) }) }
func (p *port) connections() int { return p.each(func(*faultyConn) {}) }

func password(text string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return text, nil }
}

func listen(t *testing.T, security string) *port {
	p := &port{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	t.Cleanup(func() { p.Close(); p.cut() })
	p.account = mailer.Account{Server: p.Addr().String(), Security: security, User: referee, Password: password("secret")}
	if security == "none" {
		return p
	}
	pub, key, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der := must(x509.CreateCertificate(rand.Reader, template, template, pub, key))
	p.account.CAFile = filepath.Join(t.TempDir(), "ca.pem")
	must(0, os.WriteFile(p.account.CAFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	config := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}}
	if security == "tls" {
		p.Listener = tls.NewListener(p.Listener, config)
	} else {
		p.tls = config
	}
	return p
}

type imapServer struct {
	*port
	user *imapmemserver.User
}

func startIMAP(t *testing.T, security string) imapServer {
	s := imapServer{listen(t, security), imapmemserver.NewUser(referee, "secret")}
	must(0, s.user.Create("INBOX", nil))
	store := imapmemserver.New()
	store.AddUser(s.user)
	server := imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return announcingSession{store.NewSession(), s.port}, nil, nil
		},
		TLSConfig: s.tls, InsecureAuth: s.tls == nil, Logger: log.New(io.Discard, "", 0),
	})
	go server.Serve(s.port) //nolint:errcheck // It ends when the port is closed.
	return s
}

// An announcingSession announces, as real servers do, mail that came just before IDLE.
type announcingSession struct {
	imapserver.Session
	port *port
}

func (s announcingSession) AuthenticateMechanisms() []string { return s.port.AuthMechanisms() }

func (s announcingSession) Authenticate(mechanism string) (sasl.Server, error) {
	return &tokenServer{mechanism: mechanism, accept: func() error { return s.Login(referee, "secret") }}, nil
}

func (s announcingSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	if uids, _ := set.(imap.UIDSet); len(options.BodySection) > 0 && options.BodySection[0].Specifier == "" && uids.Contains(imap.UID(s.port.withheld.Load())) {
		return &imap.Error{Type: imap.StatusResponseTypeNo, Text: "Some messages could not be fetched"}
	}
	return s.Session.Fetch(w, set, options)
}

// expunge deletes a mail, as a person who reads the same mailbox might.
func (s imapServer) expunge(uid imap.UID) {
	client := must(imapclient.DialInsecure(s.account.Server, nil))
	defer client.Close()
	must(0, client.Login(referee, "secret").Wait())
	must(client.Select("INBOX", nil).Wait())
	must(0, client.Store(imap.UIDSetNum(uid), &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close())
	must(0, client.Expunge().Close())
}

func (s announcingSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-time.After(time.Millisecond):
		case <-stop:
			return nil
		}
	}
}

var arrivalTime = time.Date(2026, 7, 1, 10, 0, 0, 0, time.UTC)

func (s imapServer) deliver(body string) {
	must(s.user.Append("INBOX", bytes.NewReader([]byte(from+"\r\n"+body)), &imap.AppendOptions{Time: arrivalTime}))
}

// An smtpServer refuses the senders, recipients and texts named in refusals.
type smtpServer struct {
	*port
	refusals map[string]*smtp.SMTPError
	taken    chan string
}

func startSMTP(t *testing.T, security string, refusals map[string]*smtp.SMTPError) smtpServer {
	s := smtpServer{listen(t, security), refusals, make(chan string, 10)}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return s, nil }))
	server.TLSConfig, server.AllowInsecureAuth, server.MaxMessageBytes = s.tls, s.tls == nil, 1000
	server.ErrorLog = log.New(io.Discard, "", 0)
	go server.Serve(s.port) //nolint:errcheck // It ends when the port is closed.
	return s
}

func (s smtpServer) judge(what string) error {
	if refusal := s.refusals[what]; refusal != nil {
		return refusal
	}
	return nil
}

func (s smtpServer) Reset()                                      {}
func (s smtpServer) Logout() error                               { return nil }
func (s smtpServer) Mail(from string, _ *smtp.MailOptions) error { return s.judge(from) }
func (s smtpServer) Rcpt(to string, _ *smtp.RcptOptions) error   { return s.judge(to) }

func (s smtpServer) Auth(mechanism string) (sasl.Server, error) {
	if mechanism != sasl.Plain {
		return &tokenServer{mechanism: mechanism, accept: func() error { return nil }}, nil
	}
	return sasl.NewPlainServer(func(_, _, password string) error {
		if password != "secret" {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s smtpServer) Data(r io.Reader) error {
	text := string(bytes.TrimSpace(must(io.ReadAll(r))))
	if err := s.judge(text); err != nil {
		return err
	}
	s.taken <- text
	return nil
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case value := <-c:
		return value
	case <-time.After(2 * time.Minute):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}
