package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
	"adjutant/rules/internal/core"
)

// want is one parsed line of a case's "want" section.
type want struct {
	*caseRun
	negated bool
	viewer  rules.Viewer
	words   []string // after the first
	texts   []string // the fragments in quotes
}

// fact is one true statement about the game. A want holds if some fact of its kind begins with the want's words, and
// has all the want's fragments in its text.
type fact struct {
	words string
	text  string
}

// wantKinds gives, for each first word of a want, the facts of that kind.
var wantKinds = map[string]func(w want) []fact{
	"refused": want.refused, "event": want.happened, "asked": want.asked, "answers": want.answers,
	"turn": want.turn, "waiting": want.waiting, "winner": want.winner, "score": want.score, "lost": want.lost,
	"holder": want.holder, "marker": want.marker, "sees": want.sees, "mentions": want.mentions, "section": want.section,
	"line": want.line, "staff": want.staff, "idle": want.idle, "arrival": want.arrival,
}

func (p *caseRun) want(lines []string) error {
	var faults []error
	for _, line := range lines {
		if err := p.test(line); err != nil {
			faults = append(faults, fmt.Errorf("\nwant %s: %w", line, err))
		}
	}
	if len(lines) == 0 {
		return errors.New("it wants nothing")
	}
	p.events, p.matched = nil, 0
	return errors.Join(faults...)
}

func (p *caseRun) test(line string) error {
	w := want{caseRun: p, viewer: rules.Referee}
	for _, word := range wantWord.FindAllString(line, -1) {
		if word[0] == '"' {
			w.texts = append(w.texts, strings.Trim(word, `"`))
		} else {
			w.words = append(w.words, word)
		}
	}
	if len(w.words) > 2 && w.words[0] == "as" && slices.Contains([]string{"union", "confederate", "observer"}, w.words[1]) {
		w.viewer, w.words = rules.Viewer(w.words[1]), w.words[2:]
	}
	if len(w.words) > 1 && w.words[0] == "not" {
		w.negated, w.words = true, w.words[1:]
	}
	if len(w.words) == 0 || p.game == nil && w.words[0] != "refused" {
		return errors.New("there is nothing to test")
	}
	kind := w.words[0]
	w.words = w.words[1:]
	facts, err := w.facts(kind)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(facts, w.fits)
	switch {
	case w.negated && i >= 0:
		return fmt.Errorf("but there is %v", facts[i])
	case w.negated:
	case i < 0:
		return fmt.Errorf("there is only %.200v", facts)
	case kind == "refused":
		p.expected = true
	case kind == "event" && w.viewer == rules.Referee:
		p.matched += i/2 + 1
	}
	return nil
}

func (w want) facts(kind string) ([]fact, error) {
	if of := wantKinds[kind]; of != nil {
		return of(w), nil
	}
	return w.piece(kind)
}

func (w want) fits(f fact) bool {
	begins := len(w.words) == 0 || strings.HasPrefix(f.words+" ", strings.Join(w.words, " ")+" ")
	text := strings.ReplaceAll(f.text, `"`, "'")
	return begins && !slices.ContainsFunc(w.texts, func(fragment string) bool { return !strings.Contains(text, fragment) })
}

func factOf(text string, words ...any) fact {
	return fact{strings.TrimSpace(fmt.Sprintln(words...)), text}
}

func eventText(e rules.Event) string {
	text := e.Text
	if e.Working != "" {
		text += " [" + e.Working + "]"
	}
	if e.Path != nil {
		text += " (" + strings.Join(e.Path, " ") + ")"
	}
	return text
}

func (w want) view() rules.View { return w.game.View(w.viewer, w.events) }

func (w want) refused() (facts []fact) {
	for _, r := range w.refusals {
		rule := r.Rule
		if rule == "" {
			rule = "-"
		}
		facts = append(facts, factOf(r.Error(), rule))
	}
	return facts
}

// happened gives two facts for each event: one under its rule, one under its kind.
func (w want) happened() (facts []fact) {
	events := w.view().Events
	if !w.negated && w.viewer == rules.Referee {
		events = events[w.matched:]
	}
	for _, e := range events {
		facts = append(facts, factOf(eventText(e), e.Rule), factOf(eventText(e), e.Kind))
	}
	return facts
}

func (w want) asked() (facts []fact) {
	for _, p := range w.view().Prompts {
		heading := p.Title + " " + strings.Join(p.Notes, " ")
		if p.Kind == rules.PromptTurn {
			facts = append(facts, factOf(heading, p.Side, p.Kind))
		}
		for _, q := range p.Questions {
			facts = append(facts, factOf(heading+" "+q.Text, p.Side, q.Kind, q.Unit, q.Rule))
		}
	}
	return facts
}

// answers brackets a question's list, so that a want can ask for the whole of it.
func (w want) answers() (facts []fact) {
	for _, p := range w.view().Prompts {
		for _, q := range p.Questions {
			facts = append(facts, factOf("["+strings.Join(q.Answers, "; ")+"]", q.Unit))
		}
	}
	return facts
}

func (w want) turn() []fact { v := w.view(); return []fact{factOf(v.Clock+" "+v.Light, v.Turn)} }

func (w want) waiting() (facts []fact) {
	for _, side := range w.view().Waiting {
		facts = append(facts, factOf("", side))
	}
	return facts
}

func (w want) winner() []fact {
	switch o := w.game.Outcome(); {
	case o == nil:
		return nil
	case o.Winner == "":
		return []fact{factOf(o.Text, "draw")}
	default:
		return []fact{factOf(o.Text, o.Winner)}
	}
}

func (w want) score() (facts []fact) {
	for _, s := range w.view().Scores {
		facts = append(facts, factOf(core.Mods(s.Parts).String(), s.Side, s.Points))
	}
	return facts
}

func (w want) lost() (facts []fact) {
	for _, s := range w.view().Scores {
		facts = append(facts, factOf("", s.Side, s.Lost))
	}
	return facts
}

func (w want) holder() (facts []fact) {
	for _, o := range w.view().Objectives {
		if o.Holder == "" {
			o.Holder = "nobody"
		}
		facts = append(facts, factOf(o.Name, o.Holder))
	}
	return facts
}

func (w want) arrival() (facts []fact) {
	for _, a := range w.view().Arrivals {
		for _, name := range a.Units {
			facts = append(facts, factOf(a.Clock+" "+a.Entry, name))
		}
	}
	return facts
}

func (w want) marker() (facts []fact) {
	for _, m := range w.view().Markers {
		facts = append(facts, factOf(m.Label, m.Kind, m.Cell, m.Side))
	}
	return facts
}

func (w want) sees() (facts []fact) {
	for _, c := range w.view().Counters {
		facts = append(facts, factOf("", c.Name, c.At))
	}
	return facts
}

func (w want) mentions() []fact {
	v := w.view()
	v.Verbs, v.Scenario = nil, rules.Summary{} // the same for everyone
	text, _ := json.Marshal(v)
	return []fact{factOf(string(text))}
}

func (w want) section() (facts []fact) {
	for _, s := range w.view().Sections {
		for _, line := range s.Lines {
			facts = append(facts, factOf(s.Title+": "+line))
		}
	}
	return facts
}

func (w want) line() (facts []fact) {
	for _, l := range w.verdict.Lines {
		facts = append(facts, factOf("["+l.Subject+"]", l.Number, "subject"), factOf("["+l.Reading+"]", l.Number, "reads"))
		if l.Unread() {
			facts = append(facts, factOf("", l.Number, "unread"))
		}
	}
	return facts
}

func (w want) staff() (facts []fact) {
	for _, line := range w.verdict.Staff {
		facts = append(facts, fact{strings.ReplaceAll(line, ",", ""), line})
	}
	return facts
}

func (w want) idle() (facts []fact) {
	for _, name := range w.verdict.Idle {
		facts = append(facts, factOf("", name))
	}
	return facts
}

// piece gives the facts of one counter. A name or an aspect that is mistyped is
// an error, so that no "not" can pass by it.
func (w want) piece(name string) (facts []fact, err error) {
	v := w.view()
	i := slices.IndexFunc(v.Counters, func(c rules.Counter) bool { return c.Name == name })
	if i < 0 || len(w.words) < 2 {
		return nil, fmt.Errorf("%q is no kind of want, nor a piece in view with something said of it", name)
	}
	c, aspect := v.Counters[i], w.words[0]
	values := map[string][]string{
		"at": {c.At}, "strength": {fmt.Sprint(c.Strength)}, "morale": {c.Morale}, "under": {c.Superior}, "tier": {fmt.Sprint(c.Tier)},
		"is": append([]string{c.Formation}, c.State...), "can": c.Can, "reaches": c.Reach,
		"targets": nil, "faces": nil,
	}
	for _, target := range c.Targets {
		values["targets"] = append(values["targets"], target.Unit+" "+target.Verb)
	}
	for _, cell := range v.Board.Cells {
		if c.Faces != nil && *c.Faces == cell.Centre {
			values["faces"] = append(values["faces"], cell.Name)
		}
	}
	if _, known := values[aspect]; !known {
		return nil, fmt.Errorf("a piece has no %q", aspect)
	}
	for _, value := range values[aspect] {
		facts = append(facts, factOf("", aspect, value))
	}
	return facts, nil
}
