package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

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
	ctx        context.Context // ends at an interrupt
	out, err   io.Writer
	configFlag string
}

// host returns the installation that the config file describes. With no file
// it returns the sandbox, and a nil config.
func (sh *shell) host() (adjudicator.Host, *config.Config, error) {
	path := config.Find(sh.configFlag)
	if path == "" {
		return adjudicator.Host{Address: sandboxAddress, Data: sandboxData}, nil, nil
	}
	c, err := config.Load(path)
	if err != nil {
		return adjudicator.Host{}, nil, err
	}
	return c.Host, c, nil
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
