package help

import (
	_ "embed" // for corrections.md
	"regexp"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// corrections is a copy of docs/corrections.md, since a package can embed nothing outside its folder.
//
//go:generate cp ../../../docs/corrections.md corrections.md
//go:embed corrections.md
var corrections string

// Corrected tells a person that his game began under rules that have been corrected since.
var Corrected = notice.Notice{
	Title: "The rules have been corrected",
	Text: "This game goes on from where it stands, under the corrected rules. " +
		`Reply "help corrections" to read what has changed, or "rule" and an id for one rule.`,
}

// correction matches a heading, or an item "- **ID[, ID...]** text", which may go on in indented lines.
var correction = regexp.MustCompile(`(?m)^#+ (.+)$|^- \*\*([A-Z]-[^*]+)\*\*.*(?:\n +\S.*)*`)

// Corrections lists the corrections to the rules that a scenario is played by, with a notice for each heading.
func Corrections(s *rules.Scenario) []notice.Notice { return correctionsIn(corrections, s) }

func correctionsIn(page string, s *rules.Scenario) []notice.Notice {
	var sections []notice.Notice
	var heading string
	for _, m := range correction.FindAllStringSubmatch(page, -1) {
		if m[1] != "" {
			heading = "Corrections: " + strings.TrimSpace(m[1])
			continue
		}
		if !hasAnyRule(s, m[2]) {
			continue
		}
		if len(sections) == 0 || sections[len(sections)-1].Title != heading {
			sections = append(sections, notice.Notice{Title: heading})
		}
		item := strings.NewReplacer("**", "", "`", `"`).Replace(m[0][len("- "):])
		sections[len(sections)-1].Text += strings.Join(strings.Fields(item), " ") + "\n"
	}
	if sections == nil {
		return []notice.Notice{{Title: "Corrections", Text: "No rule of this game has been corrected."}}
	}
	return sections
}

func hasAnyRule(s *rules.Scenario, ids string) bool {
	for id := range strings.SplitSeq(ids, ",") {
		if _, err := s.Rule(id); err == nil {
			return true
		}
	}
	return false
}
