//go:build postoffice

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
)

type jsonObject = map[string]any

// checkJournal has `verify` accept the game's export, and reject it with a die
// or an order altered, whether or not the forger mends the hashes.
func checkJournal(t *testing.T, host installation, head string) {
	export := host.must("export", "ridge")
	if said := host.must("verify", host.write("journal.json", export), "--head", head); !strings.Contains(said, "Every entry replays") {
		t.Errorf("verify said: %s", said)
	}
	// This shows that the forger's hashing is right, and so not the reason for a rejection.
	host.must("verify", host.write("rehashed.json", forge(t, export, func(jsonObject) bool { return true }, true)), "--head", head)

	for name, alter := range map[string]func(private jsonObject) bool{
		"a die": func(private jsonObject) bool {
			dice, rolled := private["dice"].([]any)
			if rolled {
				dice[0] = int(dice[0].(float64))%2 + 1
			}
			return rolled
		},
		"an order": func(private jsonObject) bool {
			_, ordered := private["orders"]
			if ordered {
				private["orders"] = []string{"pass"}
			}
			return ordered
		},
		// The replay cannot notice this one; only the head can.
		"an order's spelling": func(private jsonObject) bool {
			orders, ordered := private["orders"].([]any)
			if ordered {
				orders[0] = strings.ToUpper(orders[0].(string))
			}
			return ordered
		},
	} {
		for _, rehash := range []bool{false, true} {
			forged := host.write("forged.json", forge(t, export, alter, rehash))
			out, err := host.command("verify", forged, "--head", head).CombinedOutput()
			if err == nil {
				t.Errorf("verify accepted a journal with %s altered (rehashed: %v)", name, rehash)
			}
			t.Logf("%s, rehashed %v: %s", name, rehash, strings.TrimSpace(string(out)))
		}
	}
}

// forge alters the first entry that it can. It hashes as docs/trust.md says,
// with none of the journal's own code.
func forge(t *testing.T, export string, alter func(private jsonObject) bool, rehash bool) string {
	var journal jsonObject
	if err := json.Unmarshal([]byte(export), &journal); err != nil {
		t.Fatal(err)
	}
	altered, previous := false, ""
	for _, item := range journal["entries"].([]any) {
		entry := item.(jsonObject)
		altered = altered || alter(entry["private"].(jsonObject))
		if !rehash {
			continue
		}
		entry["previous"], entry["private_digest"] = previous, canonicalSum(t, entry["private"])
		public := maps.Clone(entry)
		maps.DeleteFunc(public, func(key string, _ any) bool { return key == "hash" || key == "private" || key == "state" })
		previous = canonicalSum(t, public)
		entry["hash"], journal["head"] = previous, previous
	}
	if !altered {
		t.Fatal("the journal has nothing of that kind to alter")
	}
	return canonicalJSON(t, journal)
}

func canonicalSum(t *testing.T, value any) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(canonicalJSON(t, value))))
}

func canonicalJSON(t *testing.T, value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(b.String())
}
