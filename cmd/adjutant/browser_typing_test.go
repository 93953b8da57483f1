//go:build browser

package main

import (
	"slices"
	"testing"
)

func TestBrowserTapLeavesTypedOrdersTheirMeaning(t *testing.T) {
	game := openBrowser(t, true).seatOf("/")
	for name, c := range map[string]struct {
		typed string
		want  []string
	}{
		"a time":            {"next turn:\nDavis move A13.21", []string{"next turn: Davis move A13.21", "Archer move A15.19"}},
		"a condition":       {"if Gamble is routed:\nDavis move A13.21", []string{"if Gamble is routed: Davis move A13.21", "Archer move A15.19"}},
		"a name":            {"Davis:\nmove A13.21\nsay Good luck!", []string{"Davis move A13.21", "say Good luck!", "Archer move A15.19"}},
		"a broken-off line": {"Davis moves to\nA13.21", []string{"Davis move A13.21", "Archer move A15.19"}},
	} {
		game.onPage(name, func(p pad) {
			p.write(c.typed)
			p.roster("Archer")
			p.cell("A15.19")
			p.wantSheet(c.want...)
		})
	}
	for name, typed := range map[string][]string{
		"a heading with nothing under it": {"next turn:"},
		"a heading over a mistake":        {"next turn:", "Davis move nowhere"},
	} {
		game.onPage(name, func(p pad) {
			for _, line := range typed {
				p.write(line + "\n")
			}
			p.roster("Archer")
			p.cell("A15.19")
			if got, want := p.sheet(), append([]string{"Archer move A15.19"}, typed...); !slices.Equal(got, want) {
				p.Errorf("the sheet is %q, want %q", got, want)
			}
		})
	}
	game.onPage("the last line under a heading is struck out", func(p pad) {
		p.write("next turn:\nDavis move A13.21\n\nArcher move A15.19")
		p.tap(`[aria-label="Strike out next turn: Davis move A13.21"]`)
		p.wantSheet("Archer move A15.19")
		p.tap("#undo")
		p.wantSheet("next turn:", "Davis move A13.21", "Archer move A15.19")
	})
	game.onPage("the line that says who he is is struck out", func(p pad) {
		p.write("Archer move A15.19\nPegram move A10.22\nThen he fires at Gamble")
		p.tap(`[aria-label="Strike out Pegram move A10.22"]`)
		p.wantSheet("Archer move A15.19", "Pegram fire Gamble")
	})
}

func TestBrowserPageSettlesDoubtfulLines(t *testing.T) {
	game := openBrowser(t, true).seatOf("/")
	game.onPage("an unsure reading", func(p pad) {
		p.write("next turn:\n\nDavis move A13.21\n\nArcher move A15.19")
		p.want("#reading .refusal", "Accept this reading")
		p.tap("#reading button", "Yes, I mean that")
		p.wantSheet("next turn: Davis move A13.21", "Archer move A15.19")
	})
	game.onPage("an unclear line", func(p pad) {
		p.write("Archer move A15.19\nbut only carefully")
		p.want("#reading .refusal", "strike it out")
		p.tap(`[aria-label="Strike out but only carefully"]`)
		p.wantSheet("Archer move A15.19")
		p.tap("#send")
		p.want("#confirm:enabled", "")
		p.wantNo("#still-wanted")
	})
	game.onPage("only an order for later", func(p pad) {
		p.write("next turn:\nDavis move A13.21")
		p.tap("#send")
		p.want("#still-wanted", "does not end your turn")
		if p.has("#panel", "talk") {
			p.Error("a heading is said to be talk")
		}
	})
}

func TestBrowserPageOffersChoicesAtOnceInANewTurn(t *testing.T) {
	p := openBrowser(t, true).newGame("mcphersons-ridge", "confederate").openPage()
	p.write("Pegram hold")
	p.tap("#send")
	p.want("#confirm:enabled", "")
	// The emptied sheet is checked under the old ticket, and the answer to that comes after the new position.
	p.meddle(`async (route, request) => {
		const answer = await request();
		if (route === "check") while (!document.title.endsWith("turn 2")) await new Promise((go) => setTimeout(go, 20));
		return answer;
	}`)
	p.click("#confirm")
	p.want("#heading", "Turn 2")
	if !p.has(buttonFor("auto"), "") {
		t.Error("the page has settled with no choices")
	}
}
