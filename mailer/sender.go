package mailer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/emersion/go-smtp"
)

// These are the two failures of [Sender.Send] that affect only one mail, so the mails queued behind it can be sent.
var (
	// ErrRejected means that the server will never take this mail.
	ErrRejected = errors.New("the mail was refused")
	// ErrDeferred means that the server may take this mail later.
	ErrDeferred = errors.New("the mail was put off")
)

// A Sender submits mail over SMTP, keeping its connection between mails. It is
// safe for concurrent use.
type Sender struct {
	account Account
	from    string

	mu     sync.Mutex
	conn   *watchedConn
	client *smtp.Client
}

// NewSender returns a Sender that uses the bare address from as its envelope sender. It connects on first use.
func NewSender(account Account, from string) *Sender {
	return &Sender{account: account, from: from}
}

// Send submits a raw mail for one bare address. Any error other than [ErrRejected] and [ErrDeferred] is a problem with
// the server, the login or a quota, so the caller should hold the whole queue and try again later. The mail may have
// been delivered despite the error, so the retry must send the same bytes.
//
// If the server refuses the content and does not make clear why, Send mails one line to the sender's own address, to
// learn whether the account can send at all.
func (s *Sender) Send(ctx context.Context, to string, raw []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ensureConnected(ctx); err != nil {
		return err
	}
	err := s.conn.guard(ctx, func() error { return s.submit(to, raw) })
	if err == nil {
		return nil
	}
	if !errors.Is(err, ErrRejected) && !errors.Is(err, ErrDeferred) {
		s.disconnect()
	}
	return s.account.explain("SMTP", err)
}

// Check connects and logs in, and sends nothing.
func (s *Sender) Check(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ensureConnected(ctx)
}

func (s *Sender) ensureConnected(ctx context.Context) error {
	// Reset tests whether the server has dropped an idle connection, and clears any transaction that a refusal left
	// open.
	if s.client != nil && s.conn.guard(ctx, s.client.Reset) == nil {
		return nil
	}
	s.disconnect()
	if err := s.connect(ctx); err != nil {
		s.disconnect()
		return s.account.explain("SMTP", err)
	}
	return nil
}

// Close ends the connection, if there is one. A later Send opens another.
func (s *Sender) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = s.conn.guard(ctx, s.client.Quit) // QUIT only keeps a lost connection out of the server's log.
	}
	s.disconnect()
}

func (s *Sender) disconnect() {
	if s.conn != nil {
		s.conn.Close()
	}
	s.conn, s.client = nil, nil
}

func (s *Sender) connect(ctx context.Context) error {
	l, conn, tlsConfig, err := s.account.dial(ctx)
	if err != nil {
		return err
	}
	s.conn = l
	err = l.guard(ctx, func() (err error) {
		if s.account.Security != "starttls" {
			s.client = smtp.NewClient(conn)
		} else if s.client, err = smtp.NewClientStartTLS(conn, tlsConfig); err != nil {
			return err
		}
		// After STARTTLS, only this first command reveals an untrusted certificate.
		_, domain, _ := strings.Cut(s.from, "@")
		return s.client.Hello(domain)
	})
	if err != nil || s.account.User == "" {
		return err
	}
	secret, err := s.account.secret(ctx)
	if err != nil {
		return err
	}
	mechanism, err := s.account.mechanism(secret, s.client.SupportsAuth)
	if err != nil {
		return err
	}
	return s.account.loginError(l.guard(ctx, func() error { return s.client.Auth(mechanism) }))
}

func (s *Sender) submit(to string, raw []byte) error {
	if limit, _ := s.client.MaxMessageSize(); limit > 0 && len(raw) > limit {
		return fmt.Errorf("%w: it has %d bytes, and the server takes %d", ErrRejected, len(raw), limit)
	}
	if strings.ContainsFunc(to, unicode.IsControl) {
		return fmt.Errorf("%w: %q is not an address", ErrRejected, to)
	}
	international := strings.ContainsFunc(s.from+to, func(r rune) bool { return r > unicode.MaxASCII })
	if offered, _ := s.client.Extension("SMTPUTF8"); international && !offered {
		return fmt.Errorf("%w: the server takes only ASCII addresses", ErrRejected)
	}
	// A refusal here is about the sender, so it would apply to every other mail too.
	if err := s.client.Mail(s.from, &smtp.MailOptions{Size: int64(len(raw)), UTF8: international}); err != nil {
		if reply, ok := errors.AsType[*smtp.SMTPError](err); ok && reply.EnhancedCode == (smtp.EnhancedCode{5, 3, 4}) {
			return fmt.Errorf("%w: %w", ErrRejected, err)
		}
		return err
	}
	if err := s.client.Rcpt(to, nil); err != nil {
		return classify(err, to, s.probeRecipient)
	}
	w, err := s.client.Data()
	if err != nil {
		return classify(err, to, s.probeContent)
	}
	if _, err := w.Write(raw); err != nil {
		return err
	}
	return classify(w.Close(), to, s.probeContent) // Only Close reports whether the server accepted the mail.
}
