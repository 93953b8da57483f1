package simulate

import (
	"context"
	"fmt"
	"slices"

	"adjutant/rules"
)

// Result is one game.
type Result struct {
	Winner      string `json:"winner"` // a side, or "draw"
	Turns       int    `json:"turns"`
	PlayerTurns int    `json:"player_turns"`
	// Prompts counts the mails that two people would have had to write.
	Prompts int `json:"prompts"`
	// Refusals counts the orders that failed the check.
	Refusals int `json:"refusals"`
	// Refused is the first of those, and why.
	Refused    string                 `json:"refused,omitempty"`
	Fires      int                    `json:"fires"`
	Melees     int                    `json:"melees"`
	Losses     map[rules.Side]int     `json:"losses"` // infantry and cavalry, in men
	Points     map[rules.Side]int     `json:"points"`
	Objectives map[string]*rules.Side `json:"objectives"`
}

// promptsPerTurn is far more than any real turn needs. A game that exceeds it is stuck.
const promptsPerTurn = 500

// start sets up a game with the plan's options and standing orders.
func (r *Result) start(p Plan, d dice) (*rules.Game, error) {
	g, events, err := p.Scenario.Start(p.Options, d)
	if err != nil {
		return nil, err
	}
	r.count(events)
	for _, side := range []rules.Side{rules.Union, rules.Confederate} {
		for _, standing := range p.Standing {
			if events, err = g.Apply(side, []string{"standing " + standing}, d); err != nil {
				return nil, err
			}
			r.count(events)
		}
	}
	return g, nil
}

func play(ctx context.Context, p Plan, d dice) (Result, error) {
	var r Result
	seed := d.Uint64()
	g, err := r.start(p, d)
	if err != nil {
		return r, err
	}
	for g.Outcome() == nil && ctx.Err() == nil {
		waiting := g.Waiting()
		if r.Prompts++; len(waiting) == 0 || r.Prompts > promptsPerTurn*p.Scenario.Summary().Turns {
			return r, fmt.Errorf("it is stuck after %d prompts", r.Prompts)
		}
		side := waiting[0].Side
		events, err := r.answer(g, side, g.Suggest(side, p.Policies[side], seed), d)
		if err != nil {
			return r, err
		}
		r.count(events)
	}
	if err := ctx.Err(); err != nil {
		return r, err
	}
	r.finish(g.View(rules.Referee, nil))
	return r, nil
}

// answer applies some lines. Those that are refused are counted and left out.
func (r *Result) answer(g *rules.Game, side rules.Side, lines []string, d dice) ([]rules.Event, error) {
	if slices.Equal(lines, []string{"auto"}) { // The staff drops lines that fail the check, so Apply would not report them.
		for _, l := range g.Check(side, lines).Dropped {
			if r.Refusals++; r.Refused == "" {
				r.Refused = l.Text + ": " + l.Refusal.Reason()
			}
		}
	}
	for {
		events, err := g.Apply(side, lines, d)
		if err == nil {
			return events, nil
		}
		verdict := g.Check(side, lines)
		first := slices.IndexFunc(verdict.Lines, func(l rules.Line) bool { return l.Refusal != nil })
		if first < 0 {
			return nil, err
		}
		if r.Refusals++; r.Refused == "" {
			r.Refused = verdict.Lines[first].Text + ": " + verdict.Lines[first].Refusal.Reason()
		}
		n := verdict.Lines[first].Number
		if lines = slices.Delete(lines, n-1, n); len(lines) == 0 {
			lines = g.Suggest(side, "idle", 0)
		}
	}
}

// count tallies the events of one call to the engine. Consecutive events of the same melee count as one melee.
func (r *Result) count(events []rules.Event) {
	var melee string
	for _, e := range events {
		if !e.SeenBy(rules.Referee) {
			continue
		}
		switch e.Kind {
		case rules.EventTurn:
			if r.PlayerTurns++; e.Side == "" { // Both sides play this turn at the same time.
				r.PlayerTurns++
			}
		case rules.EventFire:
			r.Fires++
		case rules.EventMelee:
			if between := fmt.Sprint(slices.Sorted(slices.Values(append([]string{e.Target}, e.Units...)))); between != melee {
				r.Melees, melee = r.Melees+1, between
			}
		}
	}
}

func (r *Result) finish(v rules.View) {
	if r.Winner, r.Turns = string(v.Outcome.Winner), v.Turn; r.Winner == "" {
		r.Winner = "draw"
	}
	r.Losses, r.Points, r.Objectives = map[rules.Side]int{}, map[rules.Side]int{}, map[string]*rules.Side{}
	for _, s := range v.Scores {
		r.Losses[s.Side], r.Points[s.Side] = s.Lost, s.Points
	}
	for _, o := range v.Objectives {
		if r.Objectives[o.Name] = nil; o.Holder != "" {
			r.Objectives[o.Name] = &o.Holder
		}
	}
}
