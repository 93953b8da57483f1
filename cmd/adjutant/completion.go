package main

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"adjutant/scenarios"
)

//go:embed release/completions
var completions embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(sh *shell) error {
	script, err := completions.ReadFile("release/completions/adjutant." + c.Shell)
	return sh.print(strings.TrimSpace(string(script)), err)
}

// completeCommand is the hidden command that the completion scripts call with the words typed so far. It completes the
// last word. If it prints nothing, the shell offers file names.
type completeCommand struct {
	Words []string `arg:"" optional:"" passthrough:"all"`
}

func (c *completeCommand) Run(sh *shell, parsed *kong.Context) error {
	words := slices.DeleteFunc(slices.Clone(c.Words[:max(0, len(c.Words)-1)]), func(w string) bool { return w == "--" || w == "=" })
	typed := ""
	if len(c.Words) > 0 {
		typed = c.Words[len(c.Words)-1]
	}
	for _, word := range candidates(parsed.Model.Node, words, strings.HasPrefix(typed, "-")) {
		if strings.HasPrefix(word, typed) {
			if err := sh.print(word, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// candidates lists the words that may follow those in before, according to the command line's grammar.
func candidates(node *kong.Node, before []string, wantFlag bool) []string {
	for _, word := range before {
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			node = node.Children[i]
		}
	}
	var flags, commands []string
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		if len(before) > 0 && before[len(before)-1] == "--"+flag.Name && !flag.IsBool() {
			return valuesOf(flag.Value)
		}
		flags = append(flags, "--"+flag.Name)
	}
	if wantFlag {
		return flags
	}
	for _, child := range node.Children {
		if !child.Hidden {
			commands = append(commands, child.Name)
		}
	}
	for _, arg := range node.Positional {
		commands = append(commands, valuesOf(arg)...)
	}
	return commands
}

func valuesOf(v *kong.Value) []string {
	if v.Name == "scenario" {
		files, _ := fs.Glob(scenarios.FS(), "*.txt") // Glob fails only on a malformed pattern.
		for i := range files {
			files[i] = strings.TrimSuffix(files[i], ".txt")
		}
		return files
	}
	if v.Enum == "" {
		return nil
	}
	return v.EnumSlice()
}
