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
	{"adjudicator/internal/notice", nil},
	{"adjudicator/internal/ticket", nil},
	{"adjudicator/internal/deadline", nil},
	{"adjudicator/internal/archive", nil},
	{"adjudicator/internal/control", nil},
	{"adjudicator/internal/monitor", nil},
	{"adjudicator/internal/draft", []string{"rules"}},
	{"adjudicator/internal/journal", []string{"rules"}},
	{"adjudicator/internal/mapview", []string{"rules"}},
	{"adjudicator/internal/orderpad", []string{"rules"}},
	{"adjudicator/internal/report", append(adjudicators("notice"), "rules")},
	{"adjudicator/internal/help", append(adjudicators("notice"), "rules", "scenarios")},
	{"adjudicator/internal/command", append(adjudicators("deadline"), "rules")},
	{"adjudicator/internal/table", append(adjudicators("deadline", "draft", "notice"), "rules")},
	{"adjudicator/internal/play", append(adjudicators("command", "deadline", "draft", "help", "journal", "notice", "table", "ticket"), "rules", "scenarios")},
	{"adjudicator/internal/games", append(adjudicators("archive", "journal", "monitor", "notice", "play", "table"), "rules", "store")},
	{"adjudicator/internal/mailin", append(adjudicators("command", "games", "inbox", "journal", "notice", "play", "table", "ticket"), "mailer", "rules", "store")},
	{"adjudicator/internal/mailout", append(adjudicators("games", "journal", "mapview", "notice", "orderpad", "play", "report", "table"), "mailer", "rules", "store")},
	{"adjudicator/internal/lobby", append(adjudicators("command", "games", "help", "journal", "mailin", "mailout", "notice", "play", "report", "ticket"), "mailer", "rules", "scenarios", "store")},
	{"adjudicator/internal/undelivered", append(adjudicators("games", "mailin", "notice", "play", "ticket"), "mailer", "rules", "store")},
	{"adjudicator/internal/inbox", append(adjudicators("monitor"), "mailer", "store")},
	{"adjudicator/internal/outbox", append(adjudicators("monitor"), "mailer", "store")},
	{"adjudicator/internal/*", nil}, // A new package needs a row of its own.
	{"adjudicator", []string{"mailer", "store", "rules"}},
	{"mailer", nil},
	{"store", nil},
	{"scenarios", nil},
	{"rules/internal/system/*", []string{"toolkit"}},
	{"rules/internal/*", []string{"toolkit"}},
	{"rules", nil},
}

// adjudicators returns the folders of some of adjudicator's internal packages.
func adjudicators(names ...string) (folders []string) {
	for _, name := range names {
		folders = append(folders, "adjudicator/internal/"+name)
	}
	return folders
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
		{"adjudicator/internal/play", "adjutant/store"},
		{"adjudicator/internal/play", "adjutant/adjudicator/internal/report"},
		{"adjudicator/internal/games", "adjutant/mailer"},
		{"adjudicator/internal/mailin", "adjutant/adjudicator/internal/mailout"},
		{"adjudicator/internal/newcomer", "adjutant/rules"},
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

// Play must run with no mailbox and no database, so that a web page or a test can referee a game too.
func TestPlayReachesNeitherMailNorStore(t *testing.T) {
	listed, err := exec.Command("go", "list", "-deps", "adjutant/adjudicator/internal/play").Output()
	reached := strings.Fields(string(listed))
	if err != nil || !slices.Contains(reached, "adjutant/rules") {
		t.Fatalf("go list gave %d packages, and not the engine: %v", len(reached), err)
	}
	for _, pkg := range reached {
		if inFolder(pkg, "adjutant/mailer") || inFolder(pkg, "adjutant/store") {
			t.Errorf("play reaches %s", pkg)
		}
	}
}

// The root of adjudicator holds Host and the wiring. Anything more belongs in a package under internal.
func TestAdjudicatorsRootIsSmall(t *testing.T) {
	const most = 15
	files, err := fs.Glob(os.DirFS(projectRoot), "adjudicator/*.go")
	files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if err != nil || len(files) == 0 || len(files) > most {
		t.Errorf("it has %d source files, and may have %d: %v", len(files), most, err)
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
