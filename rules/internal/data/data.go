// Package data reads the plain tables in which maps, armies, charts and scenarios are written, and remembers the line
// that each row came from. A "fault" is an error in a file. Faults are collected, so that all can be reported at once.
//
// A file holds "key: value" settings and then tables, each under a [heading]. A row is fields separated by spaces, with
// double quotes around a field that contains a space. An indented line continues the row above, and # begins a comment.
// The rows of [briefing] and [credits] are prose, and are read as they stand. The setting "use: FILE" reads another
// file in that place: its settings and rows come before those that follow.
package data

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// The limits are far above what any real scenario needs.
const (
	maxFileSize = 4 << 20
	maxFiles    = 32
)

// Set is a file together with all the files that it uses.
type Set struct {
	Files map[string][]byte // as they were read, by name

	root     string
	settings map[string]*Row
	tables   map[string][]*Row
	headings []*Row // of settings and tables, in order
	asked    map[string]bool
	lines    int // read so far, of all the files
	faults   []error
	noted    map[string]bool // the text of each fault
}

// Read loads a file and those it uses. Faults in them are kept for Err.
func Read(files fs.FS, name string) (*Set, error) {
	s := &Set{
		Files: map[string][]byte{}, root: name,
		settings: map[string]*Row{}, tables: map[string][]*Row{}, asked: map[string]bool{}, noted: map[string]bool{},
	}
	return s, s.read(files, name)
}

func (s *Set) read(files fs.FS, name string) error {
	if _, again := s.Files[name]; again {
		return fmt.Errorf("%s is used twice", name)
	}
	if len(s.Files) == maxFiles {
		return fmt.Errorf("a scenario may use at most %d files", maxFiles)
	}
	raw, err := readFile(files, name)
	if err != nil {
		return err
	}
	s.Files[name] = raw
	var table string
	var last *Row
	for i, line := range strings.Split(decode(raw), "\n") {
		s.lines++
		row := &Row{set: s, file: name, line: i + 1, order: s.lines}
		prose := isProse(table, line)
		if prose {
			row.Fields = row.words(line)
		} else {
			row.Fields = row.split(line)
		}
		switch {
		case len(row.Fields) == 0:
		case !prose && strings.HasPrefix(strings.TrimSpace(line), "["):
			table, last = strings.ToLower(strings.Trim(row.Text(0), "[] ")), nil
			s.heading(row, "["+table+"]")
		case last != nil && (line[0] == ' ' || line[0] == '\t'):
			if table == "" && settingKey.MatchString(line) {
				row.Fault("%q is indented, and would continue the setting above: begin it at the margin", row.Text(0))
			}
			last.extend(row)
		case table == "":
			last = s.setting(files, row)
		case !prose && settingKey.MatchString(line):
			row.lateSetting()
			last = row
		default:
			s.tables[table], last = append(s.tables[table], row), row
		}
	}
	return nil
}

// settingKey matches the beginning of a setting.
var settingKey = regexp.MustCompile(`^\s*([A-Za-z][A-Za-z-]*)\s*:`)

func (r *Row) lateSetting() {
	r.Fault("%q is a setting, and settings come before tables: move it above the file's first [heading]", r.Text(0))
}

func (s *Set) heading(at *Row, name string) {
	s.headings = append(s.headings, &Row{set: s, file: at.file, line: at.line, Fields: []string{name}})
}

func (s *Set) setting(files fs.FS, row *Row) *Row {
	key, value, found := strings.Cut(row.Fields[0], ":")
	row.Fields = row.Fields[1:]
	if !found && len(row.Fields) > 0 {
		value, found = strings.CutPrefix(row.Fields[0], ":")
		row.Fields = row.Fields[1:]
	}
	if !found {
		row.Fault(`expected "key: value" or a [heading], but found %q`, key)
		return nil
	}
	if value != "" {
		row.Fields = append([]string{value}, row.Fields...)
	}
	if key = strings.ToLower(key); key != "use" {
		s.heading(row, key)
		row.Replaces(s.settings[key], fmt.Sprintf("the setting %q", key+":"))
		s.settings[key] = row
		return row
	}
	if err := s.read(files, path.Clean(strings.ReplaceAll(row.Text(0), `\`, "/"))); err != nil {
		row.Fault("%v", err)
	}
	return nil
}

func readFile(files fs.FS, name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%s must lie in the scenario's own folder, or below it", name)
	}
	f, err := files.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%q is a folder: name a file in it", name)
	}
	raw, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(raw) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MB", name, maxFileSize>>20)
	}
	return raw, err
}

// decode converts a file to UTF-8, and undoes what editors do to line ends, quotes, dashes and spaces.
func decode(raw []byte) string {
	if bytes.HasPrefix(raw, []byte{0xff, 0xfe}) || bytes.HasPrefix(raw, []byte{0xfe, 0xff}) {
		raw, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(raw)
	} else if !utf8.Valid(raw) {
		raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw)
	}
	return strings.NewReplacer(
		"\ufeff", "", "\u200b", "", "\x1a", "", "\r\n", "\n", "\r", "\n", "\u00a0", " ",
		"\u201c", `"`, "\u201d", `"`, "\u2018", "'", "\u2019", "'", "\u2212", "-", "\u2013", "-",
	).Replace(string(raw))
}
