package turn

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/core"
)

// Pending is a prompt that has been put. It stays, Answered, until all that were put with it are.
type Pending struct {
	core.Prompt
	Open     []Question `json:"open,omitempty"`
	Answered bool       `json:"answered,omitempty"`
	Before   *Before    `json:"before,omitempty"` // set while a sheet waits for the enemy's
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

// PendingFor returns the prompt that has been put to a side, or nil.
func (g *Game) PendingFor(s core.Side) *Pending {
	for i := range g.Pending {
		if g.Pending[i].Side == s {
			return &g.Pending[i]
		}
	}
	return nil
}

func (g *Game) addPending(p Pending) {
	g.Asked++
	p.ID = g.Asked
	g.Pending = append(slices.DeleteFunc(g.Pending, func(old Pending) bool { return old.Side == p.Side }), p)
}

// Ask returns an answer to each question, or false if the step must wait for
// them. It alone applies standing orders, skips forced choices, puts the rest
// to each side in one prompt, and reports what was decided for a player.
func (g *Game) Ask(questions ...Question) ([]Answer, bool) {
	answers, by := make([]Answer, len(questions)), make([]string, len(questions))
	var open [2][]Question
	for i, q := range questions {
		var settled bool
		if answers[i], by[i], settled = g.settle(q); !settled {
			open[q.Side.Index()] = append(open[q.Side.Index()], q)
		}
	}
	for _, side := range core.Sides() {
		if asked := open[side.Index()]; asked != nil {
			g.putQuestions(side, asked, questions)
		}
	}
	if open[0] != nil || open[1] != nil {
		return nil, false
	}
	g.reportDecisions(questions, answers, by)
	return answers, true
}

// settle answers a question without the player if it can, and says who decided for him.
func (g *Game) settle(q Question) (a Answer, by string, settled bool) {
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

// putQuestions shows the forced questions of the same kind too, so that the player sees the whole case.
func (g *Game) putQuestions(side core.Side, open, all []Question) {
	d := g.decision(open[0].Kind)
	p := Pending{Prompt: core.Prompt{Side: side, Kind: core.PromptQuestion, Title: d.Title}, Open: open}
	for _, q := range all {
		if q.Side == side && q.Kind == d.Name && q.forced() {
			p.Open = append(p.Open, q)
		}
	}
	for _, q := range p.Open {
		shown := core.Question{Unit: g.Unit(q.Unit).Name, Kind: q.Kind, Rule: q.Rule, Text: q.Text()}
		for i := range q.Choices {
			shown.Answers = append(shown.Answers, g.spell(q.answer(i)))
		}
		if q.Preface != "" {
			shown.Answers = append(shown.Answers, g.prefaced(q)...)
		}
		p.Questions = append(p.Questions, shown)
	}
	p.Notes = []string{fmt.Sprintf(`To be spared this question, add a line "standing %s" with %s after it.`,
		d.Name, core.List(slices.DeleteFunc(slices.Clone(d.Values), func(v string) bool { return v == "ask" }), "or"))}
	g.addPending(p)
}

// reportDecisions tells one event for each run of answers that one side had decided in one way.
func (g *Game) reportDecisions(questions []Question, answers []Answer, by []string) {
	var lines, units []string
	for i, q := range questions {
		if by[i] == "" {
			continue
		}
		lines, units = append(lines, g.spell(answers[i])), append(units, g.Unit(q.Unit).Name)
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

// WithdrawPrompts takes back the open prompts, and any sheet that was waiting for the other side's.
func (g *Game) WithdrawPrompts() {
	for i := range g.Pending {
		g.takeBack(&g.Pending[i])
	}
	g.Pending, g.Given = nil, nil
}
