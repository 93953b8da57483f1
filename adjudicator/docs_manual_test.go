package adjudicator

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var (
	heading = regexp.MustCompile(`(?m)^##+ `)
	// step is a fenced example, or a comment that sets its scene.
	step = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$|^<!-- (.*?) -->$")
)

// Each section of these pages is played by mail in a game of its own. The
// examples for the shell are run by cmd/adjutant's tests.
func TestManual(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"referee.md", "club.md"} {
		text, err := os.ReadFile("../docs/" + page)
		if err != nil || !step.Match(text) || strings.Contains(string(text), "\n    ") {
			t.Fatalf("%s has no examples, or one that is not fenced: %v", page, err)
		}
		for _, section := range heading.Split(strings.ReplaceAll(string(text), "example.org", "example.test"), -1) {
			if title, _, _ := strings.Cut(section, "\n"); step.MatchString(section) {
				t.Run(title, func(t *testing.T) { playSection(t, section) })
			}
		}
	}
}

func playSection(t *testing.T, section string) {
	people := map[string]string{"referee": umpire, "host": umpire, "host-reply": umpire, "union": union, "confederate": rebel}
	c := newClub(t, within3d, func(s *Settings) {
		if strings.Contains(section, "<!-- the referee plays the Union -->") {
			s.Referee, people["referee"] = union, union
		}
	})
	var writer string
	var files [][]byte
	steps := step.FindAllStringSubmatch(section, -1)
	for i, s := range steps {
		switch tag, text, scene := s[1], s[2], s[3]; {
		case scene == "a week passes":
			c.pass(7 * day)
		case scene == "with a key attached":
			files = [][]byte{newSigner(t).public()}
		case scene == "the referee plays the Union" || tag == "sh":
		case tag == "answer" || tag == "refusal":
			c.says(writer, strings.Join(strings.Fields(text), " "))
		case people[tag] == "":
			t.Fatalf("nothing runs this example:\n%s", s[0])
		default:
			var got delivery
			if writer = people[tag]; tag == "host" {
				got = c.post(fresh(writer, "A new game", text))
			} else {
				got, files = c.replyWith(writer, text, files...), nil
			}
			refusal := i+1 < len(steps) && steps[i+1][1] == "refusal"
			if got[writer] == nil || (got[writer].kind == "refusal") != refusal {
				t.Fatalf("%s\nwas answered:\n%s", s[0], c.latest[writer].text)
			}
		}
	}
}
