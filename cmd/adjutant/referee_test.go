package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

// The page's examples by mail are run by the adjudicator's tests.
func TestRefereesPageInTheShell(t *testing.T) {
	term := newTerminal(t)
	var key bytes.Buffer
	ann, err := openpgp.NewEntity("Ann", "", "ann@example.test", &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA})
	if err != nil || ann.Serialize(&key) != nil {
		t.Fatal("cannot make a key: ", err)
	}
	page, err := os.ReadFile(projectRoot + "/docs/referee.md")
	if err != nil {
		t.Fatal(err)
	}
	here := strings.NewReplacer("adjutant ", "", "example.org", "example.test", "ann.asc", term.write("ann.asc", key.String()))
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, -1) {
		for line := range strings.Lines(string(block[1])) {
			term.run(here.Replace(line))
		}
	}
	term.run("referee ridge history", "edit, by the host", "key, by the host")
	term.run("status ridge", "entry 2,", "due ")
}
