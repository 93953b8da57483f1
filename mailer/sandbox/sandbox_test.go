package sandbox_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"adjutant/mailer"
	"adjutant/mailer/sandbox"
)

const union = "union@example.test"

func start(t *testing.T) *sandbox.PostOffice {
	po, err := sandbox.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(po.Close)
	return po
}

func firstMail(t *testing.T, po *sandbox.PostOffice) (first mailer.Arrival) {
	if err := mailer.NewSender(po.SMTP("rebel@example.test"), "rebel@example.test").
		Send(t.Context(), "Union+ridge@example.test", []byte("Subject: hello\r\n\r\npass\r\n")); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	err := mailer.Inbox{
		Account: po.IMAP(union),
		Resume:  func(uint32) (uint32, error) { return 0, nil },
		Handle:  func(a mailer.Arrival) error { first = a; cancel(); return nil },
	}.Watch(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	return first
}

func TestDelivery(t *testing.T) {
	a, b := firstMail(t, start(t)), firstMail(t, start(t))
	if want := "Return-Path: <rebel@example.test>\r\nSubject: hello\r\n\r\npass\r\n"; string(a.Raw) != want {
		t.Errorf("got %q, want %q", a.Raw, want)
	}
	if a.Validity == b.Validity {
		t.Errorf("two post offices share the UIDVALIDITY %d", a.Validity)
	}
}

func TestRefusals(t *testing.T) {
	account := start(t).SMTP(union)
	if err := mailer.NewSender(account, union).Send(t.Context(), "a@elsewhere.example.test", nil); !errors.Is(err, mailer.ErrRejected) {
		t.Errorf("mail for another domain: %v", err)
	}
	account.Password = func(context.Context) (string, error) { return "guess", nil }
	for _, account.User = range []string{union, ""} {
		if mailer.NewSender(account, union).Send(t.Context(), union, nil) == nil {
			t.Errorf("user %q sent mail without the password", account.User)
		}
	}
}

func TestMailThatComesJustBeforeIdleIsAnnounced(t *testing.T) {
	po := start(t)
	sender := mailer.NewSender(po.SMTP(union), union)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	send := func() error { return sender.Send(ctx, union, []byte("Subject: again\r\n\r\n")) }
	err := mailer.Inbox{
		Account: po.IMAP(union),
		Resume:  func(uint32) (uint32, error) { return 0, send() },
		Handle: func(a mailer.Arrival) error {
			if a.UID == 3 {
				cancel()
			}
			return send()
		},
	}.Watch(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
