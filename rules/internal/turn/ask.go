package turn

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/core"
)

// Pending is a prompt that has been issued. Once answered it stays in the list until all prompts issued with it are.
type Pending struct {
	core.Prompt
	Open     []Question `json:"open,omitempty"`
	Answered bool       `json:"answered,omitempty"`
	Undo     *sheetUndo `json:"before,omitempty"` // set while a sheet waits for the enemy's
}

// Waiting returns the prompts that have yet to be answered.
func (g *Game) Waiting() []core.Prompt {
	var waiting []core.Prompt
	for _, p := range g.Pending {
		if !p.Answered {
			waiting = append(waiting, p.Prompt)
		}
	}
	return waiting
}

// Waits reports whether any prompt has yet to be answered.
func (g *Game) Waits() bool {
	return slices.ContainsFunc(g.Pending, func(p Pending) bool { return !p.Answered })
}

// PendingFor returns a side's prompt, which may already be answered, or nil.
func (g *Game) PendingFor(s core.Side) *Pending {
	for i := range g.Pending {
		if g.Pending[i].Side == s {
			return &g.Pending[i]
		}
	}
	return nil
}

func addPending(g *Game, p Pending) {
	g.Asked++
	p.ID = g.Asked
	g.Pending = append(slices.DeleteFunc(g.Pending, func(old Pending) bool { return old.Side == p.Side }), p)
}

// Ask returns an answer to each question, or false if the step must wait for a player. It is the only place
// that applies standing orders, skips forced choices, gathers each side's remaining questions into one
// prompt, and reports what was decided for a player. A dry run takes the staff's choice for every question.
func (g *Game) Ask(questions ...Question) ([]Answer, bool) {
	answers, by := make([]Answer, len(questions)), make([]string, len(questions))
	var open [2][]Question
	for i, q := range questions {
		var settled bool
		if answers[i], by[i], settled = autoAnswer(g, q); !settled {
			open[q.Side.Index()] = append(open[q.Side.Index()], q)
		}
	}
	for _, side := range core.Sides() {
		if asked := open[side.Index()]; asked != nil {
			promptQuestions(g, side, asked, questions)
		}
	}
	if open[0] != nil || open[1] != nil {
		return nil, false
	}
	reportDecisions(g, questions, answers, by)
	return answers, true
}

// autoAnswer answers a question without a new prompt if it can: from a reply already given, as a forced choice, or
// by a standing order. The label by says who decided for the player, and is empty if there is nothing to report.
func autoAnswer(g *Game, q Question) (a Answer, by string, settled bool) {
	for _, given := range g.Given {
		if given.For == q.Unit && given.Kind == q.Kind && slices.Contains(q.Choices, given.Choice) {
			if given.ByStaff {
				by = "Your staff chose"
			}
			return given, by, true
		}
	}
	if q.forced() || g.InDryRun() {
		return q.answer(q.Best), "", true
	}
	standing := g.Standing(q.Side, q.Unit, q.Kind)
	if standing == "ask" {
		return Answer{}, "", false
	}
	choice := slices.IndexFunc(q.Choices, func(c Choice) bool { return c.When == standing })
	if choice < 0 {
		choice = q.Best
	}
	if q.Routine && choice == 0 {
		return q.answer(choice), "", true
	}
	return q.answer(choice), `By "standing ` + q.Kind + " " + standing + `"`, true
}

// promptQuestions prompts a side with its open questions, and shows it the forced ones of the same kind too.
func promptQuestions(g *Game, side core.Side, open, all []Question) {
	d := findDecision(g.Rules, open[0].Kind)
	p := Pending{Prompt: core.Prompt{Side: side, Kind: core.PromptQuestion, Title: d.Title}, Open: open}
	for _, q := range all {
		if q.Side == side && q.Kind == d.Name && q.forced() {
			p.Open = append(p.Open, q)
		}
	}
	for _, q := range p.Open {
		shown := core.Question{Unit: g.Unit(q.Unit).Name, Kind: q.Kind, Rule: q.Rule, Text: q.Text()}
		for i := range q.Choices {
			shown.Answers = append(shown.Answers, formatAnswer(g, q.answer(i)))
		}
		if q.Preface != "" {
			shown.Answers = append(shown.Answers, prefacedAnswers(g, q)...)
		}
		p.Questions = append(p.Questions, shown)
	}
	p.Notes = []string{fmt.Sprintf(`To be spared this question, add a line "standing %s" with %s after it.`,
		d.Name, core.List(slices.DeleteFunc(slices.Clone(d.Values), func(v string) bool { return v == "ask" }), "or"))}
	addPending(g, p)
}

// reportDecisions emits one event for each run of answers that were decided for the same side in the same way.
func reportDecisions(g *Game, questions []Question, answers []Answer, by []string) {
	var lines, units []string
	for i, q := range questions {
		if by[i] == "" {
			continue
		}
		lines, units = append(lines, formatAnswer(g, answers[i])), append(units, g.Unit(q.Unit).Name)
		next := i + 1
		for next < len(by) && by[next] == "" {
			next++
		}
		if next == len(by) || by[next] != by[i] || questions[next].Side != q.Side {
			g.EmitSecret(core.Labelled(by[i], core.Event{Kind: core.EventDecision, Side: q.Side, Rule: q.Rule, Units: units, Text: strings.Join(lines, "; ") + "."}))
			lines, units = nil, nil
		}
	}
}

// WithdrawPrompts cancels the open prompts, and any sheet that was waiting for the other side's.
func (g *Game) WithdrawPrompts() {
	for i := range g.Pending {
		undoSheet(g, &g.Pending[i])
	}
	g.Pending, g.Given = nil, nil
}
