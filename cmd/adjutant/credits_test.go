package main

import (
	"bytes"
	"os"
	"regexp"
	"testing"
)

func TestEveryModuleIsCredited(t *testing.T) {
	goMod, err := os.ReadFile(projectRoot + "/go.mod")
	if err != nil {
		t.Fatal(err)
	}
	credits, err := os.ReadFile(projectRoot + "/docs/credits.md")
	if err != nil {
		t.Fatal(err)
	}
	modules := regexp.MustCompile(`(?m)^(?:\t|require )(\S+) v`).FindAllSubmatch(goMod, -1)
	if len(modules) == 0 {
		t.Fatal("go.mod names no module")
	}
	for _, module := range modules {
		if !bytes.Contains(credits, []byte("`"+string(module[1])+"`")) {
			t.Errorf("docs/credits.md does not name %s", module[1])
		}
	}
}
