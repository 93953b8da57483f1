//go:build browser

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

var (
	tapSeed   = flag.Uint64("tap-seed", 1, "the seed of the random taps")
	tapRounds = flag.Int("tap-rounds", 1, "how many prompts to answer by random taps, and how many by the staff's orders, in each system")
)

func TestBrowserRandomTaps(t *testing.T) {
	b := openBrowser(t, true)
	for _, game := range [][2]string{{"mcphersons-ridge", "confederate"}, {"bufords-stand", "confederate"}, {"states-july-1", "confederate"}, {"thunder-1", "union"}} {
		seat, rng := b.newGame(game[0], game[1]), rand.New(rand.NewPCG(*tapSeed, 0))
		seat.onAttached(game[0], func(p pad) { p.tapAtRandom(rng) })
		seat.onPage(game[0], func(p pad) {
			for round := 0; round < 2**tapRounds && !p.state().Over; round++ {
				if round%2 == 0 {
					p.tapOutTheStaffsOrders()
				} else {
					p.tapAtRandom(rng)
				}
				p.shoot(fmt.Sprint(round))
				p.tap(`#tabs [data-tab="orders"]`)
				if p.has(`[aria-label^="Leave "]`, "") {
					p.click(`[aria-label^="Leave "]`)
				}
				if !slices.Contains(p.sheet(), "auto") {
					p.press("auto")
				}
				p.send()
			}
		})
	}
}

func (p pad) listed(selector, property string) []string {
	p.Helper()
	p.settle()
	return await[[]string](p.browser, selector, fmt.Sprintf("return all(%q).map((e) => e.%s)", selector, property))
}

// tapAtRandom makes taps that the page calls legal, and wants the server to accept the sheet after each.
// The attached pad answers only for one piece at a time.
func (p pad) tapAtRandom(rng *rand.Rand) {
	pick := func(from []string) string { return from[rng.IntN(len(from))] }
	own, taps := p.listed(".counter."+string(p.state().Position.Prompt.Side), "dataset.piece"), 0
	for tries := 0; taps < 8; tries++ {
		cells, buttons := p.listed(".reach:not(.unsure)", "dataset.cell"), p.listed("#panel .choice:not(.unsure, .side)", "textContent")
		switch asking, places := p.has("#cancel", ""), p.listed("#places optgroup option", "value"); {
		case tries > 100:
			p.Fatalf("only %d taps changed the sheet", taps)
		case len(places) > 0:
			p.place(pick(places))
		case asking && len(cells) == 0:
			p.click(fmt.Sprintf("#panel [data-name=%q]", pick(p.listed("#panel [data-name]", "dataset.name"))))
		case !asking && (len(cells)+len(buttons) == 0 || rng.IntN(4) == 0):
			p.roster(pick(own))
			continue
		case asking || len(buttons) == 0 || len(cells) > 0 && rng.IntN(2) == 0:
			p.cell(pick(cells))
		default:
			p.press(pick(buttons))
		}
		if p.has("#cancel", "") {
			continue
		}
		sheet := p.sheet()
		if !p.live {
			sheet = p.listed("#order", "textContent")
		}
		if p.has("#panel .unfinished", "") { // The page does not call that legal.
			p.click("#undo")
			continue
		}
		if taps++; slices.ContainsFunc(p.check(sheet...).Lines, func(l rules.Line) bool { return l.Refusal != nil }) {
			p.shoot("failed")
			p.Fatalf("the taps made %q:\n%v", sheet, p.check(sheet...).Err())
		}
		if p.state().Position.Prompt.Kind == rules.PromptQuestion {
			break
		}
	}
	p.Logf("tapped %q", p.sheet())
}

// tapOutTheStaffsOrders makes the staff's first lines by taps, and wants them to do the same.
func (p pad) tapOutTheStaffsOrders() {
	staff := p.check("auto").Staff
	staff = staff[:min(len(staff), 4**tapRounds)]
	if len(staff) == 0 && p.state().Turn == 1 {
		p.Fatal("the staff has no orders")
	}
	question := p.state().Position.Prompt.Kind == rules.PromptQuestion
	for _, line := range staff {
		piece, steps, _ := strings.Cut(line, " ")
		if question {
			p.tap(fmt.Sprintf("[data-key=%q]", "answer|"+piece+"|"+steps))
			continue
		}
		p.roster(piece)
		moved := false
		for step := range strings.SplitSeq(steps, ", ") {
			p.tapStep(step, moved)
			moved = moved || strings.HasPrefix(step, "move ")
		}
	}
	effects := func(lines []string) (all []string) {
		plan := p.check(lines...)
		for _, piece := range plan.Choices.Pieces {
			all = append(all, fmt.Sprint(piece.Name, piece.At, piece.Formation, piece.Faces, piece.Notes))
		}
		return all
	}
	if got, want := effects(p.sheet()), effects(staff); !slices.Equal(got, want) || len(p.sheet()) != len(staff) {
		p.Fatalf("the taps made %q, and the staff wrote %q:\n%q\n%q", p.sheet(), staff, got, want)
	}
	p.Logf("tapped out %q", staff)
}

// tapStep adds one step of a line in the strict form to the chosen piece's.
func (p pad) tapStep(step string, moved bool) {
	p.Helper()
	verb, object, _ := strings.Cut(step, " ")
	object, road, _ := strings.Cut(object, " via ")
	switch last := object[strings.LastIndex(object, " ")+1:]; {
	case verb == "move" && p.has(fmt.Sprintf("[data-piece=%q]", last), ""):
		p.piece(last)
		p.tap("#instead")
	case verb == "move":
		p.cell(last)
	case moved && p.offers("then "+step):
		p.press("then " + step)
	case p.offers(step):
		p.press(step)
	default:
		p.press(verb)
		if named := fmt.Sprintf("#panel [data-name=%q]", object); p.has(named, "") {
			p.click(named)
		} else if p.has("#words", "") || !p.has("#places", "") {
			p.supply(object)
		} else {
			p.place(object)
		}
	}
	if road != "" {
		p.press("via")
		p.supply(road)
	}
}

// supply types what a choice asks for.
func (p pad) supply(words string) {
	p.Helper()
	p.tap("#words")
	p.must(p.keys(words))
	p.tap("#panel button", "Done")
}
