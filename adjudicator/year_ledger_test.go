package adjudicator

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adjutant/rules"
)

// A ledger is a year's own record of what each person sent and was told. It reads headers, the digest that
// each mail gives of its journal's head, and the final exports. It reads no sentence, and no database.
type ledger struct {
	now     int // counts what it has recorded
	games   map[string]*account
	seen    map[string]bool // Message-IDs
	alerted int             // when the host was last sent a notice about no one game
}

// An account is the ledger's page for one game. Its numbers are values of ledger.now.
type account struct {
	players map[rules.Side]string
	sheets  []sheet
	refused map[string]int  // when each player was last sent a refusal
	heads   map[string]int  // when somebody was first told of each
	halted  map[string]bool // the heads at which a daemon has found the game paused or over. Only a restore pauses it.
	warned  map[string]int  // when each person was last sent a notice, unasked, at such a head
	mourned map[string]int  // when each was last sent a notice that has the game's name and no head
	named   int             // when a command's output last named the game to the host
}

// A sheet is a mail in which a player has answered a prompt.
type sheet struct {
	at             int
	digest, ticket string
	side           rules.Side
	prompt         int
}

// headLength is as much of a head as every mail gives.
const headLength = 16

func newLedger() *ledger { return &ledger{games: map[string]*account{}, seen: map[string]bool{}} }

func (l *ledger) tick() int { l.now++; return l.now }

func (l *ledger) begun(s Settings) {
	l.games[s.Game] = &account{
		players: map[rules.Side]string{rules.Union: s.Union, rules.Confederate: s.Confederate},
		refused: map[string]int{}, heads: map[string]int{}, halted: map[string]bool{}, warned: map[string]int{}, mourned: map[string]int{},
	}
}

func (l *ledger) started(all []Status) {
	for _, s := range all {
		if s.Paused || s.Over {
			l.games[s.Game].halted[s.Head[:headLength]] = true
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

func (l *ledger) wrote(to *sent, p rules.Prompt, raw []byte) {
	a := l.games[to.Header("Adjutant-Game")]
	a.sheets = append(a.sheets, sheet{l.tick(), fmt.Sprintf("%x", sha256.Sum256(raw)), to.ticket, p.Side, p.ID})
}

// told records a mail that has left the outbox for good, and reports whether it is new.
func (l *ledger) told(m *sent) (isNew bool) {
	a := l.games[m.Header("Adjutant-Game")]
	if l.seen[m.ID] {
		return false
	}
	if l.seen[m.ID] = true; a == nil {
		if m.to == umpire {
			l.alerted = l.tick()
		}
		return true
	}
	if m.kind == "refusal" {
		a.refused[m.to] = l.tick()
	}
	if digests := headDigits.FindAllString(m.text, -1); digests != nil {
		head := digests[len(digests)-1][:headLength]
		if a.heads[head] == 0 {
			a.heads[head] = l.tick()
		}
		if m.kind == "notice" && m.unasked() && a.halted[head] {
			a.warned[m.to] = l.tick()
		}
	} else if m.kind == "notice" {
		a.mourned[m.to] = l.tick()
	}
	return true
}

// audit holds the ledger against the final journals, by game. It returns what is wrong, and adds to the counts.
func (l *ledger) audit(journals map[string][]byte, counts map[string]int) (faults []string) {
	counts["mails sent by the host"] += len(l.seen)
	for _, name := range slices.Sorted(maps.Keys(l.games)) {
		a := l.games[name]
		counts["games"]++
		counts["sheets sent"] += len(a.sheets)
		var found []string
		if journals[name] == nil {
			found = a.auditGone(l.alerted, counts)
		} else {
			found = a.audit(journals[name], counts)
		}
		for _, fault := range found {
			faults = append(faults, name+": "+fault)
		}
	}
	return faults
}

// auditGone is for a game that no backup had. Either a command has named it to the host, who then
// tells its players, or he has had a notice, and so has each player who had sent a sheet.
func (a *account) auditGone(alerted int, counts map[string]int) (faults []string) {
	last := slices.Max(append(slices.Collect(maps.Values(a.heads)), 0))
	if a.named > last {
		counts["games lost, and named to the host by salvage"]++
		return nil
	}
	counts["games lost to an earlier backup"]++
	for _, s := range a.sheets {
		if who := a.players[s.side]; s.at < last && min(alerted, a.mourned[who]) < last {
			faults = append(faults, "it is gone, with no notice to the host or to "+who)
		}
	}
	return slices.Compact(faults)
}

// unwarned lists those of the game's people who have had no notice of a restore since a moment.
func (a *account) unwarned(since int) []string {
	return slices.DeleteFunc([]string{umpire, a.players[rules.Union], a.players[rules.Confederate]}, func(who string) bool { return a.warned[who] > since })
}

func (a *account) audit(export []byte, counts map[string]int) (faults []string) {
	var journal struct {
		Entries []struct {
			Number           int
			Hash, Kind, Side string
			Private          struct{ Signer struct{ Mail string } }
		}
	}
	if err := json.Unmarshal(export, &journal); err != nil {
		return []string{err.Error()}
	}
	undone, played, prompts := maps.Clone(a.heads), map[string]bool{}, map[int]bool{}
	for _, e := range journal.Entries {
		if delete(undone, e.Hash[:headLength]); e.Kind != "orders" {
			continue
		}
		counts["sheets in the final journals"]++
		i := slices.IndexFunc(a.sheets, func(s sheet) bool { return s.digest == e.Private.Signer.Mail && string(s.side) == e.Side })
		if i < 0 {
			faults = append(faults, fmt.Sprintf("entry %d is no sheet that its player sent", e.Number))
			continue
		}
		if prompts[a.sheets[i].prompt] {
			faults = append(faults, fmt.Sprintf("entry %d plays the answer to prompt %d a second time", e.Number, a.sheets[i].prompt))
		}
		played[a.sheets[i].ticket], prompts[a.sheets[i].prompt] = true, true
	}
	counts["entries reported and then undone"] += len(undone)
	for _, head := range slices.Sorted(maps.Keys(undone)) {
		if who := a.unwarned(undone[head]); len(who) > 0 {
			faults = append(faults, fmt.Sprintf("entry %s was reported and is undone, with no notice to %v", head, who))
		}
	}
	for _, s := range a.sheets {
		if who := a.unwarned(s.at); !played[s.ticket] && a.refused[a.players[s.side]] < s.at && len(who) > 0 {
			faults = append(faults, fmt.Sprintf("the %s's answer to prompt %d was neither played nor refused, with no notice to %v", s.side, s.prompt, who))
		}
	}
	return faults
}
