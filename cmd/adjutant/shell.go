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
	ctx      context.Context // ends at an interrupt
	out, err io.Writer
}

// loadConfig and loadHost supply the parameter of their type to a command's Run, so that only the
// commands that need the config file read it. With no file the config is nil.
func (cli *commands) loadConfig() (*config.Config, error) {
	if path := config.Find(cli.Config); path != "" {
		return config.Load(path)
	}
	return nil, nil
}

func (cli *commands) loadHost() (adjudicator.Host, error) {
	c, err := cli.loadConfig()
	return hostOf(c), err
}

// hostOf returns the installation that a config describes, or the sandbox if there is no config.
func hostOf(c *config.Config) adjudicator.Host {
	if c == nil {
		return adjudicator.Host{Address: sandboxAddress, Data: sandboxData}
	}
	return c.Host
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
