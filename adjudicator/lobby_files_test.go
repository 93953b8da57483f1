package adjudicator

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"adjutant/mailer"
	"adjutant/scenarios"
)

// newMine asks for a game of the scenario that is named.
func newMine(scenario string) string {
	return fmt.Sprintf("new mine --scenario %s\n--union %s --confederate %s", scenario, carol, dan)
}

// longScenario returns McPherson's Ridge under another title, with so many remarks of 60 bytes before it.
func longScenario(remarks int) string {
	own, _ := fs.ReadFile(scenarios.FS(), "mcphersons-ridge.txt")
	return strings.Repeat("# "+strings.Repeat("remark ", 8)+".\n", remarks) + strings.Replace(string(own), "title: McPherson's Ridge", "title: My Own Ridge", 1)
}

func attaching(out mailer.Outgoing, namesAndTexts ...string) mailer.Outgoing {
	for i := 0; i < len(namesAndTexts); i += 2 {
		out.Attachments = append(out.Attachments, mailer.Attachment{Name: namesAndTexts[i], Type: "text/plain", Data: []byte(namesAndTexts[i+1])})
	}
	return out
}

func TestLongScenarioIsTakenByMail(t *testing.T) {
	c := newClub(t)
	// The longest of ours, with all its files, has under 2,000 lines and 120 KB. Notepad's "Unicode" doubles the size.
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(longScenario(20_000), "\n", "\r\n"))
	c.must(nil, err)
	long, old := longScenario(2100), c.latest[umpire]
	thread := old.answer(newMine("mine.txt"))
	thread.Text += strings.Repeat("\n> An older mail of this thread.", 2100)
	for name, mail := range map[string]mailer.Outgoing{
		"in the subject":        attaching(fresh(umpire, strings.ReplaceAll(newMine("mine.txt"), "\n", " "), ""), "mine.txt", long),
		"in a long thread":      attaching(thread, "mine.txt", long),
		"in another case":       attaching(fresh(umpire, "x", newMine("mine.txt")), "Mine.TXT", long),
		"with no extension":     attaching(fresh(umpire, "x", newMine("mine")), "mine.txt", long),
		"with a folder's files": attaching(fresh(umpire, "x", newMine("mine.txt")), "mine.txt", `use: parts\rest.txt`, "rest.txt", long),
	} {
		if got := c.post(mail)[umpire]; got == nil {
			t.Errorf("%s: there is no answer", name)
		} else if !got.has("Reply to create") || !got.has("My Own Ridge") {
			t.Errorf("%s: the answer is %.500s", name, got.text)
		}
	}
	c.want(c.post(attaching(c.latest[umpire].answer(newMine("mine.txt")), "mine.txt", notepad)), umpire, "notice")
	c.want(c.post(attaching(c.latest[umpire].answer("yes"), "mine.txt", long)), umpire, "result", carol, "notice", dan, "notice")
	c.says(umpire, "My Own Ridge")
}

func TestMailForANewGameIsRefusedForItsTrueCause(t *testing.T) {
	c := newClub(t)
	const megabyte = 1 << 20 / 60
	asking := func() mailer.Outgoing { return fresh(umpire, "x", newMine("mine.txt")) }
	for cause, mail := range map[string]mailer.Outgoing{
		"mine.txt is larger than 4 MB":        attaching(asking(), "mine.txt", longScenario(4*megabyte+10)),
		"text files take more than 8 MB":      attaching(asking(), "mine.txt", longScenario(8*megabyte+10)),
		"more than 2000 lines that are not q": fresh(umpire, "x", newMine("mine.txt")+"\n"+longScenario(2000)),
	} {
		c.want(c.post(mail), umpire, "refusal")
		c.says(umpire, cause)
	}
	// The limits on a reply still hold for a file of orders.
	c.want(c.post(attaching(c.latest[rebel].answer("pass"), "orders.txt", longScenario(2*megabyte+10))), rebel, "refusal")
	c.says(rebel, "more than 2 MB of text")
}
