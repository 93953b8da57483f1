package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// tally counts mutants by their fate.
type tally struct{ killed, survived, harmless int }

// percent is the share killed of the mutants that change behaviour.
func (t tally) percent() float64 {
	if t.survived == 0 {
		return 100
	}
	return 100 * float64(t.killed) / float64(t.killed+t.survived)
}

// score judges the mutants of some files, and prints each survivor and each stale entry of a list.
type score struct {
	out    io.Writer
	hunter *hunter

	files, kinds map[string]*tally
	all          tally
	stale        int
}

// judge tries a file's mutants. Those whose keys are listed as harmless must survive.
func (s *score) judge(t target, harmless []string) error {
	for _, m := range t.mutants {
		listed := slices.Contains(harmless, m.key)
		harmless = slices.DeleteFunc(harmless, func(key string) bool { return key == m.key })
		if t.functions != nil && !slices.Contains(t.functions, m.function) {
			continue
		}
		killed, err := s.hunter.kills(m.id)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", t.path, m.key, err)
		}
		switch line := t.fset.Position(m.node.Pos()).Line; {
		case killed && listed:
			s.reportStale(t, "a case kills", m.key)
		case !killed && !listed && s.hunter.reached[m.id] == nil:
			fmt.Fprintf(s.out, "%s:%d: unreached: %s\n", t.path, line, m.key)
		case !killed && !listed:
			fmt.Fprintf(s.out, "%s:%d: survived: %s\n", t.path, line, m.key)
		}
		for _, count := range []*tally{&s.all, row(s.files, t.path), row(s.kinds, m.kind)} {
			count.add(killed, listed)
		}
	}
	for _, key := range harmless {
		s.reportStale(t, "there is no mutant", key)
	}
	return nil
}

func (t *tally) add(killed, listed bool) {
	switch {
	case killed:
		t.killed++
	case listed:
		t.harmless++
	default:
		t.survived++
	}
}

func row(table map[string]*tally, name string) *tally {
	if table[name] == nil {
		table[name] = &tally{}
	}
	return table[name]
}

func (s *score) reportStale(t target, why, key string) {
	s.stale++
	fmt.Fprintf(s.out, "%s: stale: %s %s\n", harmlessFile(t.path), why, key)
}

// printFigures prints the counts for each file, for each kind of change, and in all.
func (s *score) printFigures() {
	fmt.Fprintln(s.out, "\nkilled  survived  harmless  % killed")
	for _, table := range []map[string]*tally{s.files, s.kinds, {"in all": &s.all}} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			t := table[name]
			fmt.Fprintf(s.out, "%6d  %8d  %8d  %8.1f  %s\n", t.killed, t.survived, t.harmless, t.percent(), name)
		}
		fmt.Fprintln(s.out)
	}
}

// verdict returns what is wrong with a run.
func (s *score) verdict(least float64, failing []string) error {
	var faults []error
	if failing != nil {
		faults = append(faults, fmt.Errorf("these cases fail with no mutant, and were left out: %s", strings.Join(failing, " ")))
	}
	if s.stale > 0 {
		faults = append(faults, fmt.Errorf("stale entries among the harmless mutants: %d", s.stale))
	}
	if s.all.percent() < least {
		faults = append(faults, fmt.Errorf("%.1f%% were killed, and the target is %g%%", s.all.percent(), least))
	}
	return errors.Join(faults...)
}
