//go:build browser

package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// write types at the end of the reply box.
func (b browser) write(text string) {
	b.Helper()
	b.find("#answer textarea", "")
	await[bool](b, "the reply box", fmt.Sprintf(`const box = all("#answer textarea")[0]; box.value += %q; return box.dispatchEvent(new Event("input"))`, text))
}

// mail sends a reply, and returns the kind of the answer.
func (b browser) mail(text string) string {
	b.Helper()
	b.write(text)
	return b.follow("#post")
}

func (b browser) wantBox(want string) {
	b.Helper()
	b.find("#answer textarea", "")
	if got := b.property("#answer textarea", "value"); got != want {
		b.Fatalf("the reply box holds %q, want %q", got, want)
	}
}

// wantListed waits until the elements have just these texts, in this order.
func (b browser) wantListed(selector string, want ...string) {
	b.Helper()
	await[bool](b, fmt.Sprintf("%s as %q", selector, want), fmt.Sprintf(
		`return all(%q).map((e) => e.textContent.trim().replace(/\s+/g, " ")).join("|") === %q || null`, selector, strings.Join(want, "|")))
}

func TestBrowserMailboxShowsWhichGamesWait(t *testing.T) {
	b := openBrowser(t, true)
	b.start("round-top", "confederate")
	b.mail("concede")
	b.mail("confirm")
	b.find("#envelope a", "journal")
	if !await[bool](b, "the links", `return all("#envelope a").every((a) => a.getBoundingClientRect().right <= 390)`) {
		t.Error("a link runs off the screen")
	}
	b.start("mcphersons-ridge", "both")
	b.mail("pass")
	b.click("#menu")
	b.wantListed("summary", "mcphersons-ridge.2 Your move", "round-top over", "mcphersons-ridge Your move")
	b.wantListed("#waiting", "2")

	b.click(`[data-game="mcphersons-ridge"] summary`)
	b.follow(`[data-game="mcphersons-ridge"] .open`)
	b.mail("pass")
	b.mail("help")
	b.mail("games")
	if _, list := b.fetch(await[string](b, "the page", "return location.pathname")+"/text", nil, http.StatusOK); strings.Count(list, "mcphersons-ridge.2 (") != 2 {
		t.Errorf("both seats of the other game should be listed:\n%s", list)
	}
	b.write("Archer move A13.19")
	b.follow("#check")
	b.wantListed(`[data-game="mcphersons-ridge"] a:not(.sent)`,
		"Check", "Answer to “games”", "Answer to “help”", "Turn 2: Your orders open", "Turn 1: Your orders answered")

	if _, err := b.host.Referee("mcphersons-ridge", "pause"); err != nil {
		t.Fatal(err)
	}
	b.wantListed("summary", "mcphersons-ridge.2 Your move", "round-top over", "mcphersons-ridge paused")
	b.wantListed("#prompts", "The referee has paused this game.")
	b.wantListed("details[open] summary b", "mcphersons-ridge")
	b.wantListed("#waiting", "1")
	if _, err := b.host.Referee("mcphersons-ridge", "resume"); err != nil {
		t.Fatal(err)
	}
	b.wantListed("#waiting", "2")
}

func TestBrowserMailboxOffersGoOnlyAfterAGoodCheck(t *testing.T) {
	b := openBrowser(t, true)
	if kind := b.mail("Archer move A13.19\n\nDavis move A50.1\ncheck"); kind != "check" {
		t.Fatalf("a check brought a %s", kind)
	}
	b.wantBox("Davis move A50.1")
	b.wantListed("#go")
	await[bool](b, "the reply box", `all("#answer textarea")[0].value = ""; return true`)
	b.write("Davis move A11.20")
	b.follow("#check")
	b.wantBox("")
	b.write("Pegram hold")
	if await[bool](b, "the button", `return all("#go")[0].checkVisibility()`) {
		t.Error("Go is offered while the box holds a line that has not been checked")
	}
	b.follow("#check")
	b.follow("#go")
	b.wantShown("turn 2 of 5", "Archer</b> (A13.19)", "Davis</b> (A11.20)")
}

func TestBrowserMailboxKeepsWhatWasTyped(t *testing.T) {
	b := openBrowser(t, true)
	b.mail("help")
	const order = "Archer move A13.19"
	b.write(order)
	b.do(chromedp.Navigate(b.link + "/mail/1"))
	b.wantBox(order)
	b.start("round-top", "union")
	b.wantBox("")
	b.do(chromedp.Navigate(b.link + "/mail/3"))
	b.wantBox(order)
	b.stop()
	b.click("#post")
	b.find("#problem", "Your text is kept")
	b.wantBox(order)
}

func TestBrowserMailboxTellsScenariosApart(t *testing.T) {
	b := openBrowser(t, true)
	b.click("#new")
	b.find("#scenarios h1", "")
	titles := await[[]string](b, "the titles", `return all("#scenarios h3").map((e) => e.textContent)`)
	thunder := slices.DeleteFunc(slices.Clone(titles), func(title string) bool { return !strings.Contains(title, "thunder-") })
	for i, title := range thunder {
		if !strings.Contains(title, fmt.Sprintf("thunder-%d ", i+1)) {
			t.Errorf("thunder's scenario %d is %q", i+1, title)
		}
	}
	if slices.Sort(titles); len(slices.Compact(titles)) != 20 || len(thunder) != 11 {
		t.Errorf("want 20 different titles, 11 of them thunder's: %q", titles)
	}
}
