package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"adjutant/cmd/adjutant/internal/oauth"
	"adjutant/mailer"
)

// commandTimeout stops a password command that is waiting for input which will never come.
const commandTimeout = time.Minute

// server is an [imap] or [smtp] table.
type server struct {
	Server          string `toml:"server"`
	Security        string `toml:"security"`
	User            string `toml:"user"`
	Password        string `toml:"password"`
	PasswordEnv     string `toml:"password_env"`
	PasswordCommand string `toml:"password_command"`
	CAFile          string `toml:"ca_file"`
}

// smtpTable is the [smtp] table.
type smtpTable struct {
	server
	PerMinute int `toml:"per_minute"`
	PerDay    int `toml:"per_day"`
}

func (s server) account(dir, address string, grant *oauth.Grant) (mailer.Account, error) {
	a := mailer.Account{Server: s.Server, Security: cmp.Or(strings.ToLower(s.Security), "tls"), CAFile: resolvePath(dir, s.CAFile)}
	if s.Server == "" {
		return a, errors.New("server is missing; give a host and a port")
	}
	if err := a.Validate(); err != nil {
		return a, err
	}
	sources := 0
	for _, source := range []string{s.Password, s.PasswordEnv, s.PasswordCommand} {
		if source != "" {
			sources++
		}
	}
	if sources == 0 && grant != nil {
		a.User, a.Token = cmp.Or(s.User, address), grant.Token
		return a, nil
	}
	if sources == 0 && s.User == "" {
		return a, nil // a relay that asks for no login
	}
	if sources != 1 {
		return a, errors.New("give exactly one of password, password_env and password_command, or an [oauth] table")
	}
	a.User = cmp.Or(s.User, address)
	a.Password = func(ctx context.Context) (string, error) { return s.password(ctx, dir) }
	return a, nil
}

func (s server) password(ctx context.Context, dir string) (string, error) {
	switch {
	case s.PasswordEnv != "":
		if password := os.Getenv(s.PasswordEnv); password != "" {
			return password, nil
		}
		return "", fmt.Errorf("password_env names %s, which is not set", s.PasswordEnv)
	case s.PasswordCommand != "":
		return runPasswordCommand(ctx, dir, s.PasswordCommand)
	}
	return s.Password, nil
}

// runPasswordCommand runs a shell command, and returns the first line of its output. Its error quotes neither the
// command nor the output, because errors are logged.
func runPasswordCommand(ctx context.Context, dir, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	shell, flag := "sh", "-c"
	if runtime.GOOS == "windows" {
		shell, flag = "cmd", "/C"
	}
	cmd := exec.CommandContext(ctx, shell, flag, command)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return "", fmt.Errorf("password_command failed (%w); run it by hand to see why", err)
	}
	line, _, _ := strings.Cut(string(out), "\n")
	if line = strings.TrimSuffix(line, "\r"); line == "" {
		return "", errors.New("password_command printed no password on its first line")
	}
	return line, nil
}
