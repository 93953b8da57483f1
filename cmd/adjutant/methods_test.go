package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"
)

// maxMethods is the most methods that a type may have. One with more has more than one job.
const maxMethods = 100

func TestNoTypeHasTooManyMethods(t *testing.T) {
	types := readTypes(t, os.DirFS(projectRoot))
	if len(types.methodSet("rules/internal/turn.Game")) == 0 {
		t.Fatal("found no method of turn.Game")
	}
	for name := range types {
		if n := len(types.methodSet(name)); n > maxMethods {
			t.Errorf("%s has %d methods, counting those that it embeds; split it by what it does", name, n)
		} else if n > maxMethods/2 {
			t.Logf("%s has %d methods", name, n)
		}
	}
}

func TestEmbeddedMethodsAreCounted(t *testing.T) {
	types := readTypes(t, fstest.MapFS{
		"a/a.go": {Data: []byte(`package a; type Inner struct{}; func (*Inner) One() {}; func (Inner) two() {}`)},
		"b/b.go": {Data: []byte(`package b; import "adjutant/a"
			type middle struct{ *a.Inner }; func (middle) One() {}; func (middle) three() {}
			type outer struct{ middle }; type apart struct{ field middle }`)},
	})
	if outer, apart := types.methodSet("b.outer"), types.methodSet("b.apart"); len(outer) != 3 || len(apart) != 0 {
		t.Errorf("outer has %v, and apart has %v", outer, apart)
	}
}

// typeTable holds the project's types under "folder.Name".
type typeTable map[string]*typeInfo

type typeInfo struct{ methods, embeds []string }

func (types typeTable) at(name string) *typeInfo {
	if types[name] == nil {
		types[name] = &typeInfo{}
	}
	return types[name]
}

func (types typeTable) methodSet(name string) map[string]bool {
	set := map[string]bool{}
	if info := types[name]; info != nil {
		for _, method := range info.methods {
			set[method] = true
		}
		for _, embedded := range info.embeds {
			maps.Copy(set, types.methodSet(embedded))
		}
	}
	return set
}

func readTypes(t *testing.T, project fs.FS) typeTable {
	types := typeTable{}
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || name[0] == '.' || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err == nil {
			types.read(path.Dir(name), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return types
}

func (types typeTable) read(folder string, file *ast.File) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil {
				info := types.at(qualifiedName(folder, file, n.Recv.List[0].Type))
				info.methods = append(info.methods, n.Name.Name)
			}
		case *ast.TypeSpec:
			info := types.at(folder + "." + n.Name.Name)
			if n.Assign.IsValid() { // An alias has the methods of the type that it names.
				info.embeds = append(info.embeds, qualifiedName(folder, file, n.Type))
			} else if s, isStruct := n.Type.(*ast.StructType); isStruct {
				for _, field := range s.Fields.List {
					if field.Names == nil {
						info.embeds = append(info.embeds, qualifiedName(folder, file, field.Type))
					}
				}
			}
		}
		return true
	})
}

// qualifiedName returns the "folder.Name" of a type as a file writes it.
func qualifiedName(folder string, file *ast.File, e ast.Expr) string {
	switch e := e.(type) {
	case *ast.StarExpr:
		return qualifiedName(folder, file, e.X)
	case *ast.IndexExpr:
		return qualifiedName(folder, file, e.X)
	case *ast.Ident:
		return folder + "." + e.Name
	case *ast.SelectorExpr:
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); path.Base(imported) == e.X.(*ast.Ident).Name {
				return strings.TrimPrefix(imported, "adjutant/") + "." + e.Sel.Name
			}
		}
	}
	return ""
}
