package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func page(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheReadmeQuotesTheRealExchange(t *testing.T) {
	exchange := page(t, projectRoot+"/docs/exchange.md")
	blocks := regexp.MustCompile("(?s)```text\n(.*?)\n```").FindAllStringSubmatch(page(t, projectRoot+"/README.md"), -1)
	if len(blocks) != 2 {
		t.Fatalf("the README has %d quotations, want the orders and the report", len(blocks))
	}
	for _, block := range blocks {
		for line := range strings.SplitSeq(block[1], "\n") {
			if !strings.Contains(exchange, "\n"+line+"\n") {
				t.Errorf("the exchange has no line %q", line)
			}
		}
	}
}

func TestEveryPageIsLinkedAndEveryLinkLeadsSomewhere(t *testing.T) {
	pages, err := filepath.Glob(projectRoot + "/docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	linked := map[string]bool{}
	for _, name := range append(pages, projectRoot+"/README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(page(t, name), -1) {
			target := filepath.Join(filepath.Dir(name), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", name, link[1])
			}
			linked[target] = true
		}
	}
	for _, name := range pages {
		if !linked[filepath.Clean(name)] {
			t.Errorf("no page links to %s", name)
		}
	}
}
