package adjudicator

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

func byDivisions(s *Settings) { s.Scenario = "states-july-1" }

func TestSealedSheets(t *testing.T) {
	c := newClub(t, byDivisions)
	c.want(c.latest, rebel, "turn", union, "turn", umpire, "result")
	asked, unionTicket := c.latest[rebel], c.latest[union].ticket

	c.want(c.reply(rebel, "Heth move 54\nAPHill attack Gettysburg"), rebel, "result", umpire, "result")
	c.says(rebel, "Your orders are in", "Heth move 54")
	c.wantAt("Heth", "51")
	c.want(c.post(asked.answer("Heth move 52")), rebel, "refusal")
	c.want(c.reply(rebel, "Heth move 187"), rebel, "refusal")
	c.reply(rebel, "Heth move 53\ncheck")
	c.restart()
	c.want(c.reply(rebel, "go"), rebel, "notice")
	c.says(rebel, "Your earlier orders are replaced", "Heth move 53")

	c.want(c.reply(union, "status"), union, "notice")
	c.hides(union, "Heth move")
	if c.latest[union].ticket != unionTicket {
		t.Error("the enemy's sheets changed the Union's ticket")
	}
	sealed := c.latest[rebel]
	c.want(c.reply(union, "pass"), rebel, "turn", union, "turn", umpire, "result")
	c.wantAt("Heth", "53")
	c.wantAt("APHill", "51")
	c.hides(rebel, "APHill: attack")
	c.want(c.post(sealed.answer("Heth move 52")), rebel, "refusal")
	if got := len(c.now().Waiting); got != 2 {
		t.Errorf("a replacement that came too late left %d prompts", got)
	}
}

func TestAnEditHandsASealedSheetBack(t *testing.T) {
	c := newClub(t, byDivisions)
	c.reply(rebel, "Heth move 52")
	c.reply(rebel, "Heth move 54\nAPHill attack Gettysburg")
	c.reply(rebel, "standing retreat ask")
	if said, _ := c.referee("ridge", "check set Heth strength 11"); !strings.Contains(said, "Confederate player's sealed orders would be handed back") {
		t.Errorf("the referee is not warned: %s", said)
	}
	c.shell("set Heth strength 11")
	c.says(rebel, "handed back", "Heth move 54 APHill attack Gettysburg")
	c.hides(union, "handed back")
	c.reply(rebel, "go")
	c.reply(union, "pass")
	c.wantAt("Heth", "54")
	c.says(rebel, "APHill: attack")
}

func TestOnlyThisTurnsSheetIsHandedBack(t *testing.T) {
	c := newClub(t, byDivisions)
	c.reply(rebel, "Heth move 54")
	c.reply(umpire, "set Heth strength 11\nas confederate Heth move 53\nas union pass")
	c.hides(rebel, "handed back")
	c.reply(rebel, "auto until end")
	c.reply(union, "pass")
	c.reply(rebel, "auto off")
	c.shell("set Heth strength 10")
	c.hides(rebel, "handed back")
	c.want(c.reply(rebel, "go"), rebel, "refusal")
}

func TestAGameOfJointTurnsByMail(t *testing.T) {
	c := newClub(t, byDivisions)
	// The Confederate is asked about each retreat, and answers as the question shows.
	c.reply(rebel, "standing retreat ask")
	mails := map[string]int{}
	for !c.now().Over {
		w := c.now().Waiting[0]
		from, typed := map[string]string{"union": union, "confederate": rebel}[w.Side], "auto"
		if w.Kind == "question" {
			typed = "all stand"
			if c.latest[from].has("must retreat") {
				typed = "all retreat"
			}
		}
		if c.reply(from, typed); c.latest[from].kind == "refusal" {
			t.Fatalf("%q was refused:\n%s", typed, c.latest[from].text)
		}
		mails[w.Side+" "+w.Kind]++
	}
	c.want(c.latest, rebel, "final", union, "final", umpire, "final")
	if mails["union turn"] != 11 || mails["confederate turn"] != 11 || mails["union question"] != 0 || mails["confederate question"] == 0 {
		t.Errorf("the players wrote %v", mails)
	}
}

// Whatever differs between rule systems must come through the engine's face.
func TestNoRuleSystemIsNamed(t *testing.T) {
	t.Parallel()
	all, err := rules.List(scenarios.FS())
	if err != nil {
		t.Fatal(err)
	}
	names := map[string]bool{}
	for _, s := range all {
		names[s.System] = true
	}
	for _, dir := range []string{".", "../mailer", "../store"} {
		err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			text, err := os.ReadFile(name)
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(name, -1, len(text)), text, nil, 0)
			for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
				if system, _, _ := strings.Cut(strings.Trim(literal, "\"`"), "-"); kind == token.STRING && names[system] {
					t.Errorf("%s has %s", name, literal)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
