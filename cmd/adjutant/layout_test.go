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

// importRules has a row for every package, which lists by name the packages of the
// project that it imports. A new package or a new import needs a change here, so
// that it is a decision and no accident. Go itself keeps internal/ private, which
// tells apart the two packages named terrain, and forbids circles.
var importRules = map[string]string{
	"cmd/adjutant":                   "adjudicator config demo doctor rules sandbox scenarios simulate webmail",
	"cmd/adjutant/internal/config":   "adjudicator mailaddr mailer oauth",
	"cmd/adjutant/internal/demo":     "adjudicator player sandbox",
	"cmd/adjutant/internal/doctor":   "config mailaddr mailer",
	"cmd/adjutant/internal/oauth":    "",
	"cmd/adjutant/internal/player":   "mailer",
	"cmd/adjutant/internal/simulate": "rules",
	"cmd/adjutant/internal/webmail":  "adjudicator mailer player rules",

	"adjudicator":                                   "backups command control games help inbox journal lease lobby lost mailer mailin mailout mapview monitor notice outbox play report rules scenarios store table ticket undelivered web",
	"adjudicator/internal/afteraction":              "journal mapview report rules ticket",
	"adjudicator/internal/archive":                  "",
	"adjudicator/internal/backups":                  "",
	"adjudicator/internal/command":                  "deadline mailaddr rules",
	"adjudicator/internal/control":                  "",
	"adjudicator/internal/deadline":                 "",
	"adjudicator/internal/draft":                    "rules",
	"adjudicator/internal/games":                    "archive journal mailaddr monitor notice play rules store table",
	"adjudicator/internal/help":                     "notice rules scenarios",
	"adjudicator/internal/inbox":                    "mailer monitor store",
	"adjudicator/internal/journal":                  "rules",
	"adjudicator/internal/lease":                    "games journal mailer store",
	"adjudicator/internal/lobby":                    "command games help journal mailaddr mailer mailin mailout notice play report rules scenarios store ticket",
	"adjudicator/internal/lost":                     "games mailaddr mailout notice play report store table",
	"adjudicator/internal/mailin":                   "command games inbox journal mailaddr mailer notice play rules store table ticket",
	"adjudicator/internal/mailout":                  "afteraction games journal mailer mapview notice orderpad play report rules store table",
	"adjudicator/internal/mapview":                  "ink rules terrain",
	"adjudicator/internal/mapview/internal/ink":     "",
	"adjudicator/internal/mapview/internal/terrain": "ink rules",
	"adjudicator/internal/monitor":                  "",
	"adjudicator/internal/notice":                   "",
	"adjudicator/internal/orderpad":                 "rules",
	"adjudicator/internal/outbox":                   "mailer monitor store",
	"adjudicator/internal/play":                     "command deadline draft help journal mailaddr notice rules scenarios table ticket",
	"adjudicator/internal/report":                   "notice rules",
	"adjudicator/internal/table":                    "deadline draft mailaddr notice rules",
	"adjudicator/internal/ticket":                   "",
	"adjudicator/internal/undelivered":              "games mailaddr mailin notice play rules store ticket",
	"adjudicator/internal/web":                      "games journal mailer mailout orderpad play report rules table ticket",

	"mailer":                    "mailaddr plaintext quote",
	"mailer/internal/plaintext": "",
	"mailer/internal/quote":     "",
	"mailer/mailaddr":           "",
	"mailer/sandbox":            "mailer",
	"store":                     "mailaddr",
	"scenarios":                 "",

	"rules":                                  "army brigade core data edit field prose regimental setup staff states tactics thunder turn view",
	"rules/internal/army":                    "core data field",
	"rules/internal/core":                    "",
	"rules/internal/data":                    "core",
	"rules/internal/edit":                    "army core tactics turn",
	"rules/internal/field":                   "core data",
	"rules/internal/house":                   "army core data field order setup tactics turn",
	"rules/internal/mutationtest/mutant":     "",
	"rules/internal/order":                   "army core field setup",
	"rules/internal/plan":                    "army core field order staff tactics turn",
	"rules/internal/prose":                   "army core field order turn",
	"rules/internal/setup":                   "army core data field",
	"rules/internal/staff":                   "army core data field order setup tactics turn",
	"rules/internal/system/brigade":          "army core data field house order setup staff tactics terrain turn",
	"rules/internal/system/regimental":       "army core data field house order setup staff tactics terrain turn",
	"rules/internal/system/states":           "army core data field house order setup staff tactics turn",
	"rules/internal/system/thunder":          "army charts core data field house order scenario setup staff tactics turn",
	"rules/internal/system/thunder/charts":   "army core data field",
	"rules/internal/system/thunder/scenario": "army charts core data field setup tactics turn",
	"rules/internal/tactics":                 "army core field order setup terrain turn",
	"rules/internal/terrain":                 "army data field",
	"rules/internal/turn":                    "army core field order setup",
	"rules/internal/view":                    "army core field order plan staff tactics turn",
}

// impure are the standard packages through which the engine could reach the
// world or chance.
var impure = []string{"os", "net", "log", "crypto/rand", "syscall", "unsafe"}

// realClock is the part of package time that is more than a calendar.
var realClock = regexp.MustCompile(`\btime\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|Local|LoadLocation)\b`)

func inFolder(pkg, folder string) bool {
	return pkg == folder || strings.HasPrefix(pkg, folder+"/")
}

func mayImport(pkg, imported string) bool {
	within := func(folder string) bool { return inFolder(imported, folder) }
	imported, ours := strings.CutPrefix(imported, "adjutant/")
	if !ours {
		return imported != "C" && (!inFolder(pkg, "rules") || !slices.ContainsFunc(impure, within))
	}
	return slices.Contains(strings.Fields(importRules[pkg]), path.Base(imported))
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
		{"rules/internal/turn", "adjutant/rules/internal/tactics"},
		{"rules/internal/system/thunder/charts", "adjutant/rules/internal/turn"},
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
	project, packages, imports := os.DirFS(projectRoot), map[string]bool{}, map[string][]string{}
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
		if _, listed := importRules[pkg]; !listed {
			t.Errorf("%s has no row in importRules", pkg)
		}
		packages[pkg] = true
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if !mayImport(pkg, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
			if inFolder(imported, "adjutant") {
				imports[pkg] = append(imports[pkg], path.Base(imported))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for pkg, row := range importRules {
		if !packages[pkg] {
			t.Errorf("importRules has a row for %s, which is no package", pkg)
		}
		for name := range strings.FieldsSeq(row) {
			if !slices.Contains(imports[pkg], name) {
				t.Errorf("%s does not import %s: take it out of its row", pkg, name)
			}
		}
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
		const comparesAddresses = "adjutant/mailer/mailaddr" // whatever it imports is judged here too
		if inFolder(pkg, "adjutant/mailer") && pkg != comparesAddresses || inFolder(pkg, "adjutant/store") {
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
