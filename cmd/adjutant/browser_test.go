//go:build browser

package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "write pictures of the pages into this `folder`, to be looked at")

// An engine is a running web browser with one page.
type engine interface {
	visit(url string) error
	// run awaits an expression whose value is a string.
	run(script string) (string, error)
	// stroke puts a finger or the mouse down on the first spot, moves it through the others, and lifts it.
	stroke(spots ...spot) error
	keys(text string) error
}

// A browser is at the sandbox. It acts only by clicks, or by taps on a phone.
type browser struct {
	runningSandbox
	engine
}

type chromium struct {
	ctx   context.Context
	phone bool
}

// openBrowser starts headless Chromium.
func openBrowser(t *testing.T, phone bool) browser {
	t.Parallel()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	sandbox := startSandbox(t, t.TempDir())
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	b, screen := browser{sandbox, chromium{ctx, phone}}, chromedp.EmulateViewport(1280, 800)
	if phone {
		screen = chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.do(screen, chromedp.Navigate(b.link))
	return b
}

func (c chromium) visit(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromium) run(script string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromium) stroke(spots ...spot) error {
	from, to := spots[0], spots[len(spots)-1]
	switch {
	case c.phone:
		return c.touch(spots)
	case len(spots) == 1:
		return chromedp.Do(c.ctx, chromedp.MouseClickXY(from.X, from.Y))
	}
	return chromedp.Do(c.ctx, chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
}

// touch moves several fingers at once, each through its spots.
func (c chromium) touch(fingers ...[]spot) error {
	for i, kind := 0, input.DispatchTouchEventTypeTouchStart; i < len(fingers[0]); i, kind = i+1, input.DispatchTouchEventTypeTouchMove {
		event := input.DispatchTouchEventParams{Type: kind}
		for id, finger := range fingers {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: finger[i].X, Y: finger[i].Y, ID: new(float64(id))})
		}
		if _, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, event); err != nil {
			return err
		}
	}
	_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
	return err
}

func (c chromium) keys(text string) error {
	_, err := chromedp.Call(c.ctx, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

func (b browser) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// do runs steps that only Chromium knows.
func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.engine.(chromium).ctx, steps...))
}

// shoot keeps a picture of Chromium's screen, if pictures are wanted.
func (b browser) shoot(name string) {
	b.Helper()
	if c, able := b.engine.(chromium); able && *screenshots != "" {
		await[bool](b, "the drawing", "await drawn(); return true")
		picture, err := chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(filepath.Join(*screenshots, strings.ReplaceAll(b.Name(), "/", "-")+"-"+name+".png"), picture, 0o600))
	}
}

// prelude is what the tests' scripts may use.
const prelude = `const all = (selector, words = "") => [...document.querySelectorAll(selector)].filter((e) => e.textContent.includes(words));
	const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
	const middle = (e) => { const box = e.getBoundingClientRect(); return {X: box.x + box.width / 2, Y: box.y + box.height / 2} };`

// await runs a function's body until it returns something.
func await[T any](b browser, what, body string) T {
	b.Helper()
	for start := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		var got *T
		answer, err := b.run("(async () => {" + prelude + body + "})().then((got) => JSON.stringify(got ?? null))")
		if err == nil {
			b.must(json.Unmarshal([]byte(answer), &got))
		}
		if got != nil {
			return *got
		}
		if time.Since(start) > 45*time.Second {
			text, _ := b.run(`Promise.resolve(document.body.innerText + [...document.querySelectorAll("textarea")].map((e) => "\nTyped: " + e.value))`)
			b.shoot("failed")
			b.Fatalf("%s never came (%v). The page says:\n%s", what, err, text)
		}
	}
}

type spot struct{ X, Y float64 }

// find returns the middle of the first element that has some words, is on the screen and is covered by nothing.
func (b browser) find(selector, words string) spot {
	b.Helper()
	return await[spot](b, selector+" "+words, fmt.Sprintf(`
		if (document.readyState !== "complete") return null;
		await drawn();
		for (const e of all(%q, %q)) {
			if (!e.closest("svg")) e.scrollIntoView({block: "nearest"});
			const at = middle(e);
			if (e.contains(document.elementFromPoint(at.X, at.Y))) return at;
		}`, selector, words))
}

func (b browser) click(selector string, words ...string) {
	b.Helper()
	b.must(b.stroke(b.find(selector, strings.Join(words, " "))))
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
