// Package oauth gets and keeps the OAuth2 tokens with which Adjutant logs in to its mailbox.
package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

// timeout is how long the provider may take to issue a token.
const timeout = time.Minute

// A Grant is the host's OAuth authorization to use its mailbox. It is safe for concurrent use.
type Grant struct {
	App  oauth2.Config
	File string // where the tokens are kept

	mu sync.Mutex
	// unsaved is a token that could not be written to File. The older token in the file may no longer be valid.
	unsaved *oauth2.Token
}

// Token returns an access token, refreshed if need be. It reads the file each
// time, so a daemon that is running picks up a new consent.
func (g *Grant) Token(ctx context.Context) (string, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	old, err := g.load()
	if err != nil {
		return "", err
	}
	// The refresh ignores cancellation, because one that is cut short may use up the old token and lose the new one.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	fresh, err := g.App.TokenSource(ctx, old).Token()
	if err != nil {
		return "", explain("refreshing the OAuth token", err)
	}
	if fresh != old || g.unsaved != nil {
		if g.unsaved = nil; g.save(fresh) != nil {
			g.unsaved = fresh
		}
	}
	return fresh.AccessToken, nil
}

func (g *Grant) load() (*oauth2.Token, error) {
	if g.unsaved != nil {
		return g.unsaved, nil
	}
	var token oauth2.Token
	data, err := os.ReadFile(g.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("no consent has been given yet; run `adjutant authorize`")
	case err != nil:
		return nil, err
	case json.Unmarshal(data, &token) != nil:
		return nil, fmt.Errorf("%s is damaged; run `adjutant authorize`", g.File)
	}
	return &token, nil
}

// save replaces the file in one step, since some providers honour only the newest refresh token.
func (g *Grant) save(token *oauth2.Token) error {
	if err := os.MkdirAll(filepath.Dir(g.File), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(g.File), "oauth-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(json.NewEncoder(f).Encode(token), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), g.File)
}

// explain describes a failed token request. It omits the response body, which may repeat a secret and would be logged.
func explain(doing string, err error) error {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case !ok:
		return fmt.Errorf("%s: %w", doing, err)
	case refusal.ErrorCode == "invalid_grant":
		return fmt.Errorf("%s: the consent has expired or been withdrawn; run `adjutant authorize`", doing)
	}
	return fmt.Errorf("%s: the provider answered %d %.40q; check client_id, client_secret and token_url", doing, refusal.Response.StatusCode, refusal.ErrorCode)
}
