package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/config"
)

// With no config file, commands work on the sandbox.
const (
	sandboxAddress = "referee@example.test"
	sandboxData    = "adjutant-sandbox"
)

// A shell is the environment that every command runs in.
type shell struct {
	ctx      context.Context // ends at an interrupt
	out, err io.Writer
}

// providers returns the functions that supply a Run method's config and host, so that only the
// commands that need the config file read it. With no file the config is nil, and the host is the sandbox.
func providers(cli *commands) (load func() (*config.Config, error), host func() (adjudicator.Host, error)) {
	load = sync.OnceValues(func() (*config.Config, error) {
		if path := config.Find(cli.Config); path != "" {
			return config.Load(path)
		}
		return nil, nil
	})
	return load, func() (adjudicator.Host, error) {
		c, err := load()
		if c == nil || err != nil {
			return adjudicator.Host{Address: sandboxAddress, Data: sandboxData}, err
		}
		return c.Host, nil
	}
}

// print prints a command's result, unless err is set. It returns err, or the error from printing.
func (sh *shell) print(text string, err error) error {
	if err == nil {
		_, err = fmt.Fprintln(sh.out, text)
	}
	return err
}

func (sh *shell) printJSON(value any) error {
	encoder := json.NewEncoder(sh.out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
