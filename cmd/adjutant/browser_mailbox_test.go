//go:build browser

package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// write adds lines to the reply box.
func (b browser) write(text string) {
	b.Helper()
	b.find("#answer textarea", "")
	await[string](b, "the reply box", fmt.Sprintf(`return all("#answer textarea")[0].value += %q`, text))
}

func TestBrowserPadReplacesATypedDraft(t *testing.T) {
	b := openBrowser(t, false)
	b.write("Archer move A15.19, melee Gamble\nPegram fire Zebulon")
	if kind := b.follow("#post"); kind != "refusal" {
		t.Fatalf("a sheet with an unknown name brought a %s", kind)
	}
	b.click("#open-pad")
	b.find("#reply", "Reply: pass")
	b.wantSent("#reply", "clear\npass")
	b.wantShown("turn 2 of 5")
	if _, body := b.fetch(await[string](b, "the page", "return location.pathname")+"/body", nil, http.StatusOK); !strings.Contains(body, "Archer</b> (A12.19)") {
		t.Errorf("Archer has moved:\n%s", body)
	}
}

func TestBrowserPadKeepsWhatWasTyped(t *testing.T) {
	b := openBrowser(t, false)
	b.write("Davis move A11.20")
	b.click("#open-pad")
	b.choose("Pegram")
	b.click(`.reach[data-cell="A11.22"]`)
	b.click("#check")
	b.write("\nstanding fire hold")
	b.click("#open-pad")
	b.click("#panel button", "Undo")
	b.wantSent("#reply", "clear\npass\nDavis move A11.20\nstanding fire hold")
	b.wantShown("turn 2 of 5", "Davis</b> (A11.20)")
}

func TestBrowserPhoneShowsEveryAttachment(t *testing.T) {
	b := openBrowser(t, true)
	for _, word := range []string{"concede", "confirm"} {
		b.write(word)
		b.follow("#post")
	}
	b.find("#envelope a", "journal")
	if !await[bool](b, "the links", `return all("#envelope a").every((a) => a.getBoundingClientRect().right <= 390)`) {
		t.Error("a link runs off the screen")
	}
}
