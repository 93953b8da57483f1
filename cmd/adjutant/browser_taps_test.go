//go:build browser

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// A pad is a browser at a seat's page, or at the pad that is attached to one of its mails.
type pad struct {
	browser
	mail, page string // the mail's path in the mailbox, and the link in it
	live       bool
}

// newGame starts a game, and returns the seat of its first prompt. It opens nothing.
func (b browser) newGame(scenario, side string) pad {
	b.Helper()
	mail, _ := b.fetch("/new", url.Values{"scenario": {scenario}, "side": {side}}, http.StatusOK)
	return b.seatOf(mail)
}

// newGameWithoutDefence starts a game in both seats. Gamble holds his fire in it, so that no die can stop Archer.
func (b browser) newGameWithoutDefence() pad {
	b.Helper()
	rebel := b.newGame("mcphersons-ridge", "both")
	b.mailTo("you+union@").reply("standing fire hold")
	return rebel
}

func (b browser) seatOf(mail string) pad {
	b.Helper()
	mail, _ = b.fetch(mail, nil, http.StatusOK)
	return pad{browser: b, mail: mail}.linked()
}

// mailTo returns the seat of the latest mail to an address.
func (b browser) mailTo(address string) pad {
	b.Helper()
	b.must(b.visit(b.link))
	return b.seatOf(await[string](b, "a mail to "+address, fmt.Sprintf(`
		for (let n = 40; n > 0; n--) if ((await (await fetch("/mail/" + n + "/source")).text()).match(/^To: .*$/m)?.[0].includes(%q)) return "/mail/" + n`, address)))
}

// linked takes the link to the seat's page from its mail. An invitation has none.
func (p pad) linked() pad {
	p.Helper()
	_, page := p.fetch(p.mail, nil, http.StatusOK)
	p.page = cmp.Or(regexp.MustCompile(`http://[^"]*/seat/[^"]*`).FindString(page), p.page)
	return p
}

func (b browser) linkIn(mail, pattern string) string {
	b.Helper()
	_, page := b.fetch(mail, nil, http.StatusOK)
	link := regexp.MustCompile(pattern).FindString(page)
	if link == "" {
		b.Fatalf("no link like %s in:\n%s", pattern, page)
	}
	return link
}

// reply answers the seat's mail, and returns the seat with the mail that comes back.
func (p pad) reply(text string) pad {
	p.Helper()
	p.mail, _ = p.fetch(p.mail, url.Values{"text": {text}}, http.StatusOK)
	return p.linked()
}

func (p pad) openPage() pad {
	p.Helper()
	p.must(p.visit(p.page))
	p.live = true
	return p.watched()
}

// openAttached saves the mail's pad, and opens the file.
func (p pad) openAttached() pad {
	p.Helper()
	_, page := p.fetch(p.linkIn(p.mail, `/mail/\d+/file/[^"]*-pad\.html`), nil, http.StatusOK)
	path := filepath.Join(p.TempDir(), "pad.html")
	p.must(os.WriteFile(path, []byte(page), 0o600))
	p.must(p.visit("file://" + path))
	p.live = false
	return p.watched()
}

// watched has settle fail after any error in the page's script.
func (p pad) watched() pad {
	p.Helper()
	await[bool](p.browser, "the page", `window.faults = [];
		for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) addEventListener(kind, (e) => faults.push(String(e.error?.stack ?? e.reason?.stack ?? e.violatedDirective ?? e.message)));
		return true`)
	p.settle()
	return p
}

// onBothPads runs a test on the seat's page and on the attached pad, each from an empty sheet.
func (p pad) onBothPads(name string, test func(pad)) {
	p.onPage(name, test)
	p.onAttached(name, test)
}

func (p pad) onAttached(name string, test func(pad)) {
	p.Run(name+" attached", func(t *testing.T) { p.T = t; test(p.openAttached().emptied()) })
}

func (p pad) onPage(name string, test func(pad)) {
	p.Run(name, func(t *testing.T) { p.T = t; test(p.openPage().emptied()) })
}

func (p pad) emptied() pad {
	p.Helper()
	if await[bool](p.browser, "the storage", "const held = localStorage.length > 0; localStorage.clear(); return held") {
		p.must(p.visit(await[string](p.browser, "the address", "return location.href")))
		p.watched()
	}
	return p
}

// settle waits until the page shows the answer to all that has been done.
func (p pad) settle() {
	p.Helper()
	if faults := await[[]string](p.browser, "the check", `await drawn(); return all('#pad[aria-busy="false"]').length ? faults : null`); len(faults) > 0 {
		p.Fatal(faults)
	}
}

func (p pad) has(selector, words string) bool {
	p.Helper()
	p.settle()
	return await[bool](p.browser, selector, fmt.Sprintf("return all(%q, %q).length > 0", selector, words))
}

func (p pad) want(selector, words string) {
	p.Helper()
	await[bool](p.browser, selector+" "+words, fmt.Sprintf("return all(%q, %q).length > 0 || null", selector, words))
}

func (p pad) wantNo(selector string) {
	p.Helper()
	if p.has(selector, "") {
		p.shoot("failed")
		p.Errorf("the page has %s, with the sheet %q", selector, p.sheet())
	}
}

// tap taps something that is not on the map.
func (p pad) tap(selector string, words ...string) {
	p.Helper()
	p.settle()
	p.click(selector, words...)
}

func (p pad) tab(name string) { p.Helper(); p.tap(fmt.Sprintf("#tabs [data-tab=%q]", name)) }

// onMap drags the map until something is clear of its edges and buttons, and returns where that is.
func (p pad) onMap(selector string) spot {
	p.Helper()
	for range 60 {
		p.settle()
		at := await[struct{ It, Map, Room spot }](p.browser, selector, fmt.Sprintf(`const it = all(%q)[0], map = all("#map")[0];
			return it && {It: middle(it), Map: middle(map), Room: {X: map.clientWidth / 2 - 70, Y: map.clientHeight / 2 - 80}}`, selector))
		across, down := at.It.X-at.Map.X, at.It.Y-at.Map.Y
		far := max(math.Abs(across)/at.Room.X, math.Abs(down)/at.Room.Y)
		if far <= 1 {
			return at.It
		}
		part := min(0.5, 1/far)
		from, to := spot{at.Map.X + across*part, at.Map.Y + down*part}, spot{at.Map.X - across*part, at.Map.Y - down*part}
		p.must(p.stroke(from, at.Map, to, to))
	}
	p.shoot("failed")
	p.Fatalf("%s cannot be dragged into view", selector)
	return spot{}
}

// piece taps a counter on the map, and says which is meant if the page asks.
func (p pad) piece(name string) {
	p.Helper()
	p.must(p.stroke(p.onMap(fmt.Sprintf("[data-piece=%q]", name))))
	if p.has("#which button", "") {
		p.click(fmt.Sprintf("#which [data-name=%q]", name))
	}
}

// cell taps a lit cell. If there are pieces in it, it says that the cell was meant.
func (p pad) cell(name string) {
	p.Helper()
	p.must(p.stroke(p.onMap(fmt.Sprintf("[data-cell=%q]", name))))
	if p.has("#which button", "") {
		p.click(`#which [data-name=""]`)
	} else if p.has("#instead", "") {
		p.click("#instead")
	}
}

// roster picks a piece from the roster.
func (p pad) roster(name string) {
	p.Helper()
	p.tab("roster")
	p.tap(fmt.Sprintf("#panel [data-name=%q]", name))
}

func buttonFor(label string) string { return fmt.Sprintf("#panel .choice[data-key$=%q i]", "|"+label) }

// offers reports whether the chosen piece has a button, among those that are seldom wanted too.
func (p pad) offers(label string) bool {
	p.Helper()
	if !p.has(buttonFor(label), "") && p.has(`#more[aria-expanded="false"]`, "") {
		p.click("#more")
	}
	return p.has(buttonFor(label), "")
}

func (p pad) press(labels ...string) {
	p.Helper()
	for _, label := range labels {
		if !p.offers(label) {
			p.shoot("failed")
			p.Fatalf("no button %q, with the sheet %q:\n%s", label, p.sheet(), p.property("#panel", "innerText"))
		}
		p.click(buttonFor(label))
	}
}

// place picks from the list of places, which the system and not the page draws.
func (p pad) place(name string) {
	p.Helper()
	p.find("#places", "")
	await[bool](p.browser, "the list", fmt.Sprintf(`const list = all("#places")[0]; list.value = %q; return list.dispatchEvent(new Event("change"))`, name))
}

// write types at the end of the box.
func (p pad) write(text string) {
	p.Helper()
	p.tab("sheet")
	p.click("#typed")
	await[bool](p.browser, "the box", `const box = all("#typed")[0]; box.selectionStart = box.value.length; return document.activeElement === box || null`)
	p.must(p.keys(text))
}

func (p pad) sheet() []string {
	p.Helper()
	p.settle()
	return await[[]string](p.browser, "the sheet", fmt.Sprintf(`
		return [...(%t ? [] : all("#reading .line code").map((e) => e.textContent)), ...all("#typed")[0].value.split("\n")].filter(Boolean)`, p.live))
}

// wantSheet checks the sheet's lines, and that the server would take them.
func (p pad) wantSheet(want ...string) {
	p.Helper()
	if got := p.sheet(); !slices.Equal(got, want) {
		p.shoot("failed")
		p.Fatalf("the sheet is %q, want %q", got, want)
	}
	p.must(p.check(want...).Err())
}

// ask calls one of the page's routes, as a program would.
func (p pad) ask(route string, posted, answer any) {
	p.Helper()
	method, body := http.MethodGet, []byte(nil)
	if posted != nil {
		method = http.MethodPost
		body, _ = json.Marshal(posted)
	}
	request, err := http.NewRequestWithContext(p.Context(), method, p.page+"/"+route, bytes.NewReader(body))
	p.must(err)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	p.must(err)
	defer response.Body.Close()
	if p.must(json.NewDecoder(response.Body).Decode(answer)); response.StatusCode != http.StatusOK {
		p.Fatalf("%s %s: %s: %+v", route, body, response.Status, answer)
	}
}

type checked struct {
	rules.Verdict
	Choices rules.Plan
}

func (p pad) check(lines ...string) (got checked) {
	p.Helper()
	p.ask("check", map[string]string{"orders": "clear\n" + strings.Join(lines, "\n")}, &got)
	return got
}

type seatState struct {
	Ticket      string
	Turn, Entry int
	Over        bool
	Position    struct{ Prompt *rules.Prompt }
}

func (p pad) state() (got seatState) {
	p.Helper()
	p.ask("state", nil, &got)
	return got
}

// send sends the page's sheet, and waits for the game to go on.
func (p pad) send() {
	p.Helper()
	before := p.state().Entry
	p.tap("#send")
	p.tap("#confirm:enabled")
	p.want("#sent", "")
	if p.state().Entry == before {
		p.Fatal("the page says that the sheet was sent, but the game is as it was")
	}
}
