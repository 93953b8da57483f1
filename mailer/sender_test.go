package mailer_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"adjutant/mailer"
)

func (s smtpServer) wantSent(t *testing.T, sender *mailer.Sender, text string) {
	t.Helper()
	if err := sender.Send(t.Context(), rebel, []byte(text)); err != nil {
		t.Fatal(err)
	}
	wantLines(t, "mail taken", []string{receive(t, s.taken)}, text)
}

func TestSenderKeepsItsConnection(t *testing.T) {
	t.Parallel()
	for _, security := range []string{"none", "tls", "starttls"} {
		s := startSMTP(t, security, nil)
		sender := mailer.NewSender(s.account, referee)
		s.wantSent(t, sender, "one")
		s.wantSent(t, sender, "two\r\n.\r\nthree")
		sender.Close()
		if n := s.connections(); n != 1 {
			t.Errorf("%s: %d connections", security, n)
		}
	}
}

func TestSenderReplacesACutConnection(t *testing.T) {
	t.Parallel()
	s := startSMTP(t, "none", nil)
	sender := mailer.NewSender(s.account, referee)
	s.wantSent(t, sender, "one")
	s.cut()
	s.wantSent(t, sender, "two")
}

func TestSenderReplacesASilentConnection(t *testing.T) {
	t.Parallel()
	var err error
	// On a slow machine, a sound connection too may outlast a short timeout.
	for _, timeout := range []time.Duration{200 * time.Millisecond, 2 * time.Second, 20 * time.Second} {
		s := startSMTP(t, "none", nil)
		s.account.Timeout = timeout
		sender := mailer.NewSender(s.account, referee)
		err = sender.Check(t.Context())
		s.silence()
		if err = errors.Join(err, sender.Send(t.Context(), rebel, []byte("one"))); err == nil {
			wantLines(t, "mail taken", []string{receive(t, s.taken)}, "one")
			return
		}
	}
	t.Error(err)
}

func TestSenderSortsRefusals(t *testing.T) {
	t.Parallel()
	reply := func(code int, enhanced smtp.EnhancedCode, text string) *smtp.SMTPError {
		return &smtp.SMTPError{Code: code, EnhancedCode: enhanced, Message: text}
	}
	s := startSMTP(t, "none", map[string]*smtp.SMTPError{
		"nobody@example.test":  reply(550, smtp.EnhancedCode{5, 1, 1}, "No such user"),
		"grey@example.test":    reply(450, smtp.EnhancedCode{4, 2, 0}, "Greylisted"),
		"relay@example.test":   reply(554, smtp.EnhancedCode{5, 7, 1}, "Relay access denied"),
		"closing@example.test": reply(421, smtp.EnhancedCode{4, 3, 2}, "Shutting down"),
		"barred@example.test":  reply(553, smtp.EnhancedCode{5, 7, 1}, "Not your address"),
		"spam":                 reply(554, smtp.EnhancedCode{5, 7, 1}, "Looks like spam"),
		"quota":                reply(550, smtp.EnhancedCode{5, 4, 5}, "Daily limit exceeded"),
	})
	sender := mailer.NewSender(s.account, referee)
	for _, test := range []struct{ to, text, want string }{
		{"nobody@example.test", "x", "rejected"},
		{"grey@example.test", "x", "deferred"},
		{"relay@example.test", "x", "deferred"},
		{"closing@example.test", "x", "hold"},
		{"rébel@example.test", "x", "rejected"},
		{"a@example.test\r\nRCPT TO:<b@example.test>", "x", "rejected"},
		{rebel, "spam", "rejected"},
		{rebel, "quota", "hold"},
		{rebel, strings.Repeat("x", 1001), "rejected"},
	} {
		err := sender.Send(t.Context(), test.to, []byte(test.text))
		if verdict(err) != test.want {
			t.Errorf("%.10q to %s: %v, want %s", test.text, test.to, err, test.want)
		}
		s.wantSent(t, sender, "the next mail")
	}
	if err := mailer.NewSender(s.account, "barred@example.test").Send(t.Context(), rebel, nil); verdict(err) != "hold" {
		t.Errorf("a refused sender: %v, want the queue held", err)
	}
}

func TestSenderExplainsBadAccounts(t *testing.T) {
	t.Parallel()
	for _, test := range badAccounts {
		t.Run(test.name, func(t *testing.T) {
			account := startSMTP(t, test.server, nil).account
			test.spoil(&account)
			err := mailer.NewSender(account, referee).Send(t.Context(), rebel, nil)
			wantError(t, err, test.want)
			if errors.Is(err, mailer.ErrRejected) {
				t.Error("the mail was condemned for a fault of the account")
			}
		})
	}
}

func TestSenderStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	err := mailer.NewSender(listen(t, "none").account, referee).Send(ctx, rebel, nil) // Nothing serves this port.
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

func TestNoPasswordInClearBeyondLoopback(t *testing.T) {
	t.Parallel()
	for server, allowed := range map[string]bool{
		"127.0.0.1:25": true, "[::1]:25": true, "localhost:25": true,
		"mail.example.test:25": false, "localhost.example.test:25": false, "192.0.2.1:25": false,
	} {
		if err := (mailer.Account{Server: server, Security: "none"}).Validate(); (err == nil) != allowed {
			t.Errorf("%s: %v", server, err)
		}
	}
}
