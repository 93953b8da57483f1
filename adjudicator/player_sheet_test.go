package adjudicator

import (
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mailout"
)

func TestRefusalKeepsGoodLines(t *testing.T) {
	c := newClub(t)
	ticket := c.latest[rebel].ticket
	c.want(c.reply(rebel, "Hello there\nDavis move A11.22\nArcher move A30.19"), rebel, "refusal")
	c.says(rebel, `Line 3, "Archer move A30.19"`, "Your draft", `"Hello there"`)
	c.wantEntry(0)
	c.restart()
	if c.latest[rebel].ticket != ticket {
		t.Error("a refusal changed the ticket")
	}
	c.want(c.reply(rebel, "Archer move A10.19"), rebel, "result", union, "turn", umpire, "result")
	c.wantAt("Archer", "A10.19")
	c.wantAt("Davis", "A11.22")
}

func TestDrafts(t *testing.T) {
	for name, test := range map[string]struct {
		replies       []string // all but the last leave the turn open
		archer, davis string
	}{
		"go":               {[]string{"Go."}, "A10.19", "A11.22"},
		"a line replaces":  {[]string{"Archer move A11.19"}, "A11.19", "A11.22"},
		"check again":      {[]string{"Archer move A11.19\ncheck", "go"}, "A11.19", "A11.22"},
		"clear one":        {[]string{"clear davis", "go"}, "A10.19", "A12.21"},
		"clear all":        {[]string{"clear", "go", "pass"}, "A12.19", "A12.21"},
		"clear and order":  {[]string{"clear\nArcher move A11.19"}, "A11.19", "A12.21"},
		"clear the idle":   {[]string{"clear Pegram\ngo"}, "A10.19", "A11.22"},
		"clear a stranger": {[]string{"clear Nobody\ngo", "go"}, "A10.19", "A11.22"},
		"pass":             {[]string{"pass"}, "A10.19", "A11.22"},
		"no order":         {[]string{"Thanks, I will go over it", "help", "standing rbm never", "go"}, "A10.19", "A11.22"},
		"a bad request":    {[]string{"map Atlantis\ngo", "go"}, "A10.19", "A11.22"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t)
			c.want(c.reply(rebel, "Archer move A10.19\nDavis move A11.22\ncheck"), rebel, "check")
			for _, typed := range test.replies {
				if c.now().Waiting[0].Side != "confederate" {
					t.Fatalf("the turn ended before %q", typed)
				}
				c.reply(rebel, typed)
			}
			c.want(c.latest, rebel, "result", union, "turn", umpire, "result")
			c.wantAt("Archer", test.archer)
			c.wantAt("Davis", test.davis)
		})
	}
}

func TestDraftDiesWithItsPrompt(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Archer move A10.19\ncheck")
	c.shell("as confederate pass")
	c.shell("rollback 0")
	c.want(c.reply(rebel, "go"), rebel, "refusal")
	c.says(rebel, "no draft")
}

func TestOutOfTurn(t *testing.T) {
	c := newClub(t)
	ticket := c.latest[rebel].ticket
	c.want(c.reply(union, "Gamble move A17.19"), union, "refusal")
	c.want(c.reply(union, "Good luck"), union, "notice")
	c.wantEntry(0)

	// A standing order is secret, and leaves the enemy's ticket alone.
	c.want(c.reply(union, "standing rbm always\nstanding fire hold"), union, "notice")
	c.wantEntry(1)
	c.want(c.reply(rebel, "status"), rebel, "notice")
	c.hides(rebel, "rbm always")
	if c.latest[rebel].ticket != ticket {
		t.Error("the Confederate ticket changed")
	}
	c.want(c.reply(rebel, charge), rebel, "result", union, "turn", umpire, "result")
}

func TestAsking(t *testing.T) {
	c := newClub(t)
	c.out.Draw = mailout.DrawMaps
	c.want(c.reply(rebel, "status\nmap Herr Ridge\nrule B-9.14\nhelp\nHelp me find the way to Gettysburg"), rebel, "notice")
	c.says(rebel, "Rule B-9.14", "clear [UNIT]", "Archer", "Not read as orders")
	var pictures []string
	for _, picture := range c.latest[rebel].Attachments {
		pictures = append(pictures, picture.Name)
	}
	if !slices.Contains(pictures, "map.png") || !slices.Contains(pictures, "place-1.png") {
		t.Errorf("got %q, want the map and a close-up", pictures)
	}
	c.want(c.reply(rebel, "rule Z-99"), rebel, "refusal")
	c.wantEntry(0)
}

func TestSay(t *testing.T) {
	c := newClub(t)
	ticket := c.latest[rebel].ticket
	c.want(c.reply(rebel, "say Here we come! ticket "+ticket+"\npass"), rebel, "result", union, "turn", umpire, "result")
	c.says(union, "Here we come!")
	c.hides(union, ticket)
}

func TestHandshakesSurviveRestarts(t *testing.T) {
	c := newClub(t)
	c.shell(holdFire)
	c.shell("set Gamble strength 4")
	c.want(c.reply(rebel, charge), rebel, "result", union, "question", umpire, "result")
	c.restart()
	c.want(c.reply(union, "pass"), union, "refusal")
	c.want(c.reply(union, "Gamble surrender, else retreat"), rebel, "question", union, "result", umpire, "result")
	c.restart()
	if w := c.now().Waiting; len(w) != 1 || w[0] != (Wait{Side: "confederate", Kind: "question"}) {
		t.Fatalf("waiting for %v", w)
	}
	c.want(c.reply(rebel, "Gamble grant"), rebel, "result", union, "turn", umpire, "result")
	if state := c.unit("Gamble").State; !slices.Contains(state, "paroled") {
		t.Errorf("Gamble is %v", state)
	}
}

func TestStaffAnswersInTheSameCommit(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Union = "staff" })
	c.want(c.reply(rebel, "Archer move A10.19"), rebel, "turn", umpire, "result")
	if now := c.now(); now.Turn != 2 || now.Entry != 2 {
		t.Errorf("turn %d, entry %d", now.Turn, now.Entry)
	}
	c.says(rebel, "A10.19")
}

func TestGameWithNoSeedGetsASecretOne(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Seed = "" })
	s, err := c.games.Read("ridge")
	c.must(nil, err)
	if s.Setup.Test || len(s.Tip.Seed()) != 52 {
		t.Errorf("the seed is %q, and the setup %+v", s.Tip.Seed(), s.Setup)
	}
	c.hides(rebel, s.Tip.Seed())
	c.says(rebel, journal.Sum([]byte(s.Tip.Seed())))
}

func TestWholeGame(t *testing.T) {
	const seed = "LV2MQ7TYXK4BD6RZWAN3JHE5CPUGFSIOLV2MQ7TYXK4BD6RZWAN3"
	c := newClub(t, func(s *Settings) { s.Seed = seed })
	for !c.now().Over {
		export, err := c.exportGame("ridge")
		if err != nil || strings.Contains(string(export), seed) || strings.Contains(string(export), `"private":`) {
			t.Fatalf("an export before the end gives secrets away, or fails: %v", err)
		}
		from := map[string]string{"union": union, "confederate": rebel}[c.now().Waiting[0].Side]
		c.hides(from, seed)
		if got := c.reply(from, "auto"); len(got) != 3 {
			t.Fatalf("auto got %d mails:\n%s", len(got), got[from].text)
		}
	}
	c.want(c.latest, rebel, "final", union, "final", umpire, "final")
	c.says(union, seed, c.now().Head)
	files := c.latest[union].Attachments
	said, err := Verify(files[len(files)-1].Data, c.now().Head)
	if err != nil || !strings.Contains(said, "Every entry replays") || !strings.Contains(said, c.now().Result) {
		t.Errorf("verify: %s, %v", said, err)
	}
	c.want(c.reply(union, "pass"), union, "refusal")
	c.says(union, "The game is over")
}

func TestTurnGoesOnWithoutItsMap(t *testing.T) {
	c := newClub(t)
	c.out.Draw = nil // Drawing now panics.
	c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn", umpire, "result")
	c.says(union, "The map could not be drawn")
}
