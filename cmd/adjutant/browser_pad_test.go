//go:build browser

package main

import (
	"net/url"
	"slices"
	"strings"
	"testing"
)

func (p pad) lit() []string {
	p.Helper()
	p.settle()
	return await[[]string](p.browser, "the lit cells", `return all("[data-cell]").map((e) => e.dataset.cell)`)
}

// move chooses a piece, and taps a lit cell.
func (p pad) move(piece, cell string) {
	p.Helper()
	p.piece(piece)
	p.cell(cell)
}

func (p pad) attacks() []string {
	p.Helper()
	p.settle()
	return await[[]string](p.browser, "the attacks", `return all("#panel .attack:not(.unsure)").map((e) => e.textContent).filter((text) => !text.endsWith("…"))`)
}

func TestBrowserPadInBrigade(t *testing.T) {
	b := openBrowser(t, true)
	game := b.seatOf("/")
	game.onBothPads("a vacated hex", func(p pad) {
		p.move("Archer", "A14.19")
		p.move("Davis", "A12.19")
		p.wantSheet("Archer move A14.19", "Davis move A12.19")
	})
	game.onBothPads("the leader's strip on an enemy's stack", func(p pad) {
		p.move("Archer", "A15.19")
		p.must(p.stroke(p.onMap(`[data-piece="Buford"]`)))
		p.wantSheet("Archer move A15.19, fire Gamble")
	})
	game.onBothPads("a stack asks who is meant", func(p pad) {
		p.must(p.stroke(p.onMap(`[data-piece="Gamble"]`)))
		p.want("#which button", "Gamble")
		p.shoot("which")
		p.tap("#which button", "Buford")
		p.want(`.chosen[data-piece="Buford"]`, "")
	})
	game.onBothPads("a target from the roster", func(p pad) {
		p.roster("Pegram")
		p.roster("Devin")
		p.wantSheet("Pegram fire Devin")
		p.roster("Archer")
		p.roster("Gamble")
		p.cell("A15.19")
		p.wantSheet("Pegram fire Devin", "Archer move A15.19, fire Gamble")
	})
	game.onBothPads("a later tap replaces the earlier", func(p pad) {
		p.piece("Archer")
		p.press("hold")
		p.cell("A13.19")
		p.wantSheet("Archer move A13.19")
		p.press("hold")
		p.wantSheet("Archer hold")
		p.tap("#undo")
		p.piece("Heth")
		p.press("attack")
		p.piece("Gamble")
		p.press("defend")
		p.place("Herr Tavern")
		p.wantSheet("Archer move A13.19", "Heth defend Herr Tavern")
	})

	game = b.newGameWithoutDefence()
	game.reply("Archer move A15.19, fire Gamble, melee Gamble\npause after movement").onBothPads("after a pause", func(p pad) {
		p.piece("Davis")
		if lit := p.lit(); len(lit) > 0 || p.offers("column") {
			p.Errorf("after its movement, Davis is offered %q or a change of formation", lit)
		}
		p.piece("Archer")
		p.want("#order", "Archer fire Gamble, melee Gamble")
		p.shoot("paused")
		p.tap("#send")
		p.want("#panel", "Archer fire Gamble, melee Gamble")
		p.tab("orders")
		p.press("fire Gamble")
		p.wantSheet("Archer melee Gamble")
	})
}

func TestBrowserPadInRegimental(t *testing.T) {
	b := openBrowser(t, true)
	game := b.newGame("bufords-stand", "confederate")
	game.onBothPads("a leader goes with his unit", func(p pad) {
		p.move("7TN", "J12.14")
		p.move("Archer", "J12.14")
		p.shoot("leader")
		p.wantSheet("7TN move J12.14", "Archer move J12.14")
	})
	game.onBothPads("no face without the MP", func(p pad) {
		p.move("7TN", "J13.14")
		p.wantSheet("7TN move J13.14")
		faces := await[[]string](p.browser, "the buttons", `return all(".choice", "face").map((e) => e.textContent)`)
		for _, label := range faces {
			if !p.live || p.check("7TN move J13.14, "+label).Err() != nil {
				p.Errorf("%q is offered", label)
			}
		}
	})
	game.onBothPads("fire follows the facing", func(p pad) {
		p.move("7TN", "J12.14")
		if p.shoot("facing"); !slices.Contains(p.attacks(), "fire 8IL") {
			p.Fatalf("facing the enemy, it is offered %q", p.attacks())
		}
		if p.live {
			p.press("face NW")
		} else {
			p.press("face")
			p.must(p.stroke(p.onMap(".origin")))
		}
		if got := p.attacks(); slices.Contains(got, "fire 8IL") {
			p.Errorf("with %q it is offered %q", p.sheet(), got)
		}
		if p.live {
			p.press("face NE")
		} else {
			p.press("face")
			p.piece("8IL")
		}
		p.press("fire 8IL")
		p.must(p.check(p.sheet()...).Err())
	})
	game.onBothPads("a stack's fire", func(p pad) {
		p.move("7TN", "J12.14")
		p.press("fire 8IL")
		p.move("14TN", "J12.14")
		p.want(`.stack:has([data-piece="7TN"] .tick):has([data-piece="14TN"] .tick)`, "")
		p.shoot("stack")
		if p.live {
			p.want("#panel .odds", `"fire 8IL" does not go with your other lines`)
			p.wantNo(buttonFor("fire 8IL"))
		} else {
			p.want("#panel .odds", "the check will tell")
		}
	})
	b.newGame("bufords-stand", "union").onBothPads("fire after joining a friend", func(p pad) {
		p.piece("12IL")
		p.piece("8IL")
		p.tap("#instead", "Move 12IL here")
		p.want(`.chosen[data-piece="12IL"]`, "")
		p.shoot("joined")
		line := p.sheet()[0]
		for _, enemy := range await[[]string](p.browser, "the enemy", `return all(".counter.confederate").map((e) => e.dataset.piece)`) {
			if legal := p.check(line+", fire "+enemy).Err() == nil; legal && !p.offers("fire "+enemy) {
				p.Errorf("%q may fire at %s, and has no button for it", line, enemy)
			}
		}
		if strings.Contains(line, "skirmish") || !p.has("#panel .attack", "fire") {
			p.Errorf("the line is %q, and the attacks are %q", line, p.attacks())
		}
	})
}

func TestBrowserPadInStates(t *testing.T) {
	openBrowser(t, true).newGame("states-july-1", "confederate").onBothPads("a tap on a friend chooses him", func(p pad) {
		p.shoot("opening")
		p.move("Heth", "34")
		p.move("Pegram", "52")
		before := p.sheet()
		p.piece("Heth")
		p.want(`.chosen[data-piece="Heth"]`, "")
		p.shoot("chosen")
		if p.wantSheet(before...); len(before) != 2 || !strings.Contains(before[1], "move 52") {
			p.Errorf("the sheet is %q", before)
		}
	})
}

func TestBrowserPadInThunder(t *testing.T) {
	b := openBrowser(t, true)
	game := b.newGame("thunder-1", "union")
	game.onBothPads("a second order replaces the first", func(p pad) {
		p.shoot("opening")
		p.roster("Reynolds")
		p.shoot("commander")
		p.press("orders")
		p.shoot("receivers")
		p.roster("Buford")
		p.press("defend")
		p.place("Cemetery Hill")
		p.press("march")
		p.place("Seminary Ridge")
		p.press("written", "oral")
		p.shoot("order")
		p.find(`.chosen[data-piece="Reynolds"]`, "") // He stays in sight, wherever the staff is to take him.
		p.wantSheet("Reynolds orders Buford, march Seminary Ridge, oral")
	})
	game.onBothPads("the order of taps does not matter", func(p pad) {
		p.roster("Wadsworth")
		p.press("attack")
		p.place("Herr Ridge")
		p.press("initiative")
		p.roster("Reynolds")
		p.press("defend")
		p.place("Cemetery Hill")
		p.press("orders")
		p.tap(`#panel [data-name="Buford"]`)
		p.wantSheet("Wadsworth initiative, attack Herr Ridge", "Reynolds orders Buford, defend Cemetery Hill")
	})
	game.onBothPads("haste lights more hexes", func(p pad) {
		p.roster("Cutler")
		before := p.lit()
		p.press("hasten")
		p.shoot("hastened")
		farther := slices.DeleteFunc(p.lit(), func(cell string) bool { return slices.Contains(before, cell) })
		if len(farther) == 0 {
			p.Fatal("no more hexes are lit")
		}
		p.cell(farther[0])
		p.wantSheet("Cutler hasten, move " + farther[0])
	})
}

// sendReply mails what a ready reply holds, with something else for its line breaks.
func (p pad) sendReply(button, lineBreak string) pad {
	p.Helper()
	p.tap("#send")
	p.shoot("reply")
	link, err := url.Parse(p.property(button, "href"))
	p.must(err)
	if subject := link.Query().Get("subject"); link.Opaque != sandboxAddress || !strings.HasSuffix(subject, "ticket "+p.state().Ticket) {
		p.Errorf("the ready reply is %s", link)
	}
	p.tab("orders")
	return p.reply(strings.ReplaceAll(link.Query().Get("body"), "\r\n", lineBreak))
}

func TestBrowserAttachedPadPlaysByMail(t *testing.T) {
	b := openBrowser(t, true)
	game := b.newGameWithoutDefence()
	game.reply("Heth move A10.21\nPegram fire Zebulon") // The pad's reply must replace this draft.
	p := game.openAttached()
	p.move("Archer", "A15.19")
	p.press("melee Gamble")
	p.move("Pegram", "A11.22")
	p.press("then unlimber")
	p.write("Davis goes to A11.20\nsay Good luck; you will need it")
	p = game.openAttached() // The sheet is the ticket's, and not the file's.
	for _, lineBreak := range []string{"\n", " ", ""} {
		p.wantMail(p.sendReply("#check", lineBreak).mail, "Checked: in order", "Archer move A15.19, melee Gamble", "Pegram limber, move A11.22, unlimber", "Davis move A11.20")
	}
	p.wantMail(p.sendReply("#reply", " ").mail, "Heth</b> (A11.21)", "Davis</b> (A11.20)", "Archer</b> (A15.19)")

	p = b.awaitPrompt("question").openAttached()
	p.tap("#send")
	p.want("#foot", "Still to answer: Gamble")
	p.tab("orders")
	p.press("stand")
	p.cell("A18.19")
	p.wantSheet("Gamble retreat A18.19")
	p = p.sendReply("#reply", "")
	p.wantMail(p.mail, "Union: your orders, please.")

	p = p.openAttached()
	p.stop()
	p.write(strings.Repeat("# a long remark on the state of the roads\n", 40))
	p.tap("#send")
	p.wantNo("#reply")
	p.tap("#copy")
	copied := await[string](b, "the copy", `return all("#copy", "Copied").length ? all("#copy")[0].dataset.text : all("#panel textarea")[0]?.value`)
	if !strings.HasPrefix(copied, "clear\n# a long") || !strings.Contains(copied, "roads\n\nticket ") {
		t.Errorf("Copy gives %q", copied)
	}
}
