package lost

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/store"
)

// A trace is what one file says of a game.
type trace struct {
	games.Record // empty if no record can be read
	people       []string
	current      bool // the record is the file's latest, so nobody is missing from people
	seen         time.Time
}

// Find records the losses of a database that is about to replace another. It learns who sat at which game from what can be read
// of the replaced file, and then of the backups, the newest first. It returns lines for the host on who will be told, and who cannot be.
func (t *Teller) Find(replaced string, backups []string) (said string, err error) {
	err = t.update(func(all *losses, _ *store.Change) error {
		gone := map[string]*trace{}
		for i, path := range append([]string{replaced}, backups...) {
			left := store.ReadRemains(path)
			if i == 0 && !left.Listed {
				said = "The old database's list of games cannot be read. If a lost game is not named here, its people cannot be known: tell them yourself.\n"
			}
			for _, l := range decode(left.Notes[lossesNote]) {
				known := all.of(l.Game, l.Address)
				known.Seen, known.Told = latest(known.Seen, l.Seen), latest(known.Told, l.Told)
			}
			for game, tr := range traces(left, t.Games.Now()) {
				switch there := t.has(game); {
				case there && i == 0 && tr.current: // Somebody may have joined it after the backup.
					t.add(all, game, tr)
				case !there && (gone[game] == nil || gone[game].Record.Record == nil):
					t.add(all, game, tr)
					tr.current = tr.current && i == 0
					gone[game] = tr
				}
			}
		}
		said = t.describe(*all, gone) + said
		return nil
	})
	return said, err
}

// traces returns what a file says of each game, by the game's key. A file that is no backup speaks for now.
func traces(left store.Remains, now time.Time) map[string]*trace {
	found, seen := map[string]*trace{}, now
	if taken, is := games.BackupTime(left.Notes); is {
		seen = taken
	}
	for game, data := range left.Records {
		r := readRecord(data)
		found[game] = &trace{Record: r, current: r.Record != nil}
	}
	for _, data := range left.Earlier {
		r := readRecord(data)
		if r.Record == nil {
			continue
		}
		game := games.Key(r.Setup.Game)
		if tr := found[game]; tr == nil || tr.Record.Record == nil || !tr.current && r.Tip.Last() > tr.Tip.Last() {
			found[game] = &trace{Record: r}
		}
	}
	for game, tr := range found {
		if tr.seen = seen; !tr.current {
			tr.people = left.Members[game]
		}
		if tr.Record.Record != nil {
			for _, st := range tr.People() {
				tr.people = append(tr.people, st.Address)
			}
		}
	}
	return found
}

func readRecord(data []byte) (r games.Record) {
	if json.Unmarshal(data, &r) != nil {
		return games.Record{}
	}
	return r
}

// add adds the losses of a trace's people. Those of an archived game are owed no notice, since its archive has all of it.
func (t *Teller) add(all *losses, game string, tr *trace) {
	if tr.Record.Record != nil {
		game = tr.Setup.Game
	}
	for _, address := range tr.people {
		if t.seated(&loss{Game: game, Address: address}) {
			continue
		}
		l := all.of(game, address)
		if l.Seen = latest(l.Seen, tr.seen); tr.Archived != nil {
			l.Told = l.Seen
		}
	}
}

// describe gives a line to each game whose people are yet to be told, or cannot be, or that is in an archive.
func (t *Teller) describe(all losses, gone map[string]*trace) (said string) {
	owed := map[string][]string{}
	for _, l := range all {
		if l.owed() && !t.seated(l) {
			owed[games.Key(l.Game)] = append(owed[games.Key(l.Game)], l.Address)
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(gone)), maps.Keys(owed))
	slices.Sort(names)
	for _, game := range slices.Compact(names) {
		switch tr, people := gone[game], strings.Join(owed[game], ", "); {
		case tr != nil && tr.Archived != nil:
			said += fmt.Sprintf("%q is missing, but was archived. `adjutant unarchive %s` brings it back.\n", game, tr.Archived.Summary().Archive)
		case tr != nil && people == "" && tr.people == nil:
			said += fmt.Sprintf("%q is gone, and its people cannot be known from anything that can be read: tell them yourself.\n", game)
		case people == "": // They have been told after an earlier restore.
		case t.has(game):
			said += fmt.Sprintf("%q has gone back to a time when it had no seat for %s. The daemon will tell them.\n", game, people)
		case tr != nil && !tr.current:
			said += fmt.Sprintf("%q is gone. The daemon will tell %s. Whether anybody else sat at it cannot be known: tell any such person yourself.\n", game, people)
		default:
			said += fmt.Sprintf("%q is gone. The daemon will tell %s.\n", game, people)
		}
	}
	return said
}
