package thunder

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// directiveKind is how a directive is carried out.
type directiveKind uint8

const (
	bySending    directiveKind = iota
	byInitiative               // the leader rolls for it
	emergencyRetreat
	attaching
)

// directive is one formation order as a sheet or a scenario writes it. Once it is checked and logged, it is a dispatch.
type directive struct {
	kind       directiveKind
	subject    army.ID
	receivers  []army.ID // those named after "orders"
	steps      []order.Step
	goal       order.Step // the formation order itself, or "attach"
	method     string
	entry      string
	qualifiers []order.Step // start, when, within, post and complex
	clauses    []directive
	fault      *core.Refusal
}

func isGoal(verb string) bool {
	return slices.Contains([]string{turn.Attack, turn.Defend, turn.March, turn.Withdraw, turn.Follow, turn.Halt, report, camp, "attach"}, verb)
}

// parseDirectives splits a piece's steps into directives. The steps of all its lines arrive here as one list.
func parseDirectives(subject army.ID, steps []order.Step) []directive {
	var all []directive
	for _, s := range steps {
		if len(all) == 0 || all[len(all)-1].endsBefore(s) {
			all = append(all, directive{subject: subject})
		}
		d := &all[len(all)-1]
		if d.steps = append(d.steps, s); s.Verb == "assign" {
			d.clauses = append(d.clauses, directive{subject: s.Units[0]})
		} else if n := len(d.clauses); n > 0 && !slices.Contains([]string{charts.Written, charts.Oral, charts.InPerson}, s.Verb) {
			d.clauses[n-1].add(s)
		} else {
			d.add(s)
		}
	}
	return all
}

// endsBefore reports whether a step begins a new directive.
func (d *directive) endsBefore(s order.Step) bool {
	last := d
	if n := len(d.clauses); n > 0 {
		last = &d.clauses[n-1]
	}
	if d.entry != "" && (s.Verb == "attach" || s.Verb == "orders" || s.Verb == "initiative") || s.Verb == "enter" {
		return true // "enter" may be followed only by the force's own order
	}
	begins := isGoal(s.Verb) || s.Verb == "orders" || s.Verb == "initiative"
	return d.kind == emergencyRetreat || s.Verb == emergency || last.goal.Verb != "" && begins
}

func (d *directive) add(s order.Step) {
	via, along := s.Via, s.Along
	switch s.Verb {
	case "orders":
		d.receivers = s.Units
	case "initiative":
		d.kind = byInitiative
	case emergency:
		d.kind = emergencyRetreat
	case "enter":
		if d.entry = strings.Join(s.Words, ""); d.entry == "" {
			d.fault = core.Refuse("", `"enter" needs the letter of an entry`).Try(`Write "LEADER enter LETTER".`)
		}
	case charts.Written, charts.Oral, charts.InPerson:
		d.method, via = s.Verb, slices.Concat(via, s.Cells)
	case "start", "when", charts.Complex:
		d.qualifiers, via = append(d.qualifiers, s), slices.Concat(via, s.Cells)
	case "within", "post":
		d.qualifiers = append(d.qualifiers, s)
	default:
		if s.Verb == "attach" {
			d.kind = attaching
		}
		s.Via, s.Along = d.goal.Via, d.goal.Along // a route may have come before it
		d.goal = s
	}
	if d.goal.Via = slices.Concat(d.goal.Via, via); along != "" {
		d.goal.Along = along
	}
}

// compose checks a directive, and makes the dispatch that it gives to a piece.
func compose(g *turn.Game, d directive, to *army.Unit) (dispatch, *core.Refusal) {
	if why := checkGoal(g, to, d.goal); why != nil {
		return dispatch{}, why
	}
	out := dispatch{To: to.ID, Mission: *g.NewMission(to, d.goal), Sent: g.Turn}
	words := []string{strings.TrimSpace(d.goal.Verb + " " + out.Mission.Goal)}
	out.Complex = d.goal.Verb == turn.Attack
	for _, s := range d.qualifiers {
		text, why := qualify(g, &out, s)
		if why != nil {
			return out, why
		}
		if text != "" {
			words = append(words, text)
		}
	}
	if out.Complex && out.Mission.Cells == nil && out.Mission.Target == army.Nobody {
		return out, core.Refuse("C-10.1c", "a complex order needs a limit, and this names no ground").Try(`Name a place, or leave out "complex".`)
	}
	if g.Asked > 0 && to.Kind != army.HQ { // a scenario says itself which of its orders are complex
		out.Complex = out.Complex || hostile(g, to.Side, &out.Mission)
	}
	out.Text = strings.Join(words, ", ")
	return out, nil
}

func checkGoal(g *turn.Game, to *army.Unit, goal order.Step) *core.Refusal {
	if goal.Verb == "" {
		return core.Refuse("C-10.1c", "this does not say what %s is to do", to.Name).Try("Add a formation order after his name.")
	}
	if i := slices.IndexFunc(goal.Cells, func(c field.Cell) bool { return g.Field.Links(c) == nil }); i >= 0 && g.Asked > 0 {
		return core.Refuse("T-6.1b", "%s is not on the map of this scenario", g.Field.Name(goal.Cells[i])).Try("Name ground that is.")
	}
	if goal.Verb == report && g.Unit(goal.Units[0]).Side != to.Side {
		return core.Refuse("", "%s can report only to a friend", to.Name).Try(`Use "attack" or "march".`)
	}
	if goal.Verb == report || len(goal.Units) == 0 {
		return nil
	}
	return g.CheckMission(to, goal)
}

// qualify adds a start time, a signal, a boundary or a post to an order, and returns the text that the log shows for it.
func qualify(g *turn.Game, out *dispatch, s order.Step) (string, *core.Refusal) {
	words := slices.DeleteFunc(slices.Clone(s.Words), func(w string) bool { return slices.Contains([]string{"via", "through", "of", "hexes"}, w) })
	switch s.Verb {
	case "start":
		when, timed := setup.MeantTime(g.Now().Time.Add(-1), strings.Join(words, " "))
		if out.Start = g.Track.From(when); !timed || out.Start > len(g.Track) || out.Start < g.Turn {
			return "", core.Refuse("C-10.1c", "an order's start is one of the turns to come, of which the last is %s", g.Track[len(g.Track)-1].Clock()).
				Try(`Write a time such as "start 11:00" or "start July 2 4pm".`)
		}
		return "start " + timeText(g, out.Start), nil
	case "when":
		if len(s.Units) != 1 || g.Unit(s.Units[0]).Side != g.Unit(out.To).Side {
			return "", core.Refuse("C-10.1c", "an order's signal is that one friend comes under fire").Try(`Write "when" and his name.`)
		}
		out.Signal = s.Units[0]
		return "when " + g.Unit(out.Signal).Name + " is fired on", nil
	case "within":
		n, err := strconv.Atoi(strings.Join(words, ""))
		if out.Within, out.Boundary = n, g.Grammar.Goal(s); err != nil || n < 0 || out.Boundary == nil {
			return "", core.Refuse("C-10.1c", "a boundary is a number of hexes and a place").Try(`Write "within 3 Cemetery Hill".`)
		}
		return "within " + words[0] + " of " + placeText(g, s), nil
	case "post":
		out.Post = s.Cells[0]
		return "post " + placeText(g, s), nil
	}
	out.Complex = true
	return "", nil
}

func placeText(g *turn.Game, s order.Step) string {
	return strings.TrimSpace(g.Grammar.Format(order.Order{Steps: []order.Step{{Cells: s.Cells, Place: s.Place}}}))
}

// hostile reports whether an order leads to or through ground that is nearer to the enemy's troops than to its own side's, or that the enemy holds (C-10.1a).
func hostile(g *turn.Game, side core.Side, m *army.Mission) bool {
	var troops [2][]field.Cell
	for u := range g.All() {
		if u.Active() && u.IsTroops() {
			troops[u.Side.Index()] = append(troops[u.Side.Index()], u.At)
		}
	}
	ours, theirs := troops[side.Index()], troops[side.Enemy().Index()]
	lost := func(c field.Cell) bool {
		return g.Holders[c] == side.Enemy() || theirs != nil && (ours == nil || g.Field.Nearest(c, theirs) < g.Field.Nearest(c, ours))
	}
	return slices.ContainsFunc(slices.Concat(m.Via, m.Cells), lost)
}

// composeClauses makes the dispatches for the goals that a corps order gives to its divisions (C-10.5b.1).
// A complex clause makes the whole order complex (C-10.1a).
func (r *orderRules) composeClauses(d directive, whole *dispatch) ([]dispatch, *core.Refusal) {
	var clauses []dispatch
	corps := r.game.Unit(whole.To)
	for _, c := range d.clauses {
		to := r.game.Unit(c.subject)
		if r.chain.rank(corps) != army.Corps || !r.game.ServesUnder(to, corps.ID) {
			return nil, core.Refuse("C-10.5b.1", "a clause gives a goal to a part of the corps that gets the order").Try("Send %s an order of its own.", to.Name)
		}
		why := r.mayReceiveWith(corps.Side, to, clauses)
		if why != nil {
			return nil, why
		}
		clause, why := compose(r.game, c, to)
		if why != nil {
			return nil, why
		}
		clause.Stage, clause.From = inTransit, corps.ID
		whole.Complex = whole.Complex || clause.Complex
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

func (r *orderRules) addClauses(clauses []dispatch, parent int) {
	for _, clause := range clauses {
		clause.Parent = parent
		r.add(clause)
	}
}
