// Mutationtest makes small changes to source files of the engine, one at a time, and prints those that no rule case
// notices. .ci/mutate runs it, and docs/contributing.md describes its use.
//
// A stock tool does not do. Gremlins compiles and links the tests again for each mutant, which takes about 8 seconds
// of processor time here, or hours for package house. It drops no conditions or statements, and its mutators are
// internal. So this builds every mutant into one test binary, behind a switch, through the go command's -overlay.
// It tries a mutant only against the cases that reach it, and stops at the first that fails.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	least := flag.Float64("least", 100, "fail unless this `percentage` of the mutants that change behaviour is killed")
	flag.Parse()
	if err := run(flag.Args(), *least); err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(1)
	}
}

// target is a file to mutate.
type target struct {
	*source
	functions []string // nil for all
}

// loadTargets reads arguments of the form FILE[:FUNCTION,...], with paths from the root of the project.
func loadTargets(args []string) ([]target, error) {
	var targets []target
	packages, lastID := map[string][]*source{}, 0
	for _, arg := range args {
		path, functions, some := strings.Cut(arg, ":")
		dir := filepath.Dir(path)
		if packages[dir] == nil {
			sources, err := loadPackage(dir)
			if err != nil {
				return nil, err
			}
			packages[dir] = sources
		}
		i := slices.IndexFunc(packages[dir], func(s *source) bool { return s.path == filepath.Clean(path) })
		if i < 0 || packages[dir][i].mutants != nil {
			return nil, fmt.Errorf("%s is no source file of its package, or is named twice", path)
		}
		t := target{source: packages[dir][i]}
		t.findMutants(lastID)
		if some {
			t.functions = strings.Split(functions, ",")
		}
		for _, name := range t.functions {
			if !slices.ContainsFunc(t.mutants, func(m *mutation) bool { return m.function == name }) {
				return nil, fmt.Errorf("%s has no mutant in a function %s; a method is written TYPE.NAME", path, name)
			}
		}
		targets, lastID = append(targets, t), lastID+len(t.mutants)
	}
	if lastID == 0 {
		return nil, errors.New("there is nothing to mutate; name some files as FILE[:FUNCTION,...]")
	}
	return targets, nil
}

// startPlayer builds the tests of package rules in a folder, with every mutant of the targets, and starts them.
func startPlayer(dir string, targets []target) (*player, error) {
	overlay, err := writeOverlay(dir, targets)
	if err != nil {
		return nil, err
	}
	p := &player{binary: filepath.Join(dir, "rules.test")}
	if _, err := goCommand("test", "-c", "-vet=off", "-tags", "mutation", "-overlay", overlay, "-o", p.binary, "./rules"); err != nil {
		return nil, err
	}
	return p, p.start()
}

func run(args []string, least float64) error {
	targets, err := loadTargets(args)
	if err != nil {
		return err
	}
	harmless := make([][]string, len(targets))
	for i, t := range targets {
		if harmless[i], err = readHarmless(harmlessFile(t.path)); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "adjutant-mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	p, err := startPlayer(dir, targets)
	if err != nil {
		return err
	}
	defer p.stop()

	h := &hunter{play: p.play, cases: p.cases}
	failing, err := h.survey()
	if err != nil {
		return err
	}
	s := &score{out: os.Stdout, hunter: h, files: map[string]*tally{}, kinds: map[string]*tally{}}
	for i, t := range targets {
		if err := s.judge(t, harmless[i]); err != nil {
			return err
		}
	}
	s.printFigures()
	return s.verdict(least, failing)
}
