package rules_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	statedRule = regexp.MustCompile(`(?m)^- \*\*([A-Z]-\S+)\*\* `)
	citedRule  = regexp.MustCompile(`\b[A-Z]-(?:[0-9]+|[IVX]+\.[0-9A-Z]+)(?:\.[0-9A-Za-z]+)*[a-z]*\b`)
)

// eachSource visits the files of the engine whose names match a pattern.
func eachSource(t *testing.T, pattern string, visit func(name string, text []byte)) {
	t.Helper()
	err := filepath.WalkDir(".", func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if match, _ := filepath.Match(pattern, d.Name()); !match || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		text, err := os.ReadFile(name)
		visit(name, text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// statedRules returns the RULES.md that states each id.
func statedRules(t *testing.T) map[string]string {
	t.Helper()
	stated := map[string]string{}
	eachSource(t, "RULES.md", func(name string, text []byte) {
		for _, m := range statedRule.FindAllSubmatch(text, -1) {
			stated[string(m[1])] = name
		}
	})
	if len(stated) == 0 {
		t.Fatal("no RULES.md states any rule")
	}
	return stated
}

func TestEveryRuleHasACase(t *testing.T) {
	t.Parallel()
	stated := statedRules(t)
	untested := maps.Clone(stated)
	for _, c := range readCases(t) {
		for _, id := range c.topics {
			if delete(untested, id); stated[id] == "" && id != strings.ToLower(id) {
				t.Errorf("%s/%s:%d: %s is in no RULES.md", casesDir, c.file, c.line, id)
			}
		}
	}
	byBook := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(untested)) {
		byBook[untested[id]] = append(byBook[untested[id]], id)
	}
	for book, ids := range byBook {
		t.Errorf("%s has no case for %s", book, strings.Join(ids, " "))
	}
}

func TestEveryRuleCitedIsStated(t *testing.T) {
	t.Parallel()
	stated, cited := statedRules(t), 0
	eachSource(t, "*.go", func(name string, text []byte) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile(name, -1, len(text))
		s.Init(file, text, nil, 0)
		for at, kind, literal := s.Scan(); kind != token.EOF; at, kind, literal = s.Scan() {
			for _, id := range citedRule.FindAllString(literal, -1) {
				if cited++; kind == token.STRING && stated[id] == "" {
					t.Errorf("%s: %s is in no RULES.md", file.Position(at), id)
				}
			}
		}
	})
	if cited == 0 {
		t.Error("the source cites no rule")
	}
}
