//go:build browser

package main

import (
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"adjutant/rules"
	"adjutant/scenarios"
)

// Three whole turns in both seats, with a retreat before melee in the first.
func TestBrowserGame(t *testing.T) {
	onBothScreens(t, func(b browser) {
		const game = "mcphersons-ridge.2"
		// Gamble holds his fire, so that no die can stop the charge.
		b.start("mcphersons-ridge", "both")
		if _, err := b.host.Referee(game, "as union standing fire hold"); err != nil {
			b.Fatal(err)
		}
		b.click("#open-pad")
		b.click(`[data-piece="Archer"]`)
		b.click(`[data-piece="Gamble"]`)
		b.click(`.approach[data-cell="A15.19"]`)
		b.click("#panel button", "fire Gamble")
		b.click("#panel button", "melee Gamble")
		b.choose("Pegram")
		b.click(`.reach[data-cell="A11.22"]`)
		b.click("#panel button", "then unlimber")
		b.wantSent("#check", "clear\nArcher move A15.19, melee Gamble\nPegram limber, move A11.22, unlimber\ncheck")
		b.wantShown("Checked: in order")

		// A line that is deleted after the check must not stay in the draft.
		b.click("#open-pad")
		b.click("#tabs button", "Sheet (2)")
		b.click(`[aria-label^="Strike out Pegram"]`)
		b.wantSent("#reply", "clear\nArcher move A15.19, melee Gamble")

		if kind := b.follow("#prompts a"); kind != "question" {
			b.Fatalf("the Union got a %s", kind)
		}
		b.click("#open-pad")
		b.find("#send", "Still to answer: Gamble")
		b.click(`.reach[data-cell="A18.19"]`)
		b.wantSent("#reply", "clear\nGamble retreat A18.19")
		b.wantShown("Union: your orders, please.", "Pegram</b> (A10.22)")

		b.click("#open-pad")
		b.choose("Buford")
		b.click("#panel button", "defend")
		b.click("#panel button", `Just "defend"`)
		b.wantSent("#reply", "clear\nBuford defend")
		b.playUntil(game, 4)
	})
}

// playUntil answers each prompt in a game from the pad: a turn by one move, a question by its first answers.
func (b browser) playUntil(game string, turn int) {
	for {
		status, err := b.host.Status(game)
		if err != nil || status.Over {
			b.Fatalf("the game ended in turn %d (%v)", status.Turn, err)
		}
		if status.Turn == turn {
			return
		}
		kind := b.property("#envelope", "dataset.kind")
		if kind == "result" {
			kind = b.follow("#prompts a")
		}
		b.click("#open-pad")
		if kind == "turn" {
			b.moveOnePiece()
		}
		for strings.Contains(b.property("#send > *", "textContent"), "Still to answer") {
			b.click(`article:not(:has([aria-pressed="true"])) button`)
		}
		if sheet, kind := b.send("#reply"); kind == "refusal" {
			b.refused(sheet)
		}
	}
}

var mobile = regexp.MustCompile(`(infantry|cavalry|artillery) .* to move\.`)

// moveOnePiece gives a move to the first combat unit that has one.
func (b browser) moveOnePiece() {
	b.click("#next")
	for tries := 0; !mobile.MatchString(b.property("#panel", "textContent")); tries++ {
		if b.click("#next"); tries > 50 {
			b.Fatal("no piece can move")
		}
	}
	b.click(".reach")
	b.find("#panel code", " move ")
}

func TestBrowserOrdersInEachSystem(t *testing.T) {
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		t.Fatal(err)
	}
	shortest := map[string]rules.Summary{}
	for _, s := range summaries {
		if best, met := shortest[s.System]; !met || s.Turns < best.Turns {
			shortest[s.System] = s
		}
	}
	if len(shortest) != 4 {
		t.Fatalf("the systems are %v", slices.Sorted(maps.Keys(shortest)))
	}
	onBothScreens(t, func(b browser) {
		for _, system := range slices.Sorted(maps.Keys(shortest)) {
			b.start(shortest[system].ID, "confederate")
			before := b.property("#envelope", "dataset.ticket")
			b.click("#open-pad")
			b.moveOnePiece()
			sheet, kind := b.send("#reply")
			if b.Logf("%s: %q brought a %s", system, sheet, kind); b.property("#envelope", "dataset.ticket") == before {
				b.refused(sheet)
			}
		}
	})
}

// The attachment is opened from a file, with the sandbox gone.
func TestBrowserPadNeedsNoNetwork(t *testing.T) {
	b := openBrowser(t, false)
	ticket := b.property("#envelope", "dataset.ticket")
	_, page := b.fetch(b.property("#open-pad", "pathname"), nil, http.StatusOK)
	b.stop()
	path := filepath.Join(t.TempDir(), "pad.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate("file://" + path))

	gap := func() float64 { return b.find(`[data-piece="Gamble"]`, "").X - b.find(`[data-piece="Archer"]`, "").X }
	wide := gap()
	if b.click("#zoom-out"); gap() > 0.7*wide {
		t.Errorf("zooming out took the gap between two counters only from %.0f to %.0f pixels", wide, gap())
	}
	from := b.find(`[data-piece="Archer"]`, "")
	b.do(chromedp.DragAndDropXY(from.X, from.Y, from.X+80, from.Y+40))
	if to := b.find(`[data-piece="Archer"]:not(.chosen)`, ""); to.X-from.X < 79 || to.Y-from.Y < 39 {
		t.Errorf("a drag of 80 by 40 pixels moved the map from %v to %v", from, to)
	}

	b.click(`[data-piece="Heth"]`)
	b.click(`[data-piece="Davis"]`)
	b.click("#panel button", "Move Heth here")
	b.click("#panel button", "attack")
	b.click(`[data-piece="Devin"]`)
	link, err := url.Parse(b.property("#reply", "href"))
	if err != nil {
		t.Fatal(err)
	}
	want := url.Values{
		"subject": {"Re: [mcphersons-ridge] Turn 1: Your orders - ticket " + ticket},
		"body":    {"clear\r\nHeth move A12.21, attack Devin\r\n\r\nticket " + ticket + "\r\n"},
	}
	if link.Opaque != sandboxAddress || link.Query().Encode() != want.Encode() {
		t.Errorf("the ready reply is %s", link)
	}
	b.click("#copy")
	copied := await[string](b, "the copy", `return all("#copy", "Copied").length ? "on the clipboard" : all("#panel textarea")[0]?.value`)
	if copied != "on the clipboard" && !strings.HasPrefix(copied, "clear\nHeth move") {
		t.Errorf("Copy shows %q", copied)
	}
}

func TestBrowserCommanderSendsOrdersAndTakesNone(t *testing.T) {
	b := openBrowser(t, false)
	b.start("thunder-5", "confederate")
	b.click("#open-pad")
	b.choose("Lee")
	b.click("#panel button", "More")
	if words := await[[]string](b, "the buttons", `return all("#panel button").map((e) => e.textContent)`); slices.Contains(words, "attack") || slices.Contains(words, "written") {
		t.Errorf("Lee is offered %q", words)
	}
	b.click("#panel button", "orders")
	b.click("#zoom-all")
	b.click(`[data-piece="Longstreet"]`)
	b.click("#panel button", "defend")
	b.click("#panel button", `Just "defend"`)
	b.wantSent("#check", "clear\nLee orders Longstreet, defend\ncheck")
}
