package mailer

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"
)

// An Account says how to reach and log in to one IMAP or SMTP server.
type Account struct {
	Server   string // host:port
	Security string // "tls", "starttls", or "none" (loopback only)
	CAFile   string // a PEM file of authorities to trust in place of the system's; optional
	User     string // empty for an SMTP server that asks for no login
	// Password is called at each login, so that a changed password is picked up.
	Password func(context.Context) (string, error)
	// Token, if set, is called instead, for an OAuth2 access token.
	Token func(context.Context) (string, error)
	// Timeout is how long to wait for an answer from a silent server. Zero means two minutes.
	Timeout time.Duration
}

// Validate reports what is wrong with the settings. It does not connect to the server.
func (a Account) Validate() error {
	host, port, err := net.SplitHostPort(a.Server)
	if err != nil || host == "" || port == "" {
		return fmt.Errorf("server %q must be a host and a port, such as mail.example.org:993", a.Server)
	}
	switch a.Security {
	case "tls", "starttls":
		return nil
	case "none":
		if ip, _ := netip.ParseAddr(host); ip.IsLoopback() || strings.EqualFold(host, "localhost") {
			return nil
		}
		return fmt.Errorf(`security "none" would send the password to %s in clear; use "tls" or "starttls"`, host)
	}
	return fmt.Errorf(`security %q must be "tls", "starttls" or "none"`, a.Security)
}

func (a Account) tlsConfig() (*tls.Config, error) {
	host, _, _ := net.SplitHostPort(a.Server)
	config := &tls.Config{ServerName: host, MinVersion: tls.VersionTLS12}
	if a.CAFile == "" {
		return config, nil
	}
	pem, err := os.ReadFile(a.CAFile)
	if err != nil {
		return nil, fmt.Errorf("reading ca_file: %w", err)
	}
	config.RootCAs = x509.NewCertPool()
	if !config.RootCAs.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("ca_file %s holds no PEM certificate", a.CAFile)
	}
	return config, nil
}

// dial connects to the server. It returns the watched connection, the connection to speak the protocol on (wrapped in
// TLS if Security is "tls"), and the TLS config, with which the caller does STARTTLS if that is needed.
func (a Account) dial(ctx context.Context) (*watchedConn, net.Conn, *tls.Config, error) {
	if err := a.Validate(); err != nil {
		return nil, nil, nil, err
	}
	config, err := a.tlsConfig()
	if err != nil {
		return nil, nil, nil, err
	}
	timeout := cmp.Or(a.Timeout, 2*time.Minute)
	conn, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, "tcp", a.Server)
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() && ctx.Err() == nil {
		err = fmt.Errorf("%w for %s: %w", errSilent, timeout, err)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	l := &watchedConn{Conn: conn, timeout: timeout}
	if a.Security != "tls" {
		return l, l, config, nil
	}
	secure := tls.Client(l, config)
	if err := l.guard(ctx, secure.Handshake); err != nil {
		l.Close()
		return nil, nil, nil, err
	}
	return l, secure, config, nil
}

// explain adds the server's name to an error, with a hint on how to fix it if one is known.
func (a Account) explain(protocol string, err error) error {
	var hint string
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		hint = "; check the server's name, or name its authority in ca_file"
	} else if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		hint = `; this port does not begin with TLS, so try security = "starttls"`
	} else if _, ok := errors.AsType[*net.DNSError](err); ok {
		hint = "; check the server's name"
	} else if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		hint = "; check the server's port, and that no firewall is in the way"
	} else if errors.Is(err, errSilent) && a.Security != "tls" {
		hint = `; if this port begins with TLS, as 993 and 465 do, try security = "tls"`
	} else if strings.Contains(strings.ToLower(err.Error()), "authenticated but not connected") { // Microsoft's words
		hint = "; switch IMAP on for this mailbox, check that user names it and that the scopes allow IMAP, " +
			"or close other mail programs and try again later"
	}
	return fmt.Errorf("%s server %s: %w%s", protocol, a.Server, err, hint)
}
