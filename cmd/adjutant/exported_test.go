package main

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var rewriteExported = flag.Bool("rewrite-exported", false, "write testdata/exported.txt anew")

// TestExported checks the list of names that other programs may rely on. A new line is a permanent promise, and
// changing or removing a line breaks one.
func TestExported(t *testing.T) {
	got := exported(t)
	const list = "testdata/exported.txt"
	if *rewriteExported {
		if err := os.WriteFile(list, []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("promised, but gone: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("exported, but not in %s (add it with -rewrite-exported): %s", list, line)
		}
	}
}

// exported lists the public packages' names, with the fields and methods of
// the internal types that they make public through an alias.
func exported(t *testing.T) []string {
	var public, internal []declared
	err := filepath.WalkDir(projectRoot, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "node_modules") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		switch {
		case err != nil || file.Name.Name == "main":
		case strings.Contains(filepath.ToSlash(name), "/internal/"):
			internal = append(internal, declarations(file)...)
		default:
			public = append(public, declarations(file)...)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, d := range public {
		lines = append(lines, d.name+" "+d.shape)
		for _, member := range internal {
			if target, alias := strings.CutPrefix(d.shape, "= "); alias && strings.HasPrefix(member.name+".", target+".") {
				lines = append(lines, d.name+strings.TrimPrefix(member.name, target)+" "+member.shape)
				wantAliases(t, member, public, internal)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

var typeName = regexp.MustCompile(`\b[A-Z]\w*`)

// wantAliases requires an alias for each internal type that a member refers to. Otherwise that type's fields would be
// public without being listed.
func wantAliases(t *testing.T, member declared, public, internal []declared) {
	pkg, _, _ := strings.Cut(member.name, ".")
	for _, name := range typeName.FindAllString(member.shape, -1) {
		if name = pkg + "." + name; slices.ContainsFunc(internal, func(d declared) bool { return d.name == name }) &&
			!slices.ContainsFunc(public, func(d declared) bool { return d.shape == "= "+name }) {
			t.Errorf("%s makes %s public, which has no alias", member.name, name)
		}
	}
}

// declared is an exported name, such as rules.Game.Check, and its type.
type declared struct{ name, shape string }

func declarations(file *ast.File) []declared {
	var all []declared
	add := func(shape string, path ...string) {
		if !slices.ContainsFunc(path, func(name string) bool { return !ast.IsExported(name) }) {
			all = append(all, declared{file.Name.Name + "." + strings.Join(path, "."), shape})
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			path := []string{n.Name.Name}
			if n.Recv != nil {
				path = []string{strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*"), n.Name.Name}
			}
			add(types.ExprString(n.Type), path...)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				add("value", name.Name)
			}
		case *ast.TypeSpec:
			declareType(n, add)
		default:
			return true
		}
		return false
	})
	return all
}

func declareType(spec *ast.TypeSpec, add func(shape string, path ...string)) {
	fields, isStruct := spec.Type.(*ast.StructType)
	switch {
	case spec.Assign.IsValid():
		add("= "+types.ExprString(spec.Type), spec.Name.Name)
	case !isStruct:
		add(types.ExprString(spec.Type), spec.Name.Name)
	default:
		add("struct", spec.Name.Name)
		for _, f := range fields.Fields.List {
			shape := types.ExprString(f.Type)
			if f.Tag != nil {
				shape += " " + f.Tag.Value
			}
			if f.Names == nil {
				add(shape, spec.Name.Name, strings.TrimPrefix(types.ExprString(f.Type), "*"))
			}
			for _, name := range f.Names {
				add(shape, spec.Name.Name, name.Name)
			}
		}
	}
}
