package mailer_test

import (
	"context"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"adjutant/mailer"
)

// A tokenServer takes the token "good", and answers any other as Gmail does: with a challenge, and then a refusal.
type tokenServer struct {
	mechanism  string
	accept     func() error
	challenged bool
}

func (s *tokenServer) Next(response []byte) ([]byte, bool, error) {
	want := map[string]string{
		"XOAUTH2":        "user=referee@example.test\x01auth=Bearer good\x01\x01",
		sasl.OAuthBearer: "n,a=referee@example.test,\x01auth=Bearer good\x01\x01",
	}
	switch {
	case s.challenged:
		return nil, true, smtp.ErrAuthFailed
	case response == nil:
		return []byte{}, false, nil
	case string(response) == want[s.mechanism]:
		return nil, true, s.accept()
	}
	s.challenged = true
	return []byte(`{"status":"401"}`), false, nil
}

func TestOAuthLogin(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ mechanism, token, want string }{
		{"XOAUTH2", "good", ""},
		{sasl.OAuthBearer, "good", ""},
		{"XOAUTH2", "expired-token", "give consent anew"},
		{sasl.OAuthBearer, "expired-token", "give consent anew"},
		{sasl.Plain, "good", "offers neither OAUTHBEARER nor XOAUTH2"},
	} {
		in, out := startIMAP(t, "tls"), startSMTP(t, "starttls", nil)
		for _, p := range []*port{in.port, out.port} {
			p.mechanism.Store(&test.mechanism)
			p.account.Password, p.account.Token = nil, func(context.Context) (string, error) { return test.token, nil }
		}
		_, read := mailer.Inbox{Account: in.account}.Check(t.Context())
		sender := mailer.NewSender(out.account, referee)
		for protocol, err := range map[string]error{"IMAP": read, "SMTP": sender.Send(t.Context(), rebel, []byte("text\r\n"))} {
			if (err == nil) != (test.want == "") || err != nil && (!strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), test.token)) {
				t.Errorf("%s by %s with %s: %v", protocol, test.mechanism, test.token, err)
			}
		}
		sender.Close()
	}
}
