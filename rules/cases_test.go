package rules_test

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"adjutant/rules"
)

func TestCases(t *testing.T) {
	t.Parallel()
	for _, c := range readCases(t) {
		t.Run(strings.TrimSuffix(c.file, ".txt")+"/"+strings.Join(c.topics, ","), func(t *testing.T) {
			t.Parallel()
			p := &caseRun{ruleCase: c}
			if err := p.play(); err != nil {
				t.Errorf("\n%s/%s:%d: %v\n%s", casesDir, c.file, c.line, err, &p.transcript)
			} else if testing.Verbose() {
				t.Log("\n", &p.transcript)
			}
		})
	}
}

// caseRun is a case that is being played.
type caseRun struct {
	ruleCase
	scenario   *rules.Scenario
	game       *rules.Game
	dice       listedDice
	transcript strings.Builder

	verdict  rules.Verdict   // of the latest sheet
	refusals []rules.Refusal // of the latest sheet, edit or scenario
	expected bool            // a want has named one of the refusals
	events   []rules.Event   // since the latest wants
	matched  int             // how many of those events the wants have matched or passed over
}

func (p *caseRun) play() error {
	if len(p.script) == 0 || p.script[len(p.script)-1].Name != "want" {
		return errors.New("a case ends with its wants")
	}
	for i, section := range p.script {
		fmt.Fprintf(&p.transcript, "-- %s --\n", section.Name)
		if err := errors.Join(p.run(section), p.dice.fault); err != nil {
			return fmt.Errorf("in section %d of the play, %q: %w", i+1, section.Name, err)
		}
	}
	return p.dice.load(nil)
}

func (p *caseRun) run(section txtar.File) error {
	lines := linesOf(string(section.Data))
	if section.Name == "dice" {
		return p.dice.load(strings.Fields(strings.Join(lines, " ")))
	}
	if err := p.begin(); err != nil {
		return err
	}
	if section.Name == "want" {
		return errors.Join(p.want(lines), p.unexpectedRefusal())
	}
	if err := p.unexpectedRefusal(); err != nil {
		return err
	}
	if p.game == nil {
		return errors.New("the game did not begin")
	}
	p.refusals, p.expected = nil, false
	switch side, dry := strings.CutPrefix(section.Name, "check "); {
	case side == "union" || side == "confederate":
		return p.send(rules.Side(side), lines, dry)
	case section.Name == "referee":
		return p.edit(lines)
	}
	return errors.New("there is no such section")
}

func (p *caseRun) unexpectedRefusal() error {
	if p.refusals != nil && !p.expected {
		return fmt.Errorf("no want expects the refusal: %w", &p.refusals[0])
	}
	return nil
}

// begin starts the game, unless that has been tried.
func (p *caseRun) begin() error {
	if p.game != nil || p.refusals != nil {
		return nil
	}
	files, err := p.files()
	if err != nil {
		return err
	}
	var events []rules.Event
	if p.scenario, err = rules.Open(files, "case"); err == nil {
		p.game, events, err = p.scenario.Start(strings.Fields(p.setUp["options"]), &p.dice)
	}
	return p.note(events, err)
}

func (p *caseRun) send(side rules.Side, lines []string, dry bool) error {
	fmt.Fprintln(&p.transcript, strings.Join(lines, "\n"))
	before, _ := p.game.MarshalBinary()
	p.verdict = p.game.Check(side, lines)
	for _, l := range p.verdict.Lines {
		if l.Refusal != nil {
			p.refuse(*l.Refusal)
		}
	}
	for _, f := range p.verdict.Faults {
		p.refuse(*f)
	}
	if p.refusals != nil {
		if _, err := p.game.Apply(side, lines, &p.dice); err == nil {
			return errors.New("the sheet was applied, though its check refused it")
		}
	}
	if after, _ := p.game.MarshalBinary(); !bytes.Equal(before, after) {
		return errors.New("a check or a refusal changed the game")
	}
	switch {
	case dry:
		return p.note(p.verdict.Preview, nil)
	case p.refusals != nil:
		return nil
	}
	return p.note(p.game.Apply(side, lines, &p.dice))
}

func (p *caseRun) edit(lines []string) error {
	for _, line := range lines {
		fmt.Fprintln(&p.transcript, line)
		if err := errors.Join(p.unexpectedRefusal(), p.note(p.game.Edit(line, &p.dice))); err != nil {
			return err
		}
	}
	return nil
}

func (p *caseRun) refuse(why rules.Refusal) {
	p.refusals = append(p.refusals, why)
	fmt.Fprintln(&p.transcript, "    refused:", &why)
}

// note records what a step gave, and goes on from the stored state, as a real game would.
func (p *caseRun) note(events []rules.Event, refusal error) error {
	if refusal != nil {
		p.refuse(rules.Refusal{Why: refusal.Error()})
		return nil //nolint:nilerr // A refusal is a result for the case to check, not a fault.
	}
	p.events = append(p.events, events...)
	for _, e := range events {
		fmt.Fprintln(&p.transcript, "   ", e.Kind, e.Rule, eventText(e))
	}
	for _, prompt := range p.game.Waiting() {
		fmt.Fprintln(&p.transcript, "    asked", prompt.Side, prompt.Kind, prompt.Title, prompt.Questions)
	}
	state, err := p.game.MarshalBinary()
	if err != nil {
		return err
	}
	if p.game, err = p.scenario.Resume(state); err != nil {
		return err
	}
	if again, _ := p.game.MarshalBinary(); !bytes.Equal(state, again) {
		return fmt.Errorf("saving and resuming changed the game from\n%s\nto\n%s", state, again)
	}
	return nil
}

// listedDice rolls what a case lists, and notes a fault if that does not fit.
type listedDice struct {
	left    []int
	forever int // what it rolls when none are left, if the list ended in "N..."
	fault   error
}

func (d *listedDice) load(words []string) error {
	if len(d.left) > 0 {
		return fmt.Errorf("the dice %v were not rolled", d.left)
	}
	d.forever = 0
	for _, word := range words {
		number, endless := strings.CutSuffix(word, "...")
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || d.forever > 0 {
			return fmt.Errorf("%q is no die here", word)
		}
		if endless {
			d.forever = n
		} else {
			d.left = append(d.left, n)
		}
	}
	return nil
}

func (d *listedDice) Roll(sides int) int {
	n := d.forever
	if len(d.left) > 0 {
		n, d.left = d.left[0], d.left[1:]
	}
	switch {
	case n == 0:
		d.fault = errors.New("more dice were rolled than are listed; those came up 1")
	case n > sides:
		d.fault = fmt.Errorf("a d%d cannot roll %d", sides, n)
	default:
		return n
	}
	return 1
}
