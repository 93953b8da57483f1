package main

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestSandboxServesThePageThatItsMailLinksTo(t *testing.T) {
	t.Parallel()
	p := startSandbox(t, t.TempDir())
	first, _ := p.fetch("/", nil, http.StatusOK)
	_, source := p.fetch(first+"/source", nil, http.StatusOK)
	link := regexp.MustCompile(`(?m)^Adjutant-Page:\s+(\S+)`).FindStringSubmatch(source)
	if link == nil || !strings.HasPrefix(link[1], p.link+"/") {
		t.Fatalf("the first mail links to %q", link)
	}
	path := strings.TrimPrefix(link[1], p.link)
	p.stop()
	p = startSandbox(t, p.host.Data)
	if _, state := p.fetch(path+"/state", nil, http.StatusOK); !strings.Contains(state, `"seat":"confederate"`) {
		t.Errorf("after a restart: %.300s", state)
	}
	p.fetch(path+"x/state", nil, http.StatusNotFound)
}
