package mailer

import (
	"context"
	"errors"
	"fmt"

	"github.com/emersion/go-sasl"
)

const xoauth2 = "XOAUTH2"

// secret returns the account's access token or its password.
func (a Account) secret(ctx context.Context) (string, error) {
	switch {
	case a.Token != nil:
		return a.Token(ctx)
	case a.Password != nil:
		return a.Password(ctx)
	}
	return "", fmt.Errorf("no password is set for %s", a.User)
}

// mechanism picks a SASL mechanism from those that the server offers.
func (a Account) mechanism(secret string, offers func(string) bool) (sasl.Client, error) {
	switch {
	case a.Token == nil && !offers(sasl.Plain) && offers(sasl.Login):
		return sasl.NewLoginClient(a.User, secret), nil
	case a.Token == nil:
		return sasl.NewPlainClient("", a.User, secret), nil
	case offers(sasl.OAuthBearer):
		return sasl.NewOAuthBearerClient(&sasl.OAuthBearerOptions{Username: a.User, Token: secret}), nil
	case offers(xoauth2):
		return xoauth2Client{a.User, secret}, nil
	}
	return nil, errors.New("it offers neither OAUTHBEARER nor XOAUTH2; give a password in place of OAuth")
}

// loginError adds advice on what to check to the error of a failed login. It returns nil for nil.
func (a Account) loginError(err error) error {
	switch {
	case err == nil:
		return nil
	case a.Token != nil:
		return fmt.Errorf("logging in as %s (check the user and the scopes, and give consent anew): %w", a.User, err)
	}
	return fmt.Errorf("logging in as %s (check the user and password; many providers want an app password): %w", a.User, err)
}

// An xoauth2Client implements XOAUTH2, the forerunner of OAUTHBEARER. Microsoft offers only this one.
type xoauth2Client struct{ user, token string }

func (c xoauth2Client) Start() (string, []byte, error) {
	return xoauth2, []byte("user=" + c.user + "\x01auth=Bearer " + c.token + "\x01\x01"), nil
}

// Next acknowledges a challenge. In XOAUTH2 the server sends one only to describe a failure.
func (xoauth2Client) Next([]byte) ([]byte, error) { return []byte{}, nil }
