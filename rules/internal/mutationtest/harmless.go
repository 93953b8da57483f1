package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// harmlessFile names the list of a source file's mutants that change no behaviour.
func harmlessFile(sourcePath string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(sourcePath), "rules/internal/"), ".go")
	return "rules/testdata/harmless/" + name + ".txt"
}

// readHarmless returns the keys in a list, which need not exist.
func readHarmless(path string) ([]string, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	keys, err := parseHarmless(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return keys, nil
}

// parseHarmless reads paragraphs, each of which is one or more keys and then their reason, indented.
func parseHarmless(text string) ([]string, error) {
	var keys []string
	explained := 0
	for line := range strings.Lines(text + "\n\n") {
		switch key := strings.TrimSpace(line); {
		case key == "" && explained < len(keys):
			return nil, fmt.Errorf("%q needs an indented line under it that gives the reason", keys[len(keys)-1])
		case key == "" || line[0] == ' ' || line[0] == '\t':
			explained = len(keys)
		default:
			keys = append(keys, key)
		}
	}
	return keys, nil
}
