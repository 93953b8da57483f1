package order

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// maxTests is the most tests that a condition may join.
const maxTests = 8

// pattern is one way to say a fact, in plain words, once "not" and the comparison are taken out.
type pattern struct {
	*regexp.Regexp
	test     Test // what the words leave unsaid
	compares bool // a comparison may be given, and must be if test has none
}

func newPattern(shape string, test Test, compares bool) pattern {
	shape = strings.NewReplacer(
		"WHO", `(?P<who>@\d+|enemy|friend)`, "OTHER", `(cell )?(?P<other>@?\d+|enemy|friend)`, "AMOUNT", `(?P<n>\d{1,4})(?P<percent> percent)?`, "NUMBER", `(?P<n>\d{1,4})`,
	).Replace(shape)
	return pattern{regexp.MustCompile("^" + shape + "$"), test, compares}
}

// patterns are tried in order.
var patterns = []pattern{
	newPattern(`(WHO )?(at )?is:(?P<word>\S+)`, Test{Fact: State}, false),
	newPattern(`(WHO )?(?P<link>at|with) OTHER`, Test{Fact: Distance, Compare: "<="}, false),
	newPattern(`(WHO )?next( OTHER)?`, Test{Fact: Distance, Compare: "<=", N: 1}, false),
	newPattern(`(WHO )?within NUMBER( cell)?( from)?( OTHER)?`, Test{Fact: Distance, Compare: "<="}, false),
	newPattern(`(WHO )?(at )?NUMBER( cell)? from OTHER`, Test{Fact: Distance, Compare: "="}, true),
	newPattern(`WHO (holds|takes) OTHER`, Test{Fact: Holder}, false),
	newPattern(`OTHER (holds|takes) by WHO`, Test{Fact: Holder}, false),
	newPattern(`WHO losses OTHER`, Test{Fact: Holder, Not: true}, false),
	newPattern(`(WHO )?(at )?strength (at )?AMOUNT`, Test{Fact: Strength, Compare: "="}, true),
	newPattern(`(WHO )?(at )?AMOUNT (100 percent )?strength`, Test{Fact: Strength, Compare: "="}, true),
	newPattern(`WHO (at )?AMOUNT`, Test{Fact: Strength}, true),
	newPattern(`(WHO )?losses (at )?AMOUNT( strength)?`, Test{Fact: Losses, Compare: ">="}, true),
	newPattern(`(WHO )?(takes |at )?AMOUNT( strength)? losses`, Test{Fact: Losses, Compare: ">="}, true),
	newPattern(`(WHO )?takes losses`, Test{Fact: Losses, Compare: ">=", N: 1}, false),
	newPattern(`(friend )?odds (at )?NUMBER(:|-| to |-to-)(?P<per>[1-9]\d?)`, Test{Fact: Odds, Compare: ">="}, true),
	newPattern(`(friend |at )?NUMBER(:|-| to |-to-)(?P<per>[1-9]\d?) odds`, Test{Fact: Odds, Compare: ">="}, true),
}

// comparisons are the plain words that compare. Those that are not signs serve one fact only.
var comparisons = map[string]Test{
	"<": {Compare: "<"}, "<=": {Compare: "<="}, "=": {Compare: "="}, ">=": {Compare: ">="}, ">": {Compare: ">"},
	"worse": {Fact: Odds, Compare: "<"}, "or-worse": {Fact: Odds, Compare: "<="}, "or-better": {Fact: Odds, Compare: ">="}, "better": {Fact: Odds, Compare: ">"},
	"before": {Fact: Time, Compare: "<"}, "or-earlier": {Fact: Time, Compare: "<="}, "or-later": {Fact: Time, Compare: ">="}, "after": {Fact: Time, Compare: ">"},
}

// Condition reads what follows "if". It refuses a text unless it understands every word. The Reader must have a Scenario.
func (r Reader) Condition(text string) (Condition, *core.Refusal) {
	words, names, why := r.plainWords(text[:min(len(text), MaxLine+1)])
	if why != nil {
		return Condition{}, why
	}
	c, parts := Condition{Any: slices.Contains(words, "or")}, splitTests(words)
	switch {
	case c.Any && slices.Contains(words, "and"):
		return c, core.Refuse("", `a condition cannot mix "and" with "or"`).Try(`Write "if A or B: ORDER if C", which needs both its conditions.`)
	case len(parts) > maxTests || len(text) > MaxLine:
		return c, core.Refuse("", "a condition may join at most %d tests, in %d characters", maxTests, MaxLine)
	case len(parts) > 1 && strings.HasPrefix(strings.ToLower(strings.TrimSpace(text)), "not "):
		return c, core.Refuse("", `this does not show how much "not" covers`).Try(`Put "not" after each name, or write "unless".`)
	}
	for _, part := range parts {
		t, understood := r.readTest(part, names)
		if borrows := t.Who == (Party{}) && (t.Fact == State || t.Fact == Strength || t.Fact == Distance); !understood ||
			borrows && len(c.Tests) > 0 && c.Tests[len(c.Tests)-1].Who != (Party{}) {
			return c, core.Refuse("", "%q is not a condition that I can test", strings.TrimSpace(text)).Try(
				`Write one like "UNIT is routed", "UNIT is at PLACE", "UNIT's strength is below 8", "UNIT has 30%% losses", ` +
					`"enemy within 3 of UNIT", "we hold OBJECTIVE", "odds are at least 2:1" or "after 2pm", and put a comma after it. Ask "help conditions".`)
		}
		if why := r.checkTest(&t); why != nil {
			return c, why
		}
		c.Tests = append(c.Tests, t)
	}
	return c, nil
}

// splitTests cuts plain words at each "and" and "or". It fills in what is shared in "Gamble or Devin is routed" and in
// "Gamble is routed or shattered", but not where "not" leaves that in doubt.
func splitTests(words []string) [][]string {
	parts := [][]string{nil}
	for _, word := range words {
		if word == "and" || word == "or" {
			parts = append(parts, nil)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], word)
		}
	}
	isName := func(word string) bool { return word[0] == '@' }
	named := func(part []string) bool {
		return len(part) > 0 && (isName(part[0]) || part[0] == Enemy || part[0] == Friend)
	}
	whole := slices.IndexFunc(parts, func(part []string) bool { return len(part) != 1 || !isName(part[0]) })
	for i, part := range parts {
		switch {
		case i < whole && named(parts[whole]) && !needsObject.MatchString(strings.Join(parts[whole], " ")):
			parts[i] = slices.Concat(part, parts[whole][1:])
		case i > 0 && named(parts[i-1]) && predicate.MatchString(strings.Join(part, " ")):
			if parts[i] = slices.Concat(parts[i-1][:1], part); slices.Contains(parts[i-1], "not") && !slices.Contains(part, "not") {
				parts[i] = nil
			}
		}
	}
	return parts
}

// predicate matches the plain words of a test that goes on from the one before, and needsObject those of a distance to
// nothing. A bare "30% losses" is no predicate: it is said of the piece that is given the order.
var (
	predicate   = regexp.MustCompile(`^(not )?(be |is:|at |with |next|within |holds |takes |[<>=]|[^@]*strength$)`)
	needsObject = regexp.MustCompile(`(next|within \d+( cell)?)$`)
)

// readTest reads the plain words of one test, and reports whether it could.
func (r Reader) readTest(words []string, names []Party) (Test, bool) {
	var said Test
	var rest []string
	for _, word := range words {
		if word == "not" && !said.Not {
			said.Not = true
		} else if c, compares := comparisons[word]; compares && said.Compare == "" {
			said.Fact, said.Compare = c.Fact, c.Compare
		} else if word != "be" && (word != "it" || rest == nil) { // a pronoun is no subject, except of the time
			rest = append(rest, word)
		}
	}
	text := strings.Join(rest, " ")
	for _, p := range patterns {
		t, fits := r.match(p, text, names)
		if fits && (said.Compare == "" || p.compares) && (said.Fact == "" || said.Fact == t.Fact && r.Answers == nil) {
			t.Not, t.Compare = t.Not != said.Not, cmp.Or(said.Compare, t.Compare)
			return t, t.Compare != "" || !p.compares
		}
	}
	return r.timeTest(said, text)
}

// match fills in a pattern's test from a text, and reports whether the text fits.
func (r Reader) match(p pattern, text string, names []Party) (Test, bool) {
	t, found := p.test, p.FindStringSubmatch(text)
	party := func(word string) Party {
		if i, err := strconv.Atoi(word[1:]); word[0] == '@' && err == nil && i < len(names) {
			return names[i]
		}
		if word == Enemy || word == Friend {
			return Party{Group: word}
		}
		c, _ := r.field.Parse(word)
		return Party{Cell: c}
	}
	for i, word := range found {
		switch name := p.SubexpNames()[i]; {
		case word == "":
		case (name == "who" || name == "other") && party(word) == Party{}:
			return t, false
		case name == "who":
			t.Who = party(word)
		case name == "other":
			t.Other = party(word)
		case name == "word":
			t.Word = word
		case name == "n":
			t.N, _ = strconv.Atoi(word)
		case name == "per":
			t.Per, _ = strconv.Atoi(word)
		case name == "percent":
			t.Per = 100
		}
	}
	if i := p.SubexpIndex("link"); found != nil && i > 0 && t.Other.isGround() != (found[i] == "at") {
		return t, false
	}
	if t.Fact == Strength || t.Fact == Losses { // a leader's are always his command's
		t.Who.Command = false
	}
	if t.Fact == Strength && t.Compare == "=" && t.Per != 0 { // "at half strength" covers less, and "at full strength" more
		t.Compare = map[bool]Comparison{true: "<=", false: ">="}[t.N < 100]
	}
	if t.Fact == Holder && t.Who.Unit != army.Nobody && !t.Not { // a unit holds the ground that it stands on
		t.Fact, t.Compare = Distance, "<="
		return t, found != nil && t.Other.isGround() && !strings.Contains(text, "takes")
	}
	return t, found != nil && !t.Who.isGround() && (t.Fact != Holder || t.Who.Group != "" && t.Other.isGround())
}

// checkTest refuses a test that has no one meaning, or that could never be true.
func (r Reader) checkTest(t *Test) *core.Refusal {
	for _, p := range []Party{t.Who, t.Other} {
		if p.Unit != army.Nobody && !r.InPlay(p.Unit) {
			return core.Refuse("", "%s is not in this game", r.piece(p).Name).Try("The roster in your report names those who are.")
		}
	}
	switch ofUnit := t.Fact == State || t.Fact == Strength || t.Fact == Losses; {
	case ofUnit && (t.Who.Group != "" || t.Who.Command):
		return core.Refuse("", "this does not say whose %s is meant", t.Fact).Try("Name a unit.")
	case t.Fact == State:
		return r.checkState(t)
	case ofUnit && r.SecretRecords && t.Who.Unit != army.Nobody && r.piece(t.Who).Side != r.Side:
		return core.Refuse("", "you are never told an enemy's %s in this game", t.Fact).Try("Test what shows on the map.")
	case t.Fact == Holder && r.Objective(t.Other) == nil:
		place := r.formatParty(t.Other)
		return core.Refuse("", "%s is not one of the objectives, so nobody holds it", place).Try(`Write "enemy is at %s", or name an objective.`, place)
	case t.Fact == Distance && t.Other == Party{} && t.Who.Group != Enemy && (t.Who.Unit == army.Nobody || r.piece(t.Who).Side == r.Side):
		return core.Refuse("", "this does not say what the distance is from").Try(`Name both ends, as in "enemy within 3 of UNIT".`)
	}
	return nil
}

func (r Reader) checkState(t *Test) *core.Refusal {
	who := r.piece(t.Who)
	switch {
	case !r.printsState(t.Word):
		return core.Refuse("", "no unit is ever %s in this game", t.Word).Try("Its states are %s.", core.List(r.StateWords(), "and"))
	case t.Who.Unit == army.Nobody:
	case army.Formation(t.Word).Deployed() || army.Formation(t.Word).Marching():
		return who.MayForm(army.Formation(t.Word), "")
	case t.Word == "fired" && who.Kind == army.Infantry:
		return core.Refuse("", `no roster marks infantry as "fired"`).Try("Test what its fire has done, such as a unit's losses.")
	case !who.IsCombatUnit() && !slices.Contains(strings.Fields("visible last-seen arriving eliminated departed repl out-of-command"), t.Word):
		return core.Refuse("", "%s is no combat unit, and is never %s", who.Name, t.Word).Try("Name one of his units, or test his command's losses.")
	}
	return nil
}
