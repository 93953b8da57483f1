package rules_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"adjutant/scenarios"
)

// casesDir holds the rule cases. Its README.md describes their format.
const casesDir = "testdata/cases"

// ruleCase is one case: what it sets up, and the sections that it then plays.
type ruleCase struct {
	file   string
	line   int
	topics []string
	setUp  map[string]string // by section name
	script []txtar.File
}

var (
	caseBreak = regexp.MustCompile(`(?m)^====+\n`)
	caseTitle = regexp.MustCompile(`^([^\s:,]+(?:, [^\s:,]+)*): \S`)
	wantWord  = regexp.MustCompile(`"[^"]*"|\S+`)
)

// readCases returns every case under casesDir.
func readCases(t *testing.T) []ruleCase {
	t.Helper()
	var all []ruleCase
	files := os.DirFS(casesDir)
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".txt" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		cases, fault := parseCases(name, string(text))
		if fault != nil {
			t.Error(fault)
		}
		all = append(all, cases...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func parseCases(file, text string) ([]ruleCase, error) {
	var cases []ruleCase
	var inherited map[string]string
	line := 1
	for _, part := range caseBreak.Split(text, -1) {
		archive := txtar.Parse([]byte(part))
		title := caseTitle.FindSubmatch(archive.Comment)
		if title == nil {
			return cases, fmt.Errorf(`%s:%d: a case begins "ID[, ID...]: sentence"`, file, line)
		}
		c := ruleCase{file: file, line: line, topics: strings.Split(string(title[1]), ", "), setUp: map[string]string{}}
		for _, section := range archive.Files {
			switch kind, _, _ := strings.Cut(section.Name, " "); kind {
			case "base", "position", "also", "scenario", "options", "file":
				c.setUp[section.Name] += string(section.Data)
			default:
				c.script = append(c.script, section)
			}
		}
		if own := c.setUp; own["position"] != "" {
			inherited = own
		} else if inherited != nil {
			c.setUp = maps.Clone(inherited)
			maps.Copy(c.setUp, own)
		}
		cases, line = append(cases, c), line+strings.Count(part, "\n")+1
	}
	return cases, nil
}

// linesOf returns a section's lines, without blank ones and comments.
func linesOf(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// base names the scenario file that the case builds on: its own choice, or the nearest base.scenario.
func (c ruleCase) base() (string, error) {
	if own := strings.TrimSpace(c.setUp["base"]); own != "" {
		return own, nil
	}
	for dir := path.Dir(c.file); dir != "."; dir = path.Dir(dir) {
		if _, err := os.Stat(path.Join(casesDir, dir, "base.scenario")); err == nil {
			return dir + "/base.scenario", nil
		}
	}
	return "", errors.New("no folder above the case has a base.scenario")
}

// files returns a file system in which case.txt is the case's scenario.
func (c ruleCase) files() (fs.FS, error) {
	base, err := c.base()
	if err != nil {
		return nil, err
	}
	shared := scenarios.With(os.DirFS(casesDir))
	baseText, err := fs.ReadFile(shared, base)
	if err != nil {
		return nil, err
	}
	pieces, err := pieceTables(c.setUp["position"]+c.setUp["also"], string(baseText))
	own := fstest.MapFS{"case.txt": {Data: []byte("use: " + base + "\n" + c.setUp["scenario"] + pieces)}}
	for section, text := range c.setUp {
		if name, isFile := strings.CutPrefix(section, "file "); isFile {
			own[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return layers{own, shared}, err
}

type layers struct{ over, under fs.FS }

func (l layers) Open(name string) (fs.File, error) {
	if f, err := l.over.Open(name); err == nil {
		return f, nil
	}
	return l.under.Open(name)
}

// pieceTables turns a position into rows of the armies and of the set-up. Of
// two lines for one piece, the later stands.
func pieceTables(position, base string) (string, error) {
	var names []string
	rows := map[string]string{}
	for _, line := range linesOf(position) {
		words := strings.Fields(line)
		name, row := words[0], "[set-up]\n"+line+"\n"
		if name == "union" || name == "confederate" {
			if len(words) < 4 {
				return "", fmt.Errorf("%q should be SIDE NAME KIND [STRENGTH] CELL", line)
			}
			name, row = words[1], pieceRows(words, base)
		}
		if rows[name] == "" {
			names = append(names, name)
		}
		rows[name] = row
	}
	var tables strings.Builder
	for _, name := range names {
		tables.WriteString(rows[name])
	}
	return tables.String(), nil
}

func pieceRows(words []string, base string) string {
	side, name, kind, rest := words[0], words[1], words[2], words[3:]
	printed := map[string]string{"strength": "-", "quality": "-", "under": "-", "id": "-"}
	var given, traits, setUp []string
	leads := slices.Contains([]string{"hq", "brigade", "division", "corps", "army"}, kind) // so a number is his area
	if !leads && strings.Trim(rest[0], "0123456789/") == "" && len(rest) > 1 {
		printed["strength"], given = rest[0], directive(base, "unit")
		if now, full, reduced := strings.Cut(rest[0], "/"); reduced {
			printed["strength"], rest = full, append(rest, now)
		}
		if !slices.ContainsFunc(rest, func(w string) bool { return strings.HasPrefix(w, "under=") }) {
			given = append(given, directive(base, "unled")...)
		}
		rest = rest[1:]
	}
	for _, word := range append(given, rest[1:]...) {
		if key, value, _ := strings.Cut(word, "="); printed[key] != "" {
			printed[key] = value
		} else if word[0] == '+' {
			traits = append(traits, word[1:])
		} else {
			setUp = append(setUp, word)
		}
	}
	rows := fmt.Sprintln("["+side+"]\n"+name, kind, printed["strength"], printed["quality"], printed["under"], printed["id"], strings.Join(traits, " "))
	if rest[0] != "-" {
		rows += fmt.Sprintln("[set-up]\n"+name, rest[0], strings.Join(setUp, " "))
	}
	return rows
}

// directive returns the words of a base file's comment "#KEY: WORDS".
func directive(base, key string) []string {
	for line := range strings.Lines(base) {
		if words, found := strings.CutPrefix(line, "#"+key+":"); found {
			return strings.Fields(words)
		}
	}
	return nil
}
