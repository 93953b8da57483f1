package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const switchPackage = "adjutant/rules/internal/mutationtest/mutant"

// source is a Go file with its types, and the mutants that can be made of it.
type source struct {
	path    string
	text    string
	fset    *token.FileSet
	file    *ast.File
	info    *types.Info
	mutants []*mutation
}

// goCommand runs the go command, and returns what it prints.
func goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// loadPackage returns the source files of the package in a folder.
func loadPackage(dir string) ([]*source, error) {
	listed, err := goCommand("list", "-deps", "-export", "-f", `{{.ImportPath}};{{.Export}};{{join .GoFiles " "}}`, "./"+dir)
	if err != nil {
		return nil, err
	}
	var row []string // the package itself is listed last
	exports := map[string]string{}
	for line := range strings.SplitSeq(listed, "\n") {
		row = strings.Split(line, ";")
		exports[row[0]] = row[1]
	}
	fset, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	var sources []*source
	var files []*ast.File
	for name := range strings.FieldsSeq(row[2]) {
		s := &source{path: filepath.Join(dir, name), fset: fset, info: info}
		text, err := os.ReadFile(s.path)
		if err != nil {
			return nil, err
		}
		s.text = string(text)
		if s.file, err = parser.ParseFile(fset, s.path, text, 0); err != nil {
			return nil, err
		}
		sources, files = append(sources, s), append(files, s.file)
	}
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	_, err = config.Check(row[0], fset, files, info)
	return sources, err
}

func (s *source) offset(p token.Pos) int { return s.fset.Position(p).Offset }

// code returns the text of a node.
func (s *source) code(n ast.Node) string { return s.text[s.offset(n.Pos()):s.offset(n.End())] }

// edit replaces the text between two places.
type edit struct {
	from, to token.Pos
	text     string
}

// rewritten returns the file with all its mutants built in.
func (s *source) rewritten() string {
	// Mutants are listed from the outside in, so at one place they open in that order and close in the other.
	edits := []edit{{s.file.Name.End(), s.file.Name.End(), `; import mutant "` + switchPackage + `"`}}
	for _, m := range slices.Backward(s.mutants) {
		edits = append(edits, edit{m.node.End(), m.node.End(), m.after})
	}
	for _, m := range s.mutants {
		edits = append(edits, edit{m.node.Pos(), m.node.Pos(), m.before})
	}
	for _, m := range s.mutants {
		edits = append(edits, m.within...)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(s.text[done:s.offset(e.from)] + e.text)
		done = s.offset(e.to)
	}
	return out.String() + s.text[done:] + "\nvar _ = mutant.On // for a file that has no mutants\n"
}
