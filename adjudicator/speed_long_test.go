//go:build linux

package adjudicator

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"adjutant/scenarios"
)

// longMarch is a battle of 160 turns that nobody fights, so that its forces stay the same.
const longMarch = `title: The Long March
system: brigade
use: maps/gettysburg.txt
use: armies/gettysburg.txt
use: charts/brigade.txt
use: schedules/brigade-july-1.txt
begins: July 1 6:00am
ends: July 1 7:15pm
first: confederate
[briefing]
Both sides march up and down.
[turns]
July 1 6:00am 7:15pm 5
[homes]
union east south
confederate west north
[objectives]
"McPherson farm" 4 4 union A16.19
`

// BenchmarkLongGame sets turns 140 to 149 of one game against turns 10 to 19 of another, with the same orders.
func BenchmarkLongGame(b *testing.B) {
	n := newBench(b)
	files := map[string][]byte{"long-march.txt": []byte(longMarch)}
	for line := range strings.Lines(longMarch) {
		if name, found := strings.CutPrefix(strings.TrimSpace(line), "use: "); found {
			content, err := fs.ReadFile(scenarios.FS(), name)
			n.must(err)
			files[name] = content
		}
	}
	march := func(game string, from, until int, c *cost) {
		for turn := from; turn < until; turn++ {
			n.deliver(n.reply(game, rebel, "standing fire hold", "Archer move "+[]string{"A12.19", "A13.19"}[turn%2]), c)
			n.deliver(n.reply(game, union, "standing fire hold", "Gamble move "+[]string{"A16.19", "A17.20"}[turn%2]), c)
		}
	}
	forces := func(game string, turn int) []Unit {
		n.create(Settings{Game: game, Scenario: "long-march", Files: files, Seed: "test"})
		n.unmapped(func() { march(game, 1, turn-2, new(cost)) })
		march(game, turn-2, turn, new(cost)) // This fills the caches.
		status, err := n.status(game)
		if status.Turn != turn {
			b.Fatalf("%s is at turn %d, want %d: %v", game, status.Turn, turn, err)
		}
		return status.Units
	}
	if old, young := forces("old", 140), forces("young", 10); !reflect.DeepEqual(old, young) {
		b.Fatalf("the forces differ:\n%v\n%v", old, young)
	}
	var old, young cost
	for i := range 10 {
		march("old", 140+i, 141+i, &old)
		march("young", 10+i, 11+i, &young)
	}
	compare(b, "turn-140", old, "turn-10", young, 20)
}
