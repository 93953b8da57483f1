// Package config reads the host's settings from a TOML file.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/mail"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/oauth"
	"adjutant/mailer"
	"adjutant/mailer/mailaddr"
)

const defaultFile = "adjutant.toml"

// A Config is a host's settings, checked, with every path made absolute.
type Config struct {
	adjudicator.Host
	OAuth *oauth.Grant // if there is an [oauth] table
}

// file is the TOML as written.
type file struct {
	Address string      `toml:"address"`
	Data    string      `toml:"data"`
	Backups string      `toml:"backups"`
	Hosts   []string    `toml:"hosts"`
	Poll    string      `toml:"poll"`
	Junk    string      `toml:"junk"`
	Monitor string      `toml:"monitor"`
	PGPKey  string      `toml:"pgp_key"`
	IMAP    server      `toml:"imap"`
	SMTP    smtpTable   `toml:"smtp"`
	OAuth   *oauthTable `toml:"oauth"`
	Web     *webTable   `toml:"web"`
}

// Path returns the config file's name: the one given on the command line, else
// the one in ADJUTANT_CONFIG, else adjutant.toml.
func Path(flag string) string { return cmp.Or(explicitPath(flag), defaultFile) }

// Find returns the file to load, or "" if none is named and there is no adjutant.toml.
func Find(flag string) string {
	if _, err := os.Stat(defaultFile); explicitPath(flag) == "" && errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return Path(flag)
}

func explicitPath(flag string) string { return cmp.Or(flag, os.Getenv("ADJUTANT_CONFIG")) }

// Load reads and checks a file. Passwords are fetched only at a login, so a
// command that sends no mail needs none.
func Load(path string) (*Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config file: %w", err)
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	f, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", path, err)
	}
	c, err := f.check(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// decode parses the TOML. Its errors give a line's number but never its text, which may hold a password.
func decode(data []byte) (file, error) {
	var f file
	// Windows editors add a byte order mark, and PowerShell writes UTF-16.
	text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
	err := toml.NewDecoder(text).DisallowUnknownFields().Decode(&f)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return f, fmt.Errorf("line %d: unknown key %q; docs/host.md lists the keys", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		reason := strings.TrimPrefix(bad.Error(), "toml: ")
		// The library has no error codes, so its text is the only way to tell these apart. The tests cover each.
		switch {
		case strings.Contains(reason, "U+00C2"), strings.Contains(reason, "U+00E2"): // The parser shows only a character's first byte.
			reason = "there is a curled quote or a non-breaking space, as in text from a web page; type the line anew"
		case strings.Contains(reason, "escape"):
			reason = "a backslash in double quotes is an escape; put a Windows path or such a password in 'single quotes'"
		case strings.HasPrefix(reason, "cannot decode"):
			reason = `the value is of the wrong kind; hosts and scopes are lists, as ["a@example.org"], the caps are numbers, and the rest are text in quotes`
		}
		return f, fmt.Errorf("line %d: %s", line, reason)
	}
	return f, err
}

func (f file) check(dir string) (*Config, error) {
	c := &Config{Host: adjudicator.Host{Data: resolvePath(dir, cmp.Or(f.Data, "adjutant-data")), Junk: f.Junk, Monitor: f.Monitor}}
	if c.Backups = f.Backups; c.Backups != "off" {
		c.Backups = resolvePath(dir, f.Backups)
	}
	var err error
	if f.Address == "" {
		return nil, errors.New("address is missing; give the mailbox that Adjutant reads")
	}
	if c.Address, err = bareAddress("address", f.Address); err != nil {
		return nil, err
	}
	for _, host := range f.Hosts {
		if host, err = bareAddress("hosts", host); err != nil {
			return nil, err
		}
		if mailaddr.Same(host, c.Address) {
			return nil, fmt.Errorf("hosts names %s, Adjutant's own mailbox; give a person's address", host)
		}
		c.Hosts = append(c.Hosts, host)
	}
	if f.Poll != "" {
		if c.Poll, err = time.ParseDuration(f.Poll); err != nil || c.Poll <= 0 {
			return nil, fmt.Errorf(`poll %q must be a time such as "30s" or "2m"`, f.Poll)
		}
	}
	if _, port, _ := net.SplitHostPort(f.Monitor); f.Monitor != "" && port == "" {
		return nil, fmt.Errorf(`monitor %q must be a host and a port, such as "127.0.0.1:9463"`, f.Monitor)
	}
	if c.Web, err = f.Web.check(f.Monitor); err != nil {
		return nil, fmt.Errorf("under [web], %w", err)
	}
	if c.Key, err = secretKey(resolvePath(dir, f.PGPKey)); err != nil {
		return nil, fmt.Errorf("pgp_key: %w", err)
	}
	return c, f.checkServers(c, dir)
}

func (f file) checkServers(c *Config, dir string) (err error) {
	if c.OAuth, err = f.OAuth.grant(c.Data); err != nil {
		return fmt.Errorf("under [oauth], %w", err)
	}
	f.IMAP.User = cmp.Or(f.IMAP.User, c.Address)
	if c.IMAP, err = f.IMAP.account(dir, c.Address, c.OAuth); err != nil {
		return fmt.Errorf("under [imap], %w", err)
	}
	if c.SMTP, err = f.SMTP.account(dir, c.Address, c.OAuth); err != nil {
		return fmt.Errorf("under [smtp], %w", err)
	}
	if c.PerMinute, c.PerDay = f.SMTP.PerMinute, f.SMTP.PerDay; c.PerMinute < 0 || c.PerDay < 0 {
		return errors.New("under [smtp], per_minute and per_day must be 0, for no cap, or more")
	}
	return nil
}

func secretKey(path string) (*mailer.SecretKey, error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return mailer.ReadSecretKey(data)
}

func bareAddress(key, text string) (string, error) {
	address, err := mail.ParseAddress(text)
	if err != nil {
		return "", fmt.Errorf("%s: %q is not a mail address", key, text)
	}
	return strings.ToLower(address.Address), nil
}

// resolvePath resolves a path against the config file's folder, so that a service
// and a shell find the same files wherever each was started.
func resolvePath(dir, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
