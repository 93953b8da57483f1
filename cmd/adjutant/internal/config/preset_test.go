package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestFastmailsPresetNamesTheLimitOfATrial(t *testing.T) {
	if text, err := (InitOptions{Provider: "fastmail"}).Text(); err != nil || !strings.Contains(text, "per_day = 2000  # a trial account may send only 120") {
		t.Errorf("%v:\n%s", err, text)
	}
}

// No server is called: a preset is only written and loaded.
func TestPresetsLoad(t *testing.T) {
	for _, test := range []struct {
		options InitOptions
		want    string
	}{
		{InitOptions{}, "imap.example.org:993 tls smtp.example.org:465 tls 0 0 password"},
		{InitOptions{IMAP: "127.0.0.1:143", SMTP: "127.0.0.1:587"}, "127.0.0.1:143 starttls 127.0.0.1:587 starttls 0 0 password"},
		{InitOptions{Provider: "Gmail"}, "imap.gmail.com:993 tls smtp.gmail.com:465 tls 20 450 password"},
		{InitOptions{Provider: "gmail", ClientID: "app"}, "imap.gmail.com:993 tls smtp.gmail.com:465 tls 20 450 OAuth"},
		{InitOptions{Provider: "microsoft"}, "outlook.office365.com:993 tls smtp.office365.com:587 starttls 25 9000 OAuth"},
		{InitOptions{Provider: "fastmail"}, "imap.fastmail.com:993 tls smtp.fastmail.com:465 tls 30 2000 password"},
		{InitOptions{Provider: "microsoft", Address: "Adjutant <club@Outlook.com>"}, "outlook.office365.com:993 tls smtp.office365.com:587 starttls 25 250 OAuth"},
		{InitOptions{Provider: "microsoft", Address: "club@hotmail.co.uk"}, "outlook.office365.com:993 tls smtp.office365.com:587 starttls 25 250 OAuth"},
		{InitOptions{Provider: "microsoft", Address: "club@live.example.test"}, "outlook.office365.com:993 tls smtp.office365.com:587 starttls 25 9000 OAuth"},
		{InitOptions{Provider: "pigeon"}, `there is no preset for "pigeon"`},
		{InitOptions{Provider: "fastmail", ClientID: "app"}, "--client-id goes with gmail or microsoft"},
		{InitOptions{Address: "nobody"}, `address: "nobody" is not a mail address`},
	} {
		var c *Config
		text, err := test.options.Text()
		if err == nil {
			c, _, err = load(t, text)
		}
		got := fmt.Sprint(err)
		if err == nil {
			login := map[bool]string{true: "OAuth", false: "password"}[c.IMAP.Token != nil && c.SMTP.Token != nil]
			if test.options.UsesOAuth() != (login == "OAuth") {
				t.Errorf("%+v: UsesOAuth disagrees with the file, which logs in by %s", test.options, login)
			}
			got = fmt.Sprintln(c.IMAP.Server, c.IMAP.Security, c.SMTP.Server, c.SMTP.Security, c.PerMinute, c.PerDay, login)
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%+v: got %q, want %q", test.options, got, test.want)
		}
	}
}
