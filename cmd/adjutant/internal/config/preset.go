package config

import (
	"cmp"
	_ "embed" // for the template
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"
)

//go:embed starter.toml
var starter string

// A preset holds a mail provider's settings. We chose the sending caps, below the limits reported for the provider.
type preset struct {
	IMAP, SMTP        string
	PerMinute, PerDay int
	Limit             string // advice on PerDay; may be empty
	Password          string // advice on getting a password; empty if the provider requires OAuth
	AuthURL, TokenURL string
	Scopes            []string
}

var presets = map[string]preset{
	"": {Password: "The mailbox's password."},
	"gmail": {
		IMAP: "imap.gmail.com:993", SMTP: "smtp.gmail.com:465", PerMinute: 20, PerDay: 450,
		Password: "Gmail wants an app password, which needs 2-Step Verification.",
		AuthURL:  "https://accounts.google.com/o/oauth2/auth", TokenURL: "https://oauth2.googleapis.com/token",
		Scopes: []string{"https://mail.google.com/"},
	},
	"microsoft": {
		IMAP: "outlook.office365.com:993", SMTP: "smtp.office365.com:587", PerMinute: 25, PerDay: 9000,
		AuthURL:  "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
		TokenURL: "https://login.microsoftonline.com/common/oauth2/v2.0/token",
		Scopes:   []string{"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send", "offline_access"},
	},
	"fastmail": {
		IMAP: "imap.fastmail.com:993", SMTP: "smtp.fastmail.com:465", PerMinute: 30, PerDay: 2000,
		Limit:    "a trial account may send only 120, so put 100 here until it is paid for",
		Password: "Fastmail wants an app password, and a plan that has IMAP.",
	},
}

// outlookDomain matches the domains of Outlook.com, whose personal accounts may send far less than a firm's.
var outlookDomain = regexp.MustCompile(`(?i)^(outlook|hotmail|live|msn)\.(com|(com?\.)?[a-z]{2})$`)

// InitOptions are the settings given to `adjutant init`. Any of them may be empty.
type InitOptions struct {
	Provider               string // gmail, microsoft or fastmail
	Address                string
	Hosts                  []string
	IMAP, SMTP             string // host and port
	ClientID, ClientSecret string // of an OAuth app
}

// UsesOAuth reports whether the config logs in by OAuth, because an app was named or the provider takes no password.
func (o InitOptions) UsesOAuth() bool {
	return o.ClientID != "" || presets[strings.ToLower(o.Provider)].Password == ""
}

// Text returns a valid config file. It has example values for the settings that were not given.
func (o InitOptions) Text() (string, error) {
	p, known := presets[strings.ToLower(o.Provider)]
	switch {
	case !known:
		return "", fmt.Errorf("there is no preset for %q; choose gmail, microsoft or fastmail, or give --imap and --smtp", o.Provider)
	case o.ClientID != "" && p.AuthURL == "":
		return "", errors.New("--client-id goes with gmail or microsoft; for another provider, write the [oauth] table yourself")
	case o.UsesOAuth():
		o.ClientID = cmp.Or(o.ClientID, "YOUR-CLIENT-ID")
	}
	o.Address = cmp.Or(o.Address, "referee@example.org")
	_, domain, _ := strings.Cut(strings.Trim(o.Address, "> "), "@")
	if outlookDomain.MatchString(domain) {
		p.PerDay, p.Limit = 250, "Outlook.com allows a subscriber 5,000, and a new account may be stopped far sooner"
	}
	o.IMAP, o.SMTP = cmp.Or(o.IMAP, p.IMAP, "imap."+domain+":993"), cmp.Or(o.SMTP, p.SMTP, "smtp."+domain+":465")
	var text strings.Builder
	err := template.Must(template.New("").Funcs(template.FuncMap{"list": tomlList, "security": securityFor}).Parse(starter)).
		Execute(&text, map[string]any{"Given": o, "Preset": p})
	if err != nil {
		return "", err
	}
	f, err := decode([]byte(text.String()))
	if err == nil {
		_, err = f.check("")
	}
	return text.String(), err
}

func tomlList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = strconv.Quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// securityFor returns "starttls" for the ports that conventionally start unencrypted, and "tls" for any other.
func securityFor(server string) string {
	for _, port := range []string{":25", ":143", ":587"} {
		if strings.HasSuffix(server, port) {
			return "starttls"
		}
	}
	return "tls"
}
