package view

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Help explains a topic in paragraphs; a chart is one paragraph of several lines.
func Help(g *turn.Game, topic string) ([]string, error) {
	topic = strings.ToLower(strings.TrimSpace(topic))
	var found []string
	topics := []string{"orders", "standing", "conditions", "later", "options", "charts"}
	found = append(found, conditionHelp(g, topic)...)
	for _, v := range verbs(g) {
		if topics = append(topics, v.Word); topic == v.Word || topic == "orders" {
			found = append(found, v.Form+": "+v.Help)
		}
	}
	for _, d := range g.Decisions() {
		if topics = append(topics, d.Name); topic == d.Name || topic == "standing" {
			found = append(found, fmt.Sprintf("standing %s %s: %s The default is %s.", d.Name, strings.Join(d.Values, "|"), d.Help, d.Values[0]))
		}
	}
	for _, o := range g.House[1:] {
		if topics = append(topics, o.Name); topic == o.Name || topic == "options" {
			found = append(found, "Option "+o.Name+": "+o.Help)
		}
	}
	for _, chart := range g.Charts {
		if name, _, _ := strings.Cut(chart.Title, ":"); topic == "charts" || strings.EqualFold(topic, name) {
			found = append(found, chart.Title+".", strings.Join(chart.Lines, "\n"))
		}
	}
	if c, err := g.Locate(strings.TrimPrefix(topic, g.Field.Noun())); found == nil && topic != "" && err == nil {
		found = describeCell(g.Field, c)
	}
	switch {
	case topic == "":
		return overview(g), nil
	case found == nil && topic == "options":
		return []string{"No option is on in this game."}, nil
	case found == nil:
		return nil, fmt.Errorf("there is no help on %q; try orders, standing, conditions, later, options, charts or an order word.%s", topic, core.DidYouMean(topic, topics))
	}
	return found, nil
}

// conditionHelp explains conditions or orders for later, if the topic is one of their words.
func conditionHelp(g *turn.Game, topic string) []string {
	switch topic {
	case "conditions", "condition", "if", "unless", "else", "otherwise":
		return []string{
			`STEP else STEP: the first that is still legal when its phase comes, as in "UNIT fire ENEMY else ENEMY".`,
			`STEP if CONDITION, STEP unless CONDITION: a condition on one step. "if CONDITION: ORDER" and "unless CONDITION: ORDER" cover a whole line, or an answer.`,
			`A condition is like "UNIT is routed", "UNIT is below half strength", "LEADER has 30% losses", "UNIT is at PLACE", "UNIT is with UNIT", "UNIT is next to UNIT", ` +
				`"enemy within 3 of UNIT", "we hold OBJECTIVE", "odds are at least 2:1", "after 2pm" or "it is turn 4". Each may have "not". Join several with "and" or with "or", but not with both.`,
			"The states that you can test are " + core.List(append([]string{order.Visible}, turn.NewReader(g, g.First).StateWords()...), "and") + ".",
			"A condition is tested when its step's phase comes, on what you know then: what your report would not show counts as not so. A check shows both branches.",
		}
	case "later", "when", "until", "next turn":
		return []string{
			`"next turn: ORDER", "turn 4: ORDER" or "at 11am: ORDER": the order waits for that turn. "when CONDITION: ORDER" waits for any number of turns, and acts once.`,
			`"ORDER until CONDITION, then ORDER": the first order stands, turn after turn, until the condition holds.`,
			`An order for later is secret, ends no turn, and can be sent at any time. If it is illegal when it is due, it is skipped. ` +
				`A line for its unit in that turn replaces it, and "cancel UNIT" or "cancel all" drops it.`,
		}
	}
	return nil
}

// describeCell gives a cell's terrain, height and neighbours.
func describeCell(f *field.Field, c field.Cell) []string {
	var neighbours, facings []string
	for _, l := range f.Links(c) {
		if neighbours = append(neighbours, f.Name(l.To)); f.HasAreas() && slices.Contains(f.Facings(c), l.Dir) {
			facings = append(facings, f.Name(l.To))
		}
	}
	text := fmt.Sprintf("The %s %s is %s, at %d feet. Its neighbours, clockwise, are %s.",
		f.Noun(), f.Name(c), f.At(c).Cover, f.At(c).Feet, core.List(neighbours, "and"))
	if f.HasAreas() {
		text += fmt.Sprintf(" It holds a strength of %d, and infantry there can face %s.", f.Capacity(c), core.List(facings, "or"))
	}
	return []string{text}
}

func overview(g *turn.Game) []string {
	var words []string
	for _, v := range verbs(g) {
		words = append(words, v.Word)
	}
	return []string{
		"Write your orders in plain English, or in the short form: one unit to a line, its name, then its steps parted by commas. " +
			"If a line is not understood, nothing runs. Whatever follows a # is passed over.",
		"A sheet is your whole turn. It is checked before any die is rolled: if a line is wrong nothing runs, and you are told why. An order that the dice overtake is skipped.",
		"To move a whole command, give its leader a formation order. The staff carries it out every turn until you replace it, and a unit's own line overrides it.",
		`A step may have a condition or a second choice, as in "UNIT fire ENEMY if ENEMY is routed else move ` + strings.ToUpper(g.Field.Noun()) + `", and an order may wait: "next turn: UNIT hold".`,
		"The order words of this game are " + core.List(words, "and") + ".",
		`Ask "help orders" for all of them, "help standing" for standing orders, "help conditions", "help later", "help options", "help charts", "help" and a place for its ground, or "rule ID" for a rule.`,
	}
}
