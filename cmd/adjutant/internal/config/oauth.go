package config

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"path/filepath"

	"golang.org/x/oauth2"

	"adjutant/cmd/adjutant/internal/oauth"
)

// oauthTable is the [oauth] table.
type oauthTable struct {
	ClientID     string   `toml:"client_id"`
	ClientSecret string   `toml:"client_secret"`
	AuthURL      string   `toml:"auth_url"`
	TokenURL     string   `toml:"token_url"`
	Scopes       []string `toml:"scopes"`
}

func (t *oauthTable) grant(data string) (*oauth.Grant, error) {
	if t == nil {
		return nil, nil
	}
	if t.ClientID == "" {
		return nil, errors.New("client_id is missing; register an app with the provider, as docs/providers.md says")
	}
	for _, key := range [][2]string{{"auth_url", t.AuthURL}, {"token_url", t.TokenURL}} {
		if !isSecureURL(key[1]) {
			return nil, fmt.Errorf("%s must be an https:// address", key[0])
		}
	}
	return &oauth.Grant{
		File: filepath.Join(data, "oauth.json"),
		App: oauth2.Config{
			ClientID: t.ClientID, ClientSecret: t.ClientSecret, Scopes: t.Scopes,
			Endpoint: oauth2.Endpoint{AuthURL: t.AuthURL, TokenURL: t.TokenURL, AuthStyle: oauth2.AuthStyleInParams},
		},
	}, nil
}

// isSecureURL reports whether a token may be sent to an address.
func isSecureURL(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "https" || u.Scheme == "http" && ip.IsLoopback()
}
