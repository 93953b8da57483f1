//go:build browser

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A browser is headless Chromium at the sandbox. It acts only by clicks, or by taps on a phone.
type browser struct {
	runningSandbox
	ctx   context.Context
	phone bool
}

// onBothScreens runs a test at desktop and at phone size.
func onBothScreens(t *testing.T, test func(browser)) {
	t.Run("desktop", func(t *testing.T) { test(openBrowser(t, false)) })
	t.Run("phone", func(t *testing.T) { test(openBrowser(t, true)) })
}

func openBrowser(t *testing.T, phone bool) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	b := browser{runningSandbox: startSandbox(t, t.TempDir()), phone: phone}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	b.ctx, stop = chromedp.NewContext(allocator)
	t.Cleanup(stop)
	screen := chromedp.EmulateViewport(1280, 800)
	if phone {
		screen = chromedp.EmulateViewport(390, 740, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.do(screen, chromedp.Navigate(b.link))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// inFront names the pad's document while it is open, and else the page's, and finds their elements.
const inFront = `const frame = document.querySelector("dialog[open] iframe"), doc = frame ? frame.contentDocument : document;
	const all = (selector, words = "") => [...doc.querySelectorAll(selector)].filter((e) => e.textContent.includes(words));`

// await runs a function's body until it returns something.
func await[T any](b browser, what, body string) T {
	b.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[*T]("(async () => {"+inFront+body+"})().then((got) => got ?? null)", chromedp.EvalAwaitPromise))
		if err == nil && got != nil {
			return *got
		}
		if time.Since(start) > time.Minute {
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("{"+inFront+"doc.body.innerText}"))
			b.Fatalf("%s never came (%v). The page says:\n%s", what, err, text)
		}
	}
}

type spot struct{ X, Y float64 }

// find returns the middle of the first element that has some words, is on the screen and is covered by nothing.
func (b browser) find(selector, words string) spot {
	b.Helper()
	return await[spot](b, selector+" "+words, fmt.Sprintf(`
		if (doc.readyState !== "complete") return null;
		await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
		for (const e of all(%q, %q)) {
			if (!e.closest("svg")) e.scrollIntoView({block: "nearest"});
			const box = e.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2, by = frame?.getBoundingClientRect() ?? {x: 0, y: 0};
			const clear = e.matches(".reach") ? [[0, 0], [-14, 0], [14, 0], [0, -14], [0, 14]] : [[0, 0]]; // A finger is drawn to what is near.
			if (clear.every(([dx, dy]) => e.contains(doc.elementFromPoint(x + dx, y + dy)))) return {X: x + by.x, Y: y + by.y};
		}`, selector, words))
}

func (b browser) click(selector string, words ...string) {
	b.Helper()
	at := b.find(selector, strings.Join(words, " "))
	if b.phone {
		b.do(chromedp.TapXY(at.X, at.Y))
	} else {
		b.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

// property waits for an element, and returns something of it.
func (b browser) property(selector, name string) string {
	b.Helper()
	return await[string](b, selector, fmt.Sprintf("return all(%q)[0]?.%s", selector, name))
}

// follow clicks something that leads to a mail, and returns that mail's kind.
func (b browser) follow(selector string) string {
	b.Helper()
	before := await[string](b, "the page", "return location.pathname")
	b.click(selector)
	return await[string](b, "the next mail", fmt.Sprintf(`return location.pathname === %q ? null : all("#envelope")[0]?.dataset.kind`, before))
}

// wantShown checks the mail that is open.
func (b browser) wantShown(words ...string) {
	b.Helper()
	b.wantMail(await[string](b, "the page", "return location.pathname"), words...)
}

func (b browser) start(scenario, side string) {
	b.Helper()
	b.click("#new")
	b.find("#scenarios h1", "")
	b.follow(fmt.Sprintf(`[data-scenario=%q] [value=%q]`, scenario, side))
}

// send takes one of the pad's ready replies, sends it, and returns what it said and the kind of the answer.
func (b browser) send(link string) (sheet, kind string) {
	b.Helper()
	b.click(link)
	sheet = b.property("#answer textarea", "value")
	return sheet, b.follow("#post")
}

// wantSent calls send, and checks the sheet that was sent.
func (b browser) wantSent(link, want string) {
	b.Helper()
	if sheet, kind := b.send(link); sheet != want {
		b.Fatalf("the pad wrote %q, want %q", sheet, want)
	} else if kind == "refusal" {
		b.refused(sheet)
	}
}

func (b browser) refused(sheet string) {
	b.Helper()
	b.Fatalf("%q was not accepted:\n%s", sheet, b.property("#body", `contentDocument.querySelector("div")?.innerText`))
}

// choose picks a piece from the pad's roster, which brings it into view.
func (b browser) choose(piece string) {
	b.Helper()
	b.click("#tabs button", "Roster")
	b.click(fmt.Sprintf("[data-roster=%q]", piece))
}
