package data

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"adjutant/rules/internal/core"
)

// Setting returns the last row given for a key, or nil.
func (s *Set) Setting(key string) *Row {
	s.asked[key] = true
	return s.settings[key]
}

// Need is Setting for a key that must be there. If it is not, the fault is
// noted and the row returned is empty.
func (s *Set) Need(key string) *Row {
	if row := s.Setting(key); row != nil {
		return row
	}
	s.Fault("the setting %q is missing", key+":")
	return &Row{set: s, incomplete: true}
}

// Table returns the rows under a heading, from every file that has it.
func (s *Set) Table(name string) []*Row {
	s.asked["["+name+"]"] = true
	return s.tables[name]
}

// Chart returns a table's rows by their first fields, which must be among keys.
// A later file's row replaces an earlier one's, so that a user's file can correct ours.
// For a key with no row, the fault is noted and the row is empty.
func (s *Set) Chart(name string, keys ...string) map[string]*Row {
	rows := map[string]*Row{}
	for _, row := range s.Table(name) {
		if i := row.OneOf(0, keys...); i >= 0 {
			row.Replaces(rows[keys[i]], fmt.Sprintf("the row %q of [%s]", keys[i], name))
			rows[keys[i]] = row
		}
	}
	for _, key := range keys {
		if rows[key] == nil {
			s.Fault("[%s] needs a row for %q", name, key)
			rows[key] = &Row{set: s, incomplete: true}
		}
	}
	return rows
}

// Figures reads a Chart that has one number in each row, which must lie between least and most.
func (s *Set) Figures(name string, least, most int, keys ...string) map[string]int {
	rows, figures := s.Chart(name, keys...), map[string]int{}
	for _, key := range keys {
		figures[key] = rows[key].Int(1, least, most)
		rows[key].End(2)
	}
	return figures
}

// Fault notes something wrong with the set as a whole.
func (s *Set) Fault(format string, args ...any) {
	s.note(s.root + ": " + fmt.Sprintf(format, args...))
}

// note records a fault, unless one with the same text has been recorded.
func (s *Set) note(fault string) {
	if !s.noted[fault] {
		s.noted[fault], s.faults = true, append(s.faults, errors.New(fault))
	}
}

// Err returns the faults noted so far, one to a line, or nil.
func (s *Set) Err() error { return errors.Join(s.faults...) }

// RefuseUnread notes a fault for each setting and table that nobody has asked for.
func (s *Set) RefuseUnread() {
	s.refuseMisplacedRows()
	known := slices.Sorted(maps.Keys(s.asked))
	for _, row := range s.headings {
		if name := row.Fields[0]; !s.asked[name] {
			row.Fault("%q means nothing here.%s", name, core.DidYouMean(name, known))
		}
	}
}

// Print lays a table out in columns, for a player to read. A row replaces an earlier one that has the same first field.
func (s *Set) Print(name, title string) core.Section {
	var rows []*Row
	for _, row := range s.Table(name) {
		if i := slices.IndexFunc(rows, func(r *Row) bool { return strings.EqualFold(r.Fields[0], row.Fields[0]) }); i >= 0 {
			rows[i] = row
		} else {
			rows = append(rows, row)
		}
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row.Fields, "\t"))
	}
	_ = w.Flush() // a Builder takes every write
	return core.Section{Title: title, Lines: strings.Split(strings.TrimSpace(text.String()), "\n")}
}
