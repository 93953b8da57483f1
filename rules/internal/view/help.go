package view

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Help explains a topic in paragraphs; a chart is one paragraph of several lines.
func Help(g *turn.Game, topic string) ([]string, error) {
	topic = strings.ToLower(strings.TrimSpace(topic))
	var found []string
	topics := []string{"orders", "standing", "options", "charts"}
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
		return nil, fmt.Errorf("there is no help on %q; try orders, standing, options, charts or an order word.%s", topic, core.DidYouMean(topic, topics))
	}
	return found, nil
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
		"Write one unit to a line: its name, then its steps parted by commas. Case and small words such as to and at do not matter, and a remark can follow a #.",
		"A sheet is your whole turn. It is checked before any die is rolled: if a line is wrong nothing runs, and you are told why. An order that the dice overtake is skipped.",
		"To move a whole command, give its leader a formation order. The staff carries it out every turn until you replace it, and a unit's own line overrides it.",
		"The order words of this game are " + core.List(words, "and") + ".",
		`Ask "help orders" for all of them, "help standing" for standing orders, "help options", "help charts", "help" and a place for its ground, or "rule ID" for a rule.`,
	}
}
