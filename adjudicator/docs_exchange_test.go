package adjudicator

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/table"
)

var writeExchange = flag.Bool("write-exchange", false, "rewrite docs/exchange.md and docs/exchange.png")

const exchangePreface = `# A real exchange

The first turn of McPherson's Ridge, as the Confederate player saw it against the staff. The program made this page and
its map, from the text parts of real mails:

    go test ./adjudicator -run Exchange -args -write-exchange

He replies to the opening report, which has the briefing and a lesson.
`

func TestExchangeInTheDocs(t *testing.T) {
	s := newScale(t, "mcphersons-ridge", table.Staff)
	page := exchangePreface
	for _, step := range []struct {
		heading, typed string
		refused        bool
	}{
		{"A mistake is refused", "Pegram fire Gamble\nArcher move A19.19, fire Gamble\nDavis move A15.20, fire Gamble\nHeth move A15.20", true},
		{"The turn runs", "Archer move A15.19, fire Gamble", false},
	} {
		quoted := s.latest[rebel]
		s.receive(s.raw(quoted.answer(step.typed)))
		m := s.collect()[rebel]
		if (m.kind == "refusal") != step.refused {
			t.Fatalf("%q brings a %s:\n%s", step.typed, m.kind, m.text)
		}
		page += fmt.Sprintf("\n## %s\n\n```text\nSubject: Re: %s\n\n%s\n```\n\n```text\nSubject: %s\n\n%s\n```\n",
			step.heading, quoted.Subject, step.typed, m.Subject, strings.TrimSpace(strings.ReplaceAll(m.text, "\r", "")))
	}
	picture := s.latest[rebel].Attachments[0]
	if picture.Name != "map.png" || len(picture.Data) > 300_000 {
		t.Fatalf("the picture is %s, of %d bytes", picture.Name, len(picture.Data))
	}
	if *writeExchange {
		s.must(nil, os.WriteFile("../docs/exchange.png", picture.Data, 0o600))
		s.must(nil, os.WriteFile("../docs/exchange.md", []byte(page+"\n![The first map of that report](exchange.png)\n"), 0o600))
	}
}
