//go:build browser

package main

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"adjutant/adjudicator"
)

func TestBrowserGame(t *testing.T) {
	t.Run("desktop", func(t *testing.T) { playMainPath(openBrowser(t, false)) })
	t.Run("phone", func(t *testing.T) { playMainPath(openBrowser(t, true)) })
}

func TestBrowserFirefox(t *testing.T) { playMainPath(openFirefox(t)) }

func TestBrowserWebKit(t *testing.T) { playMainPath(openWebKit(t)) }

// playMainPath plays a turn in both seats, with a retreat before melee, and then looks back at it.
func playMainPath(b browser) {
	rebel := b.newGameWithoutDefence()
	attached := rebel.openAttached()
	attached.piece("Archer")
	attached.cell("A15.19")
	attached.piece("Gamble")
	attached.wantSheet("Archer move A15.19, fire Gamble")

	b.must(b.visit(b.link + rebel.mail))
	b.click("#open-pad")
	b.find("#status", "Your turn")
	rebel.live = true
	rebel.watched().shoot("opening")
	rebel.piece("Archer")
	rebel.piece("Gamble")
	rebel.shoot("approach")
	rebel.cell("A15.19")
	rebel.press("fire Gamble", "melee Gamble")
	rebel.want("#panel .odds", "%")
	rebel.shoot("attack")
	rebel.write("Pegram's guns open on Devin.")
	rebel.want("#reading .good", "Pegram fire Devin")
	rebel.shoot("sheet")
	rebel.wantSheet("Archer move A15.19, melee Gamble", "Pegram's guns open on Devin.")
	rebel.tap("#send")
	rebel.shoot("review")
	rebel.tap("#back")
	rebel.send()
	rebel.want("#status", "Union to play")
	rebel.shoot("sent")

	union := b.awaitPrompt("question").openPage()
	union.shoot("question")
	for range 3 {
		union.tap("#zoom-in")
	}
	union.tap("#panel article button", "Gamble")
	union.settle()
	if hidden := await[[]string](b, "the lit hexes", `const map = all("#map")[0].getBoundingClientRect();
		return all("[data-cell]").filter((cell) => {
			const box = cell.getBoundingClientRect();
			return box.left < map.left || box.right > map.right || box.top < map.top || box.bottom > map.bottom;
		}).map((cell) => cell.dataset.cell)`); len(hidden) > 0 {
		b.Errorf("the answers %q are out of view", hidden)
	}
	union.cell("A18.19")
	union.wantSheet("Gamble retreat A18.19")
	union.send()
	union.want("#status", "Your turn")
	union.piece("Buford")
	union.press("defend")
	union.shoot("goal")
	union.place("Seminary Ridge")
	union.wantSheet("Buford defend Seminary Ridge")
	union.send()

	rebel = rebel.openPage()
	rebel.want("#heading", "Turn 2 of 5")
	rebel.tab("history")
	rebel.want("#panel h2", "Turn 2")
	rebel.tap("#earlier")
	rebel.want("#panel .event", "Archer moves to A15.19")
	rebel.want("#world .arrow.past", "")
	rebel.shoot("history")
}

// awaitPrompt returns the seat to which the mailbox leads, once that has a prompt of some kind.
func (b browser) awaitPrompt(kind string) pad {
	b.Helper()
	b.must(b.visit(b.link))
	mail := await[string](b, "a "+kind, fmt.Sprintf(`const page = await fetch("/"); return (await page.text()).includes('data-kind=%q') ? new URL(page.url).pathname : null`, kind))
	return b.seatOf(mail)
}

func TestBrowserMapFollowsTheFingers(t *testing.T) {
	p := openBrowser(t, true).seatOf("/").openPage()
	archer := func() spot {
		return await[spot](p.browser, "Archer", `await drawn(); return middle(all('[data-piece="Archer"]')[0])`)
	}
	width := func() float64 {
		return await[float64](p.browser, "Archer", `await drawn(); return all('[data-piece="Archer"]')[0].getBoundingClientRect().width`)
	}
	from := p.onMap(`[data-piece="Archer"]`)
	p.must(p.stroke(from, spot{from.X + 20, from.Y + 20}, spot{from.X + 60, from.Y + 40}))
	if to := archer(); math.Abs(to.X-from.X-60) > 1 || math.Abs(to.Y-from.Y-40) > 1 {
		t.Errorf("a drag of 60 by 40 pixels moved the map from %v to %v", from, to)
	}
	narrow := width()
	p.must(p.engine.(chromium).touch([]spot{{160, 250}, {140, 250}, {120, 250}}, []spot{{240, 250}, {260, 250}, {280, 250}}))
	if wide := width(); math.Abs(wide/narrow-2) > 0.05 {
		t.Errorf("fingers that part to twice the distance took a counter from %.0f to %.0f pixels", narrow, wide)
	}
	p.wantNo(".chosen")

	p.piece("Archer")
	p.cell("A15.19")
	p.press("fire Gamble")
	for _, scheme := range []string{"light", "dark"} {
		_, err := chromedp.Call(p.engine.(chromium).ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		p.must(err)
		for _, tab := range []string{"orders", "roster", "sheet", "history"} {
			p.tab(tab)
			p.settle()
			p.shoot(scheme + "-" + tab)
			if wrong := await[[]string](p.browser, "the buttons", `return all("button, textarea, input").filter((e) => {
				const box = e.getBoundingClientRect();
				return e.checkVisibility() && (box.width < 44 || box.height < 44 || box.right > 390);
			}).map((e) => e.outerHTML)`); len(wrong) > 0 {
				t.Errorf("under %s, these are too small for a finger or run off the screen: %q", tab, wrong)
			}
		}
	}
}

// meddle puts a function in the way of the page's requests. It has the route, and a function that makes the request.
func (p pad) meddle(function string) {
	p.Helper()
	await[bool](p.browser, "the meddler", `window.realFetch ??= fetch.bind(window); window.routes = [];
		const meddler = `+function+`;
		window.fetch = (url, options) => (routes.push(url.split("/").pop()), meddler(url.split("/").pop(), () => realFetch(url, options)));
		return true`)
}

const (
	noMeddling = `(_, request) => request()`
	offline    = `() => Promise.reject(new TypeError("offline"))`
)

// poll has the page ask for news, as it does when it comes back into sight.
func (p pad) poll() {
	p.Helper()
	await[bool](p.browser, "the news", `return document.dispatchEvent(new Event("visibilitychange"))`)
}

func TestBrowserPageLosesNothing(t *testing.T) {
	b := openBrowser(t, true)
	game := b.seatOf("/")
	game.onPage("a reload", func(p pad) {
		p.piece("Archer")
		p.cell("A15.19")
		p.write("Davis move A50.10\nhalf a tho")
		p.want("#reading .wrong", "A50.10")
		if got := p.openPage().sheet(); !slices.Equal(got, []string{"Archer move A15.19", "Davis move A50.10", "half a tho"}) {
			p.Errorf("after a reload the sheet is %q", got)
		}
		p.tap("#send")
		p.want("#panel .refusal", "")
		p.wantNo("#confirm:enabled")
		p.tab("sheet")
		p.tap(`[aria-label="Strike out Davis move A50.10"]`)
		p.tap("#undo")
		p.want("#reading .wrong", "A50.10")
	})
	game.onPage("slow answers", func(p pad) {
		p.piece("Archer")
		cell, enemy := p.onMap(`[data-cell="A15.19"]`), p.find(`[data-piece="Gamble"]`, "")
		// Each answer comes sooner than the one before.
		p.meddle(`async (_, request) => { const answer = await request(); await new Promise((go) => setTimeout(go, 900 / routes.length)); return answer }`)
		p.must(p.stroke(cell))
		p.must(p.stroke(enemy))
		p.want("#order", "fire Gamble")
		p.wantSheet("Archer move A15.19, fire Gamble")
		p.write("Davis move A50.10")
		await[bool](p.browser, "a check", "return routes.length > 2 || null")
		p.must(p.keys("\nPegram hold"))
		p.settle()
		p.want("#reading .good", "Pegram hold")
	})
	game.onPage("no connection", func(p pad) {
		p.meddle(offline)
		p.write("Archer move A15.19")
		p.want("#trouble", "No connection")
		p.shoot("offline")
		p.tap("#send")
		p.wantNo("#confirm:enabled")
		p.meddle(noMeddling)
		p.want("#confirm:enabled", "")
		p.wantNo("#trouble")
		p.wantSheet("Archer move A15.19")
	})
	game.onPage("a draft from a mail", func(p pad) {
		p.write("Pegram hold\n")
		p.reply("Davis move A11.20\ncheck")
		p.poll()
		p.tap("#draft button", "Add it")
		p.wantSheet("Davis move A11.20", "Pegram hold")
		p.emptied().wantSheet("Davis move A11.20")
		p.tab("sheet")
		p.tap(`[aria-label^="Strike out Davis"]`)
		p.write("Pegram hold")
		p.send()
		p.want(`#heading`, "Turn 2")
		p.roster("Davis")
		p.want("#panel h2", "A12.21")
	})
	b.newGame("mcphersons-ridge", "confederate").onPage("a stale ticket", func(p pad) {
		p.write("Archer move A13.19")
		p.tap("#send")
		p.want("#confirm:enabled", "")
		p.reply("pass")
		entry := p.state().Entry
		p.click("#confirm")
		p.want("#failure", "out of date")
		p.want("#heading", "Turn 2")
		p.shoot("stale")
		p.tap("#outdated button", "Keep")
		if p.wantSheet("Archer move A13.19"); p.state().Entry != entry {
			p.Error("a sheet for turn 1 has been run in turn 2")
		}
	})
	b.newGame("mcphersons-ridge", "confederate").onPage("a double tap and a lost answer", func(p pad) {
		p.write("Archer move A13.19")
		p.meddle(`async (route, request) => { const answer = await request(); if (route === "send") throw new TypeError("lost"); return answer }`)
		p.settle()
		for _, button := range []string{"#send", "#confirm:enabled"} {
			if await[bool](p.browser, "the requests", `return routes.includes("send")`) {
				p.Fatal("the sheet was sent before it was confirmed")
			}
			at := p.find(button, "")
			p.must(p.stroke(at))
			p.must(p.stroke(at))
		}
		p.want("#failure", "may or may not")
		p.want("#outdated", "")
		if sends := await[int](p.browser, "the requests", `return routes.filter((route) => route === "send").length`); sends != 1 || p.state().Turn != 2 {
			p.Errorf("the sheet was sent %d times, and it is turn %d", sends, p.state().Turn)
		}
		p.wantSheet("Archer move A13.19")
	})
	b.newGame("mcphersons-ridge", "confederate").onPage("a refusal", func(p pad) {
		p.write("Archer move A13.19")
		p.tap("#send")
		p.want("#confirm:enabled", "")
		_, err := p.host.Referee("mcphersons-ridge.4", "pause")
		p.must(err)
		p.click("#confirm")
		p.want("#failure", "paused")
		p.want("#status", "Paused")
		p.wantNo("#draft")
		p.wantSheet("Archer move A13.19")
	})
	b.newGame("mcphersons-ridge", "confederate").onPage("a void link", func(p pad) {
		p.write("Archer move A13.19")
		renewed := p.reply("page reset")
		p.poll()
		p.want("#trouble", "link")
		renewed.openPage().wantSheet("Archer move A13.19")
	})
}

func TestBrowserPageSuitsEachSeat(t *testing.T) {
	b := openBrowser(t, true)
	rebel := b.newGame("mcphersons-ridge", "both")
	union, game := b.mailTo("you+union@"), "mcphersons-ridge.2"
	union.onPage("nothing wanted", func(p pad) {
		p.want("#panel h2", "Nothing is wanted")
		p.shoot("waiting")
		p.piece("Gamble")
		p.wantNo(".reach, .choice, #send:enabled")
		const words = `say <img src=x onerror="faults.push('ran')"><b>Good luck</b>`
		p.write(words + "\n<i>Gamble</i> move <u>A1</u>")
		p.want("#reading", "<img src=x")
		p.want("#reading .wrong", "")
		p.wantNo("#pad :is(img, i, u), #reading b")
		p.tap(`#reading .wrong [aria-label^="Strike out"]`)
		p.tap("#send")
		p.tap("#confirm:enabled")
		p.want("#panel", "Passed on")

		rebel.reply("pass")
		p.poll()
		p.want("#status.wanted", "Your turn")
	})
	for address, command := range map[string]string{"you+watcher@example.test": "observer add ", "you+umpire@example.test": "replace referee "} {
		_, err := b.host.Referee(game, command+address)
		b.must(err)
	}
	b.mailTo("you+watcher@").reply("join").onPage("an observer", func(p pad) {
		p.want("#panel h2", "observer")
		p.shoot("observer")
		p.wantNo(`#send, [data-tab="sheet"]`)
		p.roster("Archer")
		p.want("#panel h2", "infantry")
		p.tab("history")
		p.want("#panel h2", "Turn 1")
	})
	b.mailTo("you+umpire@").onPage("the referee", func(p pad) {
		p.write("vp union +1")
		p.send()
		p.shoot("referee")
	})
	union.onPage("the end", func(p pad) {
		for _, word := range []string{"concede", "confirm"} {
			p.write(word)
			p.tap("#send")
			p.want("#panel code", word)
			p.tap("#confirm:enabled")
			p.want("#sent", "")
		}
		p.want("#status", "Game over")
		p.want("#panel", "concede")
		p.shoot("over")
	})
}

func TestBrowserSeatThatMustSignIsOfferedAMail(t *testing.T) {
	b := openBrowser(t, true)
	_, err := b.host.NewGame(adjudicator.Settings{Game: "signed", Scenario: "mcphersons-ridge", Union: "staff", Confederate: "you+signs@example.test", Signing: "dkim"})
	b.must(err)
	p := b.mailTo("you+signs@").openPage()
	wantMailOffered := func() {
		if link := p.property("#reply", "href"); !strings.Contains(link, url.PathEscape("Archer move A13.19")) || !strings.Contains(link, p.state().Ticket) {
			t.Errorf("the ready reply is %s", link)
		}
		p.wantNo("#confirm")
	}
	p.write("Archer move A13.19")
	p.tap("#send")
	wantMailOffered()
	p.shoot("sign")

	// The page may not have heard yet that the seat must sign.
	p.meddle(`async () => Response.json({...await (await realFetch(location.pathname + "/state")).json(), can_send: true})`)
	p.poll()
	p.want("#confirm:enabled", "")
	p.meddle(noMeddling)
	p.click("#confirm")
	p.want("#failure", "signed")
	wantMailOffered()
}
