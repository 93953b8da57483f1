package play

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

const (
	unionAddress = "union@example.test"
	carol        = "carol@example.test"
	watcher      = rules.Observer + " dan@example.test"
)

func refereePlaysUnion(s *Settings) { s.Referee = unionAddress }

// inFog leaves most of each army out of the other's sight.
func inFog(s *Settings) { s.Scenario, s.Options = "round-top", []string{"fog"} }

// probes has, for every command, lines that reach for the Confederate's secrets. OWN is a Union piece,
// FOE a Confederate one that is hidden, and HEX is where that stands in one of two games.
var probes = map[string][]string{
	"set": {"set OWN at HEX", "set FOE strength 1"}, "remove": {"remove FOE"}, "restore": {"remove OWN\nrestore OWN at HEX"},
	"vp": {"vp union +1"}, "option": {"option fog off\nset OWN at HEX"}, "end": {"end draw\nmap FOE"},
	"rollback": {"rollback 2\nset OWN at HEX"}, "force": {"force"}, "as": {"as confederate FOE move HEX"},
	"deadline": {"deadline 1d"}, "replace": {"replace confederate " + unionAddress + "\nshow 1"}, "key": {"key confederate off", "key"},
	"observer": {"observer add " + carol}, "pause": {"pause"}, "resume": {"pause\nresume"}, "announce": {"announce FOE"},
	"retry": {"retry"}, "history": {"history"}, "show": {"show 1\nshow 2\nshow 3"}, "resend": {"resend confederate\nresend union\nresend referee"},

	"zone": {"zone UTC"}, "alias": {"alias " + carol}, "encrypt": {"encrypt on"}, "json": {"json on"}, "pad": {"pad on"}, "page": {"page reset"},
	"away": {"away 1d"}, "appeal": {"appeal FOE"}, "offer": {"offer draw"}, "accept": {"accept draw"}, "decline": {"decline"},
	"concede": {"concede"}, "resign": {"resign"}, "confirm": {"confirm"}, "claim": {"claim"}, "agree": {"agree"},

	"status": {"status"}, "map": {"map FOE", "map HEX", "map OWN", "map clean", "map turn 1"}, "help": {"help HEX"}, "rule": {"rule FOE"}, "games": {"games"}, "scenarios": {"scenarios"},
	"check": {"OWN move HEX\ncheck", "FOE move HEX\ncheck"}, "go": {"go"}, "clear": {"clear FOE"}, "say": {"say FOE"},
	"los":    {"los OWN FOE", "los FOE OWN", "los OWN HEX", "los HEX OWN"},
	"report": {"report turn 1"}, "reports": {"reports brief"},
}

// A new command must be in the help, and so cannot escape TestNoCommandShowsASecret.
func TestEveryCommandIsProbedForSecrets(t *testing.T) {
	listed := strings.Join(slices.Concat(help.Players.Lines, help.Referees.Lines, help.Observers.Lines), " ")
	verbs := slices.Concat(command.RefereeVerbs, command.SeatVerbs)
	for _, word := range regexp.MustCompile(`\b[a-z]+\b`).FindAllString(listed, -1) {
		if command.Read(word, union).Kind != command.Other || command.Read(word+" FOE", union).Kind != command.Other {
			verbs = append(verbs, word)
		}
	}
	for _, verb := range verbs {
		if !regexp.MustCompile(`(?m)^` + verb + `\b`).MatchString(strings.Join(probes[verb], "\n")) {
			t.Errorf("probes has no line for %q", verb)
		}
	}
}

// hiddenEnemy returns a side's piece, and an enemy one that stands alone where that side cannot see it.
func (c *club) hiddenEnemy(side rules.Side) (own, foe rules.Counter) {
	game := c.load().Game
	known, all := game.View(rules.Viewer(side), nil).Counters, game.View(referee, nil).Counters
	for _, u := range all {
		switch {
		case u.At == "" || u.Strength < 3:
		case u.Side == side:
			own = u
		case slices.ContainsFunc(all, func(o rules.Counter) bool { return o.Name != u.Name && o.At == u.At }):
		case !slices.ContainsFunc(known, func(k rules.Counter) bool { return k.Name == u.Name || k.At == u.At }):
			foe = u
		}
	}
	if own.Name == "" || foe.Name == "" {
		c.Fatal("no enemy is hidden, so nothing is tested")
	}
	return own, foe
}

// twins returns two games that differ, from entries 1 to 3, in where a piece that is hidden from a side stands, in its strength,
// and in a standing order. The referee plays that side. The replacer fills in the words of probes, and turns them round for the Confederate.
func twins(t *testing.T, side rules.Side) (a, b *club, words *strings.Replacer) {
	address := map[rules.Side]string{rules.Union: unionAddress, rules.Confederate: "rebel@example.test"}[side]
	change := []func(*Settings){inFog, func(s *Settings) { s.Referee, s.Deadline = address, "3d" }}
	a, b = openClub(t, change...), openClub(t, change...)
	own, foe := a.hiddenEnemy(side)
	a.shell("set " + foe.Name + " at " + foe.At)
	var row int
	column, number, _ := strings.Cut(foe.At, ".")
	_, err := fmt.Sscan(strings.TrimPrefix(number, "0"), &row)
	a.must(err)
	b.shell(fmt.Sprintf("set %s at %s.%02d", foe.Name, column, row+1))
	for i, c := range []*club{a, b} {
		c.env.GamesOf = func(string) notice.Notice { return notice.Notice{} }
		c.shell(fmt.Sprint("set ", foe.Name, " strength ", foe.Strength-i))
		c.shell("as " + string(side.Enemy()) + " standing surrender " + []string{"grant", "refuse"}[i])
		c.shell("observer add dan@example.test")
		c.send(watcher, "join")
	}
	probe := Input{Lines: []string{"check set " + own.Name + " at " + foe.At}}
	_, taken := a.load().Submit(probe)
	if _, free := b.load().Submit(probe); taken == nil || free != nil {
		t.Fatalf("the hex should be taken in one game and free in the other: %v; %v", taken, free)
	}
	return a, b, strings.NewReplacer("OWN", own.Name, "FOE", foe.Name, "HEX", foe.At,
		unionAddress, address, "union", string(side), "confederate", string(side.Enemy()))
}

// shown returns all that the holder of a seat would be shown, in any of his seats, for some lines. It stores nothing.
func (c *club) shown(seat rules.Viewer, text string) string {
	m := c.load()
	address := m.Seat(seat).Address
	fx, err := m.Submit(Input{Seat: seat, Lines: strings.Split(text, "\n"), Current: true, FindKey: func(string) (Key, error) { return c.env.ReadKey(nil) }})
	c.must(err)
	parts := []any{fx.Plain}
	for _, msg := range fx.Messages {
		if msg.To.Address != address {
			continue
		}
		// Views are slow, so this compares what one is made from. The engine's TestSecretsChangeNothing covers the rest.
		viewer := viewOf(m, msg.To)
		parts = append(parts, viewer, msg.preview != nil, msg.Kind, msg.Notices, msg.Verdict, msg.Prompt, msg.CloseUps, msg.To.Draft, msg.Position, msg.Report)
		if viewer != m.referee.view && viewer != rules.Observer || msg.preview != nil || m.Over() {
			view, _, err := m.View(msg)
			c.must(err)
			parts = append(parts, view.Counters)
		}
		for _, past := range msg.Past {
			parts = append(parts, past.View.Counters, past.View.Events, past.View.Sections)
		}
		for _, e := range msg.events {
			if e.SeenBy(viewer) {
				parts = append(parts, e.Text)
			}
		}
	}
	data, err := json.Marshal(parts)
	c.must(err)
	return string(data)
}

// shuffles are the ways in which a referee who plays the Union could seem to be somebody else for the rest of a mail.
var shuffles = []string{"replace union staff", "replace referee " + carol, "replace confederate " + unionAddress}

// Two games differ only in one player's secrets. Whatever anybody else writes, he must be shown the same in both.
func TestNoCommandShowsASecret(t *testing.T) {
	t.Parallel()
	for _, side := range []rules.Side{rules.Union, rules.Confederate} {
		t.Run(string(side), func(t *testing.T) { t.Parallel(); probeSecrets(t, side) })
	}
}

func probeSecrets(t *testing.T, side rules.Side) {
	a, b, words := twins(t, side)
	if enemy := rules.Viewer(side.Enemy()); a.shown(enemy, "show 1\nstatus") == b.shown(enemy, "show 1\nstatus") {
		t.Fatal("the enemy himself cannot tell the games apart")
	}
	same := func(seat rules.Viewer, text string) {
		text = words.Replace(text)
		if x, y := a.shown(seat, text), b.shown(seat, text); x != y {
			t.Errorf("the %s tells the games apart by %q:\n%.900s\n%.900s", seat, text, x, y)
		}
	}
	for verb, lines := range probes {
		for _, line := range lines {
			for _, seat := range []rules.Viewer{rules.Viewer(side), watcher, referee} {
				same(seat, line)
			}
			if !command.IsRuling(verb) && command.Read(line, referee).Kind != command.Query {
				continue
			}
			// A dry run shows all that the trial before a request for consent does, and more.
			for _, shuffle := range shuffles {
				same(referee, "check\n"+shuffle+"\nrollback 3\n"+line)
			}
		}
	}
	for _, shuffle := range shuffles {
		same(referee, shuffle+"\nrollback 3\nset OWN at HEX")
	}
}

// text returns the notices and refusals that the latest input has sent to a seat.
func (c *club) text(to rules.Viewer) string {
	c.Helper()
	msg := c.message(to)
	text := fmt.Sprint(msg.Notices)
	if msg.Verdict != nil {
		text += fmt.Sprint(msg.Verdict.Err())
	}
	return text
}

func (c *club) says(to rules.Viewer, words string, want bool) {
	if c.Helper(); strings.Contains(c.text(to), words) != want {
		c.Errorf("want %q to be %v in what the %s reads: %s", words, want, to, c.text(to))
	}
}

func TestRefereeWhoPlaysTheStaffIsShownNoSecret(t *testing.T) {
	t.Parallel()
	a, b, words := twins(t, rules.Union)
	for _, c := range []*club{a, b} {
		c.shell("pause")
		c.shell("replace confederate staff")
	}
	for _, text := range []string{
		"replace union staff\nshow 1\nshow 2\nshow 3\nstatus", "replace union staff\nset FOE strength 1\nmap FOE",
		"end draw\nmap FOE\nrollback 5", "set OWN at HEX\nremove Napoleon", "set OWN at HEX\nas union OWN fly",
	} {
		if text = words.Replace(text); a.shown(referee, text) != b.shown(referee, text) {
			t.Errorf("he tells the games apart by %q:\n%.900s", text, a.shown(referee, text))
		}
	}
	a.want(a.send(referee, words.Replace("set OWN at HEX")), 0, kinds{referee: "refusal"})
	a.says(referee, words.Replace("FOE"), false)
	a.want(a.send(referee, "force north"), 0, kinds{referee: "refusal"})
	a.says(referee, "write force, force union or force confederate", true)
}

func TestAgreedRulingsThatFailDoNotSayWhich(t *testing.T) {
	t.Parallel()
	a, b, words := twins(t, rules.Union)
	for _, c := range []*club{a, b} {
		c.send(referee, words.Replace("set OWN at HEX\nas union OWN fly"))
		c.want(c.send(rebel, "agree"), 0, kinds{rebel: "notice", referee: "notice"})
	}
	if a.text(referee) != b.text(referee) {
		t.Errorf("he reads\n%s\n%s", a.text(referee), b.text(referee))
	}
}

func TestRefereeCannotStepOutToLookAndStepBackIn(t *testing.T) {
	c := newClub(t, refereePlaysUnion)
	c.send(referee, "replace union "+carol)
	c.says(rebel, unionAddress+" will be shown both sides' secrets", true)
	c.send(rebel, "agree")
	for _, text := range []string{"replace union " + unionAddress, "replace confederate staff\nreplace union " + unionAddress} {
		c.want(c.send(referee, text), 0, kinds{referee: "refusal"})
		c.says(referee, "only the host's command line", true)
	}
	c.shell("replace union " + unionAddress)
	c.says(rebel, "Until now he has been shown both sides' secrets", true)
}

func TestPlayerWhoBecomesRefereeInheritsNoSecret(t *testing.T) {
	c := newClub(t)
	text := "as union standing rbm never\nreplace referee " + unionAddress + "\nas confederate standing surrender refuse\nshow 3"
	c.submit(Input{Seat: referee, Lines: strings.Split(text, "\n"), Current: true, Signer: &journal.Signer{Address: "umpire@example.test"}})
	c.says(referee, "surrender refuse", false)
	c.send(referee, "show 1")
	c.says(referee, "standing rbm never", true)
	c.says(referee, "surrender refuse", false)
}

func TestFormerRefereeCannotSetHisSuccessorsAlias(t *testing.T) {
	c := newClub(t)
	c.want(c.send(referee, "replace referee "+carol+"\nalias umpire@example.test"), 0, kinds{referee: "refusal"})
}
