package doctor

import (
	"testing"

	"adjutant/mailer"
)

func TestPlaceholder(t *testing.T) {
	for server, example := range map[string]bool{"imap.example.org:993": true, "smtp.example.org:465": true, "127.0.0.1:993": false} {
		if err := refusePlaceholder(mailer.Account{Server: server}); (err != nil) != example {
			t.Errorf("%s: %v", server, err)
		}
	}
}
