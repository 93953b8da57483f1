package command

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"adjutant/rules"
)

// A Kind says what sort of command a line is.
type Kind int

// The kinds of line. Check, Go, Clear and Say mean something only in a player's sheet.
const (
	Other Kind = iota // an order, a referee's command or talk
	Query             // asks for something and changes nothing, as `status` does
	Seat              // one of seatCommands
	Check             // asks for a dry run
	Go                // runs the draft
	Clear             // empties the draft, or drops the lines of the unit in Rest
	Say               // has a message for the opponent in Rest
)

// A Line is one line of a seat's reply, with its kind.
type Line struct {
	Kind       Kind
	Verb, Rest string
	// AnySeat marks a seat's command that the referee and observers may give too, even after the game is over.
	AnySeat bool
	// Alone marks one that may change the position, and so must not share a mail with orders.
	Alone bool
	// Past marks a query for an earlier turn. Turn is then the word that should be its number.
	Past bool
	Turn string
}

// Short reports whether the line has too few words to be talk that happens to begin with a verb.
func (l Line) Short() bool { return len(strings.Fields(l.Rest)) <= longestTopic }

var shortLeave = pattern(`off|(\d+[a-z])+`)

// SpellsOutLeave reports whether the line is `away` with its time in words, as an automatic reply might have it.
func (l Line) SpellsOutLeave() bool {
	return l.Kind == Seat && l.Verb == "away" && !shortLeave.MatchString(l.Rest)
}

func pattern(text string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(` + text + `)$`) }

const aDraw = `(a |the |your )?draw( offer)?`

var aTurn = pattern(`(?:(?:of|on|for|at) )?turn(?: #?([^ ,]+)|(\d+))?(?:,? please)?`)

// seatCommands gives the syntax of the commands with which a person manages his
// seat or deals with his opponent. Package play has the handler of each.
var seatCommands = map[string]struct {
	rest           *regexp.Regexp // what may follow the verb; a line with anything else is talk
	anySeat, alone bool
}{
	"zone":    {rest: pattern(`\S*|.*[/+].*|(UTC|GMT).*`), anySeat: true},
	"alias":   {rest: pattern(`\S*|.*@.*`), anySeat: true},
	"key":     {rest: pattern(`|confirm|cancel|[0-9a-f ]{16,}`), anySeat: true},
	"encrypt": {rest: pattern(`on|off`), anySeat: true},
	"json":    {rest: pattern(`on|off`), anySeat: true},
	"pad":     {rest: pattern(`on|off`)},
	"page":    {rest: pattern(`reset`), anySeat: true},
	"reports": {rest: pattern(`brief|full|short|long|on|off`), anySeat: true},
	"away":    {rest: pattern(`\S*|.*(\d|day|week|month|until).*`)},
	"appeal":  {rest: pattern(`.*`)},
	"offer":   {rest: pattern(aDraw)},
	"accept":  {rest: pattern(aDraw), alone: true},
	"decline": {rest: pattern(`|` + aDraw)},
	"concede": {rest: pattern(`|(the )?game`), alone: true},
	"resign":  {rest: pattern(`|(the )?game`), alone: true},
	"confirm": {rest: pattern(`|concede`), alone: true},
	"claim":   {rest: pattern(`\S*|the game`), alone: true},
	"agree":   {rest: pattern(`\d*`), alone: true},
}

// SeatVerbs holds the verbs of the seats' commands, in alphabetical order.
var SeatVerbs = slices.Sorted(maps.Keys(seatCommands))

// firstPerson matches "I concede" and the like, which is how people often write those commands.
var firstPerson = regexp.MustCompile(`(?i)^I (concede|resign|offer|accept)\b`)

func plays(role rules.Viewer) bool { return role != rules.Referee && role != rules.Observer }

// Read says what a line is, when it comes from a player, the referee or an observer.
func Read(line string, role rules.Viewer) Line {
	verb, rest := Split(firstPerson.ReplaceAllString(line, "$1"))
	if verb == "appeal" {
		rest = WordsAfter(line)
	}
	l := Line{Verb: verb, Rest: rest}
	switch syntax, known := seatCommands[verb]; {
	case known && syntax.rest.MatchString(rest) && (syntax.anySeat || plays(role)):
		l.Kind, l.AnySeat, l.Alone = Seat, syntax.anySeat, syntax.alone
	case (verb == "map" || verb == "report") && aTurn.MatchString(rest):
		words := aTurn.FindStringSubmatch(rest)
		l.Kind, l.Past, l.Turn = Query, true, words[2]+words[3]
	case verb == "map", verb == "los", verb == "help", verb == "rule" && !strings.Contains(rest, " "),
		rest == "" && (verb == "status" || verb == "games" || verb == "scenarios"):
		l.Kind = Query
	case verb == "check" && rest == "":
		l.Kind = Check
	case verb == "go" && rest == "" && !strings.Contains(line, "?"):
		l.Kind = Go
	case verb == "clear" && l.Short():
		l.Kind = Clear
	case verb == "say" && rest != "":
		l.Kind, l.Rest = Say, WordsAfter(line)
	}
	return l
}

// Acts reports whether a line, if it were obeyed, would clearly be a command that does something.
func Acts(line string, role rules.Viewer) bool {
	verb, rest := Split(line)
	return plays(role) && rest == "" && slices.Contains([]string{"check", "go", "clear"}, verb) ||
		role == rules.Referee && IsRuling(verb) ||
		Read(line, role).Kind == Seat && Line{Rest: rest}.Short()
}

// Begins reports whether a line opens as a command does, and so is not the wrapped end of the line above.
func Begins(line string, role rules.Viewer) bool {
	verb, rest := Split(line)
	next, _ := Split(rest)
	return Read(line, role).Kind == Seat || verb == "say" || verb == "check" && IsRuling(next) ||
		slices.Contains(topics, verb) && Line{Rest: rest}.Short() ||
		role == rules.Referee && (IsRuling(verb) || nearestRuling(verb) != "")
}

// topics are the words, besides the verbs of seatCommands, that the players' list of commands explains.
var topics = []string{"check", "go", "clear", "draft", "drafts", "status", "map", "los", "report", "help", "rule", "say", "draw", "deadline", "deadlines", "games", "pad", "json"}

// IsTopic reports whether `help` with this word is answered by the players' list of commands, and not by the engine.
func IsTopic(word string) bool {
	return slices.Contains(topics, word) || slices.Contains(SeatVerbs, word)
}
