package adjudicator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"adjutant/adjudicator/internal/command"
	"adjutant/rules"
	"adjutant/scenarios"
)

// shortest holds the shortest scenario of each rule system.
var shortest = sync.OnceValues(func() ([]rules.Summary, error) {
	all, err := rules.List(scenarios.FS())
	return slices.CompactFunc(all, func(a, b rules.Summary) bool { return a.System == b.System }), err
})

// inEverySystem runs a test on a game of each rule system, with all the secrets that it allows.
func inEverySystem(t *testing.T, test func(*testing.T, func(*Settings))) {
	t.Parallel()
	summaries, err := shortest()
	if err != nil {
		t.Fatal(err)
	}
	for _, summary := range summaries {
		t.Run(summary.System, func(t *testing.T) {
			test(t, func(s *Settings) {
				s.Scenario = summary.ID
				if slices.ContainsFunc(summary.Options, func(o rules.Option) bool { return o.Name == "fog" }) {
					s.Options = []string{"fog"}
				}
			})
		})
	}
}

func (c *club) game() *rules.Game {
	s, err := c.games.Read("ridge")
	c.must(nil, err)
	return s.Game
}

var holders = map[rules.Side]string{rules.Union: union, rules.Confederate: rebel}

type lowDice struct{}

func (lowDice) Roll(int) int { return 1 }

// troops returns a side's units on the map that have strength to lose.
func (c *club) troops(side rules.Side) []rules.Counter {
	return slices.DeleteFunc(c.game().View(rules.Referee, nil).Counters, func(u rules.Counter) bool {
		return u.Side != side || u.At == "" || u.Strength < 2
	})
}

// freeCells returns the nearest empty cells in which a piece may be placed.
func (c *club) freeCells(u rules.Counter, n int) (free []string) {
	game := c.game()
	view := game.View(rules.Referee, nil)
	cells := slices.DeleteFunc(slices.Clone(view.Board.Cells), func(cell rules.Shape) bool {
		return slices.ContainsFunc(view.Counters, func(other rules.Counter) bool { return other.At == cell.Name })
	})
	far := func(cell rules.Shape) float64 { return math.Hypot(cell.Centre.X-u.Centre.X, cell.Centre.Y-u.Centre.Y) }
	slices.SortStableFunc(cells, func(a, b rules.Shape) int { return cmp.Compare(far(a), far(b)) })
	for _, cell := range cells {
		if _, err := game.Known(rules.Referee).Edit("set "+u.Name+" at "+cell.Name, lowDice{}); err == nil {
			if free = append(free, cell.Name); len(free) == n {
				return free
			}
		}
	}
	c.Fatalf("%s can be put nowhere", u.Name)
	return nil
}

func TestEveryCommandInEverySystem(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		t.Parallel()
		t.Run("by mail", func(t *testing.T) {
			c := newClub(t, scenario, within3d)
			c.useEveryRuling(func(command string, keys ...[]byte) (string, bool) {
				m := c.replyWith(umpire, command, keys...)[umpire]
				return m.text, m.kind != "refusal"
			})
		})
		t.Run("in the shell", func(t *testing.T) {
			c := newClub(t, scenario, within3d)
			c.useEveryRuling(func(command string, keys ...[]byte) (string, bool) {
				said, err := c.referee("ridge", command, keys...)
				c.collect()
				return fmt.Sprint(said, err), err == nil
			})
		})
	})
}

// A ruledStep is a command, and what must hold after it.
type ruledStep struct {
	command string
	holds   func() bool
}

func (c *club) useEveryRuling(give func(string, ...[]byte) (answer string, done bool)) {
	u, enemy := c.troops(rules.Union)[0], c.troops(rules.Confederate)[0]
	if _, done := give("set " + u.Name + " at " + enemy.At); done {
		c.Errorf("%s was put among the enemy", u.Name)
	}
	if _, done := give("retry"); done {
		c.Error("a mail was retried, and none had been set aside")
	}
	used, key := map[string]bool{"retry": true}, newSigner(c.T).public()
	var answer string
	for _, step := range c.everyRuling(u, &answer) {
		line := step.command
		if line == "as" {
			side := c.game().Waiting()[0].Side
			line = fmt.Sprintf("as %s %s", side, strings.Join(c.game().Suggest(side, "staff", 1), "; "))
		}
		var done bool
		if answer, done = give(line, key); !done || !step.holds() {
			c.Fatalf("%s has not had its effect:\n%.900s", line, answer)
		}
		used[command.ReadRuling(line).Verb] = true
	}
	if len(used) != len(command.RefereeVerbs) {
		c.Errorf("only these were used: %v", used)
	}
	export, _ := c.exportGame("ridge")
	c.must(Verify(export, c.now().Head))
}

func (c *club) everyRuling(u rules.Counter, answer *string) []ruledStep {
	cell, points := c.freeCells(u, 1)[0], c.now().Points["union"]
	unit := func() Unit { return c.unit(u.Name) }
	told := func(to, words string) func() bool { return func() bool { return c.latest[to].has(words) } }
	said := func(words string) func() bool { return func() bool { return strings.Contains(*answer, words) } }
	return []ruledStep{
		{"vp union +3", func() bool { return c.now().Points["union"] == points+3 }},
		{"set " + u.Name + " at " + cell, func() bool { return unit().At == cell }},
		{fmt.Sprint("set ", u.Name, " strength ", u.Strength-1), func() bool { return unit().Strength == u.Strength-1 }},
		{"set " + u.Name + " paroled", func() bool { return slices.Contains(unit().State, "paroled") }},
		{"set " + u.Name + " paroled off", func() bool { return !slices.Contains(unit().State, "paroled") }},
		{"remove " + u.Name, func() bool {
			return !slices.ContainsFunc(c.troops(rules.Union), func(o rules.Counter) bool { return o.Name == u.Name })
		}},
		{"restore " + u.Name + " at " + cell, func() bool { return unit().At == cell }},
		{"option surrender off", told(rebel, "surrender is now off")},
		{"pause", func() bool { return c.now().Paused }},
		{"resume", func() bool { return !c.now().Paused }},
		{"deadline +2d", func() bool { return c.now().Waiting[0].Due.Equal(noon.Add(5 * day)) }},
		{"announce Play on", told(union, "Play on")},
		{"as", told(rebel, "has given orders for")},
		{"force", told(union, "has had the staff answer")},
		{"rollback 1", func() bool { return unit().At == u.At && unit().Strength == u.Strength }},
		{"observer add " + dan, told(dan, "invites you to watch")},
		{"replace union " + carol, told(carol, "How to play")},
		{"key union", told(carol, "registered an OpenPGP key")},
		{"resend confederate", told(rebel, "sent again")},
		{"history", said("rollback to 1")},
		{"show 1", said("Order: vp union +3")},
		{"end confederate", func() bool { return c.now().Winner == "confederate" && c.latest[carol].kind == "final" }},
	}
}

// untilHandshake has the staff play both sides until one is asked a question, and returns who.
func (c *club) untilHandshake() (asked string) {
	help, _ := c.game().Help("standing")
	var asks []string
	for _, choice := range regexp.MustCompile(`standing \S+ (\w+\|)*ask\b`).FindAllString(strings.Join(help, "\n"), -1) {
		asks = append(asks, strings.Join(strings.Fields(choice)[:2], " ")+" ask")
	}
	give := func(line string) { c.must(c.referee("ridge", line)) }
	if asks != nil {
		give("as union " + strings.Join(asks, "; "))
		give("as confederate " + strings.Join(asks, "; "))
	}
	for {
		waiting := c.game().Waiting()
		if len(waiting) == 0 {
			c.Fatal("the game has ended with no question")
		}
		if waiting[0].Kind == rules.PromptQuestion {
			c.collect()
			return holders[waiting[0].Side]
		}
		give("force " + string(waiting[0].Side))
	}
}

// agreement is the line with which the referee's opponent consents to the latest request.
func (c *club) agreement() string {
	m, err := c.games.Read("ridge")
	c.must(nil, err)
	if n := m.Consenter().ConsentRequests; n > 1 {
		return fmt.Sprint("agree ", n)
	}
	return "agree"
}

func TestRulingsInTheMiddleOfAHandshake(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		c := newClub(t, scenario)
		asked := c.untilHandshake()
		question, before := c.latest[asked], c.now().Entry
		about := c.game().Waiting()[0].Questions[0].Unit
		for _, command := range []string{"remove " + about, fmt.Sprint("rollback ", before), "rollback 0"} {
			c.shell(command)
			entry := c.now().Entry
			if c.want(c.post(question.answer("auto")), asked, "refusal"); c.now().Entry != entry {
				t.Fatalf("after %s, the old question was answered", command)
			}
			if command == fmt.Sprint("rollback ", before) {
				// The same question is back, under a new ticket.
				question = c.latest[asked]
				if got := c.reply(asked, "auto\ncheck"); got[asked].kind != "check" || !question.has("your answer, please") {
					t.Fatalf("the question did not come back:\n%.900s", question.text)
				}
			}
		}
	})
}

// In some systems both sides owe a sheet at once.
func TestDeadlinesInEverySystem(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		c := newClub(t, scenario, within3d, func(s *Settings) { s.Late, s.Grace = "staff", "0" })
		owing := c.game().Waiting()
		if len(owing) == 2 {
			c.reply(holders[owing[1].Side], "auto")
		}
		c.want(c.pass(2*day), holders[owing[0].Side], "notice")
		c.pass(day)
		c.says(holders[owing[0].Side], "the staff has answered for you")
		c.wantDue(6 * day)

		owing = c.game().Waiting()
		c.pass(3 * day)
		for _, p := range owing {
			c.says(umpire, "The "+p.Side.Title()+" player has missed the deadline")
		}
		c.wantDue(9 * day)
	})
}

// A ruling that the true position forbids is refused only if he can see why.
func TestRefereeWhoPlaysCannotFeelForTheEnemy(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		c := newClub(t, scenario, refereePlaysUnion)
		asReferee, own, enemies := c.latest[union], c.troops(rules.Union)[0], c.troops(rules.Confederate)
		known := c.game().View(rules.Viewer(rules.Union), nil).Counters
		for _, enemy := range []rules.Counter{enemies[0], enemies[len(enemies)-1]} {
			got := c.rule(asReferee, "set "+own.Name+" at "+enemy.At)
			if slices.ContainsFunc(known, func(k rules.Counter) bool { return k.At == enemy.At }) {
				c.want(got, union, "refusal")
				continue
			}
			c.want(got, union, "notice", rebel, "notice")
			c.want(c.reply(rebel, c.agreement()), union, "notice", rebel, "notice")
			c.hides(union, enemy.Name)
		}
		// What he cannot see, he can still rule on.
		enemy, _ := c.leastKnown(rules.Confederate)
		typed := fmt.Sprintf("set %s at %s\nset %[1]s strength 1\nremove %[1]s", enemy.Name, c.freeCells(enemy, 1)[0])
		c.want(c.rule(asReferee, typed+"\ncheck"), union, "check")
		c.want(c.rule(asReferee, typed), union, "notice", rebel, "notice")
		c.wantEntry(0)
		c.reply(rebel, c.agreement())
		c.wantEntry(3)
	})
}

// varying is what differs between the mails of two games that are alike: tickets, and the footer.
var varying = regexp.MustCompile(`[A-Z2-9]{13}|(?s:Adjutant, game ridge.*)`)

// Two games differ only in what the referee does to a piece. Whoever cannot tell
// their positions apart must not be able to tell their mails apart either.
func TestAnnouncementsGiveAwayNoSecret(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		c := newClub(t, scenario)
		c.shell("observer add " + dan)
		c.reply(dan, "join")
		start := c.now().Entry
		if c.compareRulings(start, rules.Union, "as union standing surrender grant", "as union standing surrender refuse") != 2 {
			t.Error("a standing order shows on the map")
		}
		for _, side := range []rules.Side{rules.Union, rules.Confederate} {
			u, hidden := c.leastKnown(side)
			cells, set := c.freeCells(u, 2), "set "+u.Name
			secrets := c.compareRulings(start, side, fmt.Sprint(set, " strength ", u.Strength), fmt.Sprint(set, " strength ", u.Strength-1)) +
				c.compareRulings(start, side, set+" at "+cells[0], set+" at "+cells[1])
			if !hidden {
				continue
			}
			if secrets == 0 {
				t.Errorf("%s is hidden, and yet no ruling on it was a secret", u.Name)
			}
			c.shell(set + " strength 1 because of the heat")
			c.says(holders[side], "of the heat")
			for _, to := range []string{holders[side.Enemy()], dan} {
				c.says(to, "From the referee")
				c.hides(to, "of the heat")
			}
			c.shell(fmt.Sprint("rollback ", start))
		}
	})
}

// leastKnown returns a unit whose strength the enemy cannot see, and failing that any.
func (c *club) leastKnown(side rules.Side) (_ rules.Counter, hidden bool) {
	troops, known := c.troops(side), c.game().View(rules.Viewer(side.Enemy()), nil).Counters
	i := slices.IndexFunc(troops, func(u rules.Counter) bool {
		return !slices.ContainsFunc(known, func(k rules.Counter) bool { return k.Name == u.Name && k.Strength > 0 })
	})
	return troops[max(i, 0)], i >= 0
}

// compareRulings returns from how many of a side's enemy and the observer the difference is a secret.
func (c *club) compareRulings(start int, side rules.Side, pair ...string) (secrets int) {
	readers := map[string]rules.Viewer{holders[side.Enemy()]: rules.Viewer(side.Enemy()), dan: rules.Observer}
	var views, mails [2]map[string]string
	for i, command := range pair {
		got, game := c.shell(command), c.game()
		views[i], mails[i] = map[string]string{}, map[string]string{}
		for to, viewer := range readers {
			views[i][to], mails[i][to] = asJSON(game.View(viewer, nil).Counters), varying.ReplaceAllString(got[to].text, "")
		}
		c.shell(fmt.Sprint("rollback ", start))
	}
	for to := range readers {
		if views[0][to] != views[1][to] {
			continue
		}
		if secrets++; mails[0][to] != mails[1][to] {
			c.Errorf("%s can tell %q from %q:\n%.900s\n%.900s", to, pair[0], pair[1], mails[0][to], mails[1][to])
		}
	}
	return secrets
}

func asJSON(counters []rules.Counter) string {
	data, _ := json.Marshal(counters)
	return string(data)
}
