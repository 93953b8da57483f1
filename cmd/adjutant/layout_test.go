package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const projectRoot = "../.."

// importRules gives, for each folder, the folders of the project that it may
// import from. The first row that holds a package decides, and a package may
// always import from within that row's folder. Go itself keeps internal/ private
// and forbids circles.
var importRules = []struct {
	folder string
	may    []string
}{
	{"cmd/adjutant", []string{"adjudicator", "mailer", "store", "scenarios", "rules"}},
	{"adjudicator/internal/table", []string{"rules", "adjudicator/internal/deadline", "adjudicator/internal/draft", "adjudicator/internal/notice"}},
	{"adjudicator/internal/*box", []string{"mailer", "store", "adjudicator/internal/monitor"}},
	{"adjudicator/internal/*", []string{"rules", "adjudicator/internal/notice"}},
	{"adjudicator", []string{"mailer", "store", "rules", "scenarios"}},
	{"mailer", nil},
	{"store", nil},
	{"scenarios", nil},
	{"rules/internal/system/*", []string{"toolkit"}},
	{"rules/internal/*", []string{"toolkit"}},
	{"rules", nil},
}

// impure are the standard packages through which the engine could reach the
// world or chance.
var impure = []string{"os", "net", "log", "crypto/rand", "syscall", "unsafe"}

// realClock is the part of package time that is more than a calendar.
var realClock = regexp.MustCompile(`\btime\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|Local|LoadLocation)\b`)

func inFolder(pkg, folder string) bool {
	if folder == "toolkit" {
		return inFolder(pkg, "rules/internal") && !inFolder(pkg, "rules/internal/system")
	}
	return pkg == folder || strings.HasPrefix(pkg, folder+"/")
}

func mayImport(pkg, imported string) bool {
	within := func(folder string) bool { return inFolder(imported, folder) }
	imported, ours := strings.CutPrefix(imported, "adjutant/")
	if !ours {
		return imported != "C" && (!inFolder(pkg, "rules") || !slices.ContainsFunc(impure, within))
	}
	for _, rule := range importRules {
		for folder := pkg; folder != "."; folder = path.Dir(folder) {
			if match, _ := path.Match(rule.folder, folder); match {
				return within(folder) || slices.ContainsFunc(rule.may, within)
			}
		}
	}
	return false
}

func TestImportRulesForbidWhatTheyShould(t *testing.T) {
	for _, pair := range [][2]string{
		{"mailer/sandbox", "adjutant/rules"},
		{"store", "adjutant/mailer"},
		{"store", "C"},
		{"rules", "adjutant/scenarios"},
		{"rules/internal/field", "adjutant/rules/internal/system/brigade"},
		{"rules/internal/system/thunder", "adjutant/rules/internal/system/brigade"},
		{"rules/internal/turn", "os/exec"},
		{"adjudicator/internal/report", "adjutant/mailer"},
		{"adjudicator/internal/report", "adjutant/adjudicator/internal/journal"},
		{"newcomer", "adjutant/rules"},
	} {
		if mayImport(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

// Tests, and packages named as net/http/httptest is, may reach further, to get
// real scenarios and real servers.
func TestImports(t *testing.T) {
	project, checked := os.DirFS(projectRoot), 0
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		pkg := path.Dir(name)
		if err != nil || path.Ext(name) != ".go" || name[0] == '.' || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(pkg, "test") {
			return err
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		if use := realClock.Find(source); use != nil && inFolder(pkg, "rules") {
			t.Errorf("%s uses %s, and the engine has no clock", name, use)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(pkg, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTopLevel(t *testing.T) {
	// Only what is committed counts: a working copy also holds binaries and games.
	tracked, err := exec.Command("git", "-C", projectRoot, "ls-files").Output()
	if err != nil || len(tracked) == 0 {
		t.Skip("this is not a Git working copy")
	}
	allowed := []string{"cmd", "adjudicator", "mailer", "store", "scenarios", "rules", "docs", "go.mod", "go.sum", "README.md"}
	for name := range strings.Lines(string(tracked)) {
		if top, _, _ := strings.Cut(strings.TrimSpace(name), "/"); top[0] != '.' && !slices.Contains(allowed, top) {
			t.Errorf("%s does not belong at the top level", top)
		}
	}
}
