package adjudicator

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/mail"
	"slices"
	"strings"
	"testing"
	"time"

	"adjutant/rules"
)

// A ledger is a year's own record of what each person sent and was told. It reads headers, the digest that
// each mail gives of its journal's head, and exported journals. It reads no sentence, and no database.
type ledger struct {
	fail    func(format string, args ...any)
	counts  map[string]int
	games   map[string]*account
	seen    map[string]bool // Message-IDs
	now     int             // counts what it has recorded
	alerted int             // when the host was last sent a notice about no one game
}

// An account is the ledger's page for one game. Its times are values of ledger.now.
type account struct {
	players  map[rules.Side]string
	sheets   []sheet
	reported map[string]bool // the heads that somebody has been told of, until they are undone
	lastNews int             // when a mail last gave a head
	// halted has the heads at which a starting daemon found the game paused or over. Only a restore pauses it,
	// so a notice that is sent unasked at such a head counts as the news of one.
	halted map[string]bool
	owed   map[string][]string // by person, the undone heads of which he has yet to get that news
	kept   map[string]bool     // the entries that the latest restore has left
	keptAt time.Time           // by the host's clock

	// When each person was last sent that news, a refusal, and a notice with the game's name but no head.
	warned, refused, mourned map[string]int
	heard                    map[string]int // when each person was last sent a head
	named                    int            // when a command's output last named the game to the host
	// traced has the data folders in which a repair, since the game was last there, could have read who its people are.
	traced map[string]bool
}

// A sheet is a mail in which a player has answered a prompt.
type sheet struct {
	at             int
	digest, ticket string
	side           rules.Side
	prompt         int
}

// A holding is the games that a database or a backup had at one time.
type holding struct {
	at    int
	games []string
}

// An exported journal has only what the ledger reads. The private parts are there once the game is over.
type exported struct {
	Entries []struct {
		Number           int
		Hash, Kind, Side string
		Private          struct{ Signer struct{ Mail string } }
	}
}

const (
	undone  = "entries reported and then undone"
	mourned = "games lost, and all their people told"
)

// short is as much of a digest as every mail gives.
func short(digest string) string { return digest[:16] }

func (l *ledger) tick() int { l.now++; return l.now }

func (a *account) people() []string {
	return []string{umpire, a.players[rules.Union], a.players[rules.Confederate]}
}

func (l *ledger) begun(s Settings) {
	l.games[s.Game] = &account{
		players:  map[rules.Side]string{rules.Union: s.Union, rules.Confederate: s.Confederate},
		reported: map[string]bool{}, halted: map[string]bool{}, owed: map[string][]string{},
		warned: map[string]int{}, refused: map[string]int{}, mourned: map[string]int{},
		heard: map[string]int{}, traced: map[string]bool{},
	}
}

// found records a game as a starting daemon has it. If it lacks an entry that was reported, all its people are owed the news.
func (l *ledger) found(s Status, journal exported, at time.Time) {
	a, kept := l.games[s.Game], map[string]bool{}
	for _, e := range journal.Entries {
		kept[short(e.Hash)] = true
	}
	if s.Paused || s.Over {
		a.halted[short(s.Head)], a.kept, a.keptAt = true, kept, at
	}
	for who, heads := range a.owed { // A later restore may bring back what an earlier one undid, before anybody has been told.
		a.owed[who] = slices.DeleteFunc(heads, func(head string) bool {
			if kept[head] {
				l.counts["news no longer owed, since the entry is back"]++
				a.reported[head] = true
			}
			return kept[head]
		})
	}
	for head := range a.reported {
		if kept[head] {
			continue
		}
		l.counts[undone]++
		if delete(a.reported, head); s.Over && a.halted[head] {
			continue // A finished game is back, and only an earlier restore's pause is undone. That is no turn.
		}
		for _, who := range a.people() {
			a.owed[who], a.kept = append(a.owed[who], head), kept
		}
	}
}

func (l *ledger) shellSaid(output string) {
	for name, a := range l.games {
		if strings.Contains(output, name) {
			a.named = l.tick()
		}
	}
}

// repairing records a repair in a data folder. The files that it could read had these games, each when it was last written.
// A file from before somebody was told that its game is lost does not show that the game has been back since.
func (l *ledger) repairing(folder string, files []holding) {
	for _, file := range files {
		for _, name := range file.games {
			if a := l.games[name]; a != nil && !slices.ContainsFunc(a.people(), func(who string) bool { return a.mourned[who] > file.at }) {
				a.traced[folder] = true
			}
		}
	}
}

func (l *ledger) wrote(to *sent, p rules.Prompt, raw []byte) {
	l.counts["sheets sent"]++
	a := l.games[to.Header("Adjutant-Game")]
	a.sheets = append(a.sheets, sheet{l.tick(), fmt.Sprintf("%x", sha256.Sum256(raw)), to.ticket, p.Side, p.ID})
}

// told records a mail that has left the outbox for good, and reports whether it is new.
func (l *ledger) told(m *sent) (isNew bool) {
	if l.seen[m.ID] {
		l.counts["mails sent a second time, under one Message-ID"]++
		return false
	}
	l.seen[m.ID] = true
	l.counts["mails sent"]++
	game, digests := m.Header("Adjutant-Game"), headDigits.FindAllString(m.text, -1)
	switch a := l.games[game]; {
	case a == nil && m.to == umpire:
		l.alerted = l.tick()
	case a == nil:
	case digests == nil:
		if a.mourned[m.to] > a.heard[m.to] {
			l.counts["notices of a lost game that were not the first"]++
		}
		a.mourned[m.to] = l.tick()
	default:
		a.heard[m.to] = l.tick()
		head := short(digests[len(digests)-1])
		if written, _ := mail.ParseDate(m.Header("Date")); !a.kept[head] && !written.After(a.keptAt) {
			a.owed[m.to] = append(a.owed[m.to], head) // The report of an undone entry has waited in a salvaged outbox.
			break
		}
		a.reported[head], a.lastNews = true, l.tick()
		switch {
		case m.kind == "notice" && m.unasked() && a.halted[head]:
			a.warned[m.to], a.owed[m.to] = l.now, nil
		case len(a.owed[m.to]) > 0 && !a.kept[head]:
			l.fail("%s: play goes on, and %s has had no notice that entries were undone", game, m.to)
			a.owed[m.to] = nil
		case m.kind == "refusal":
			a.refused[m.to] = l.now
		}
	}
	return true
}

// audit holds the ledger against the final journals, by game, of the daemon in a data folder.
func (l *ledger) audit(folder string, journals map[string]exported) {
	for _, name := range slices.Sorted(maps.Keys(l.games)) {
		l.counts["games begun"]++
		if journal, there := journals[name]; there {
			l.counts["games ended and verified"]++
			l.auditSheets(name, l.auditEntries(name, journal))
		} else {
			l.auditGone(folder, name)
		}
	}
}

// auditEntries demands that each entry of orders is a sheet of its side's, and no two answer one prompt. It returns their tickets.
func (l *ledger) auditEntries(game string, journal exported) (played map[string]bool) {
	a, played, prompts := l.games[game], map[string]bool{}, map[int]bool{}
	for _, e := range journal.Entries {
		if e.Kind != "orders" {
			continue
		}
		l.counts["sheets in the final journals"]++
		i := slices.IndexFunc(a.sheets, func(s sheet) bool { return s.digest == e.Private.Signer.Mail && string(s.side) == e.Side })
		if i < 0 {
			l.fail("%s: entry %d is no sheet that its player sent", game, e.Number)
			continue
		}
		if prompts[a.sheets[i].prompt] {
			l.fail("%s: entry %d plays the answer to prompt %d a second time", game, e.Number, a.sheets[i].prompt)
		}
		played[a.sheets[i].ticket], prompts[a.sheets[i].prompt] = true, true
	}
	return played
}

// auditSheets demands that nobody is still owed the news of a restore, and that each sheet was played, refused, or followed by that news.
func (l *ledger) auditSheets(game string, played map[string]bool) {
	a := l.games[game]
	for _, who := range a.people() {
		if len(a.owed[who]) > 0 {
			l.fail("%s: %s has had no notice that entries were undone", game, who)
		}
		for _, s := range a.sheets {
			if !played[s.ticket] && max(a.refused[a.players[s.side]], a.warned[who]) < s.at {
				l.fail("%s: the %s's answer to prompt %d was neither played nor refused, and %s has had no notice", game, s.side, s.prompt, who)
			}
		}
	}
}

// auditGone is for a game that is lost. If a repair could read who its people are, each has had a notice since his last report.
// Otherwise a command has named it to the host, or he has had a notice, and so has each player since his last sheet that was answered.
func (l *ledger) auditGone(folder, game string) {
	a := l.games[game]
	untold := slices.DeleteFunc(a.people(), func(who string) bool { return a.mourned[who] > a.heard[who] })
	switch {
	case len(untold) == 0:
		l.counts[mourned]++
		return
	case a.traced[folder]:
		l.fail("%s is gone, and %v have had no notice, though their addresses could be read", game, untold)
	}
	if l.counts["games lost with people who could not be known"]++; a.named > a.lastNews {
		return
	}
	for _, s := range a.sheets {
		if who := a.players[s.side]; s.at < a.lastNews && min(l.alerted, a.mourned[who]) < s.at {
			l.fail("%s is gone, and the host or %s has had no notice", game, who)
		}
	}
}

func TestLedgerOwesNoNewsOfAnEntryThatIsBack(t *testing.T) {
	head := strings.Repeat("a", 16)
	var whole exported
	if err := json.Unmarshal([]byte(`{"Entries": [{"Hash": "`+head+`"}]}`), &whole); err != nil {
		t.Fatal(err)
	}
	failures := 0
	l := &ledger{fail: func(string, ...any) { failures++ }, counts: map[string]int{}, games: map[string]*account{}}
	l.begun(Settings{Game: "g", Union: union, Confederate: rebel})
	l.games["g"].reported[head] = true
	for i, restored := range []exported{{}, whole, {}} {
		failures = 0
		l.found(Status{Game: "g"}, restored, noon)
		if l.auditSheets("g", nil); failures != []int{3, 0, 3}[i] {
			t.Errorf("after restore %d, %d people are owed the news", i+1, failures)
		}
	}
}
