package mapview

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
	"adjutant/scenarios"
)

var (
	prompts = flag.Int("prompts", 1, "check the pictures of so many prompts of each scenario; 100000 is whole games")
	room    = flag.Int("room", largeBudget, "the `bytes` that a mail has for those pictures")
)

// A phone is 390 CSS pixels wide, and the mail has 12 of padding at each side. Smaller text than 9 is not read there.
const phoneWidth, leastOnAPhone = 390 - 2*12, 9

// eachPrompt plays a scenario with the staff, and visits the view that goes with each prompt until visit returns false.
func eachPrompt(t testing.TB, id string, visit func(n int, v rules.View) bool) {
	t.Helper()
	scenario, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	d := dice{rand.New(rand.NewPCG(1863, 7))}
	game, events, err := scenario.Start(nil, d)
	told := map[rules.Side]int{}
	for n := 0; err == nil && len(game.Waiting()) > 0; n++ {
		side := game.Waiting()[0].Side
		if !visit(n, game.View(rules.Viewer(side), events[told[side]:])) {
			return
		}
		var more []rules.Event
		told[side] = len(events)
		more, err = game.Apply(side, game.Suggest(side, "staff", 1), d)
		events = append(events, more...)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func scenarioIDs(t testing.TB) (ids []string) {
	all, err := rules.List(scenarios.FS())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range all {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestEveryPieceThatCanBeOrderedIsNamed(t *testing.T) {
	t.Parallel()
	for _, id := range scenarioIDs(t) {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			reports, most, heaviest, colours := 0, 0, 0, map[string]string{}
			eachPrompt(t, id, func(n int, v rules.View) bool {
				drawn, err := shared.Draw(v, *room)
				if err != nil {
					t.Fatal(err)
				}
				for _, fault := range slices.Concat(namingFaults(t, v, drawn), colourFaults(v, colours)) {
					t.Errorf("prompt %d: %s", n, fault)
				}
				reports++
				if most, heaviest = max(most, len(drawn)), max(heaviest, weigh(drawn)); weigh(drawn) > *room {
					t.Errorf("prompt %d: the pictures take %d bytes", n, weigh(drawn))
				}
				return n+1 < *prompts
			})
			t.Logf("%d prompts, with at most %d pictures and %d KB", reports, most, heaviest/1000)
		})
	}
}

func weigh(pictures []Picture) (bytes int) {
	for _, p := range pictures {
		bytes += len(p.PNG)
	}
	return bytes
}

// toBeOrdered returns the cell of each piece that a view's prompt is about, by the piece's name.
func toBeOrdered(v rules.View) map[string]string {
	cells, prompt := map[string]string{}, v.Prompts[0]
	for _, c := range v.Counters {
		asked := slices.ContainsFunc(prompt.Questions, func(q rules.Question) bool { return q.Unit == c.Name })
		if c.At+c.Entry != "" && (asked || prompt.Kind == rules.PromptTurn && c.Side == prompt.Side) {
			cells[c.Name] = c.At + c.Entry
		}
	}
	return cells
}

// namingFaults reads some pictures, and lists the labels that overlap or are too small, and the pieces that are not named.
func namingFaults(t testing.TB, v rules.View, pictures []Picture) (faults []string) {
	missing := toBeOrdered(v)
	for _, p := range pictures {
		read, wrong := readLabels(p, decode(t, p))
		faults = append(faults, wrong...)
		for name, cell := range missing {
			if read[pieceLabel][name] && numberedAround(p, cell, read[cellLabel]) {
				delete(missing, name)
			}
		}
	}
	for name, cell := range missing {
		faults = append(faults, fmt.Sprintf("no picture names %s with the cells around %s", name, cell))
	}
	return faults
}

// readLabels draws each label of a picture alone, and returns those whose every solid pixel is in the finished PNG.
func readLabels(p Picture, png *image.Paletted) (read map[labelKind]map[string]bool, faults []string) {
	read = map[labelKind]map[string]bool{otherLabel: {}, pieceLabel: {}, cellLabel: {}}
	origin := p.frame.box.Min.Sub(image.Pt(0, titleHeight))
	owners := make([]int16, len(png.Pix)) // for each pixel, the number of the label that touches it
	for i, l := range p.labels {
		if size := l.style.Size * phoneWidth / float64(p.Width); size < leastOnAPhone && l.at.Y >= p.frame.box.Min.Y || l.style.Condense > 0.4 {
			faults = append(faults, fmt.Sprintf("%s: %q is %.1f pixels high on a phone, and %.2f narrower", p.Name, l.text, size, l.style.Condense))
		}
		whole := true
		for _, dot := range inkOf(l) {
			at := dot.at.Add(l.at)
			if !at.In(l.clip) {
				whole = false
				continue
			}
			pixel := png.PixOffset(at.X-origin.X, at.Y-origin.Y)
			if other := owners[pixel]; other > 0 {
				faults = append(faults, fmt.Sprintf("%s: %q and %q overlap", p.Name, p.labels[other-1].text, l.text))
				break
			}
			if owners[pixel] = int16(i + 1); dot.solid && ink.Colour(png.Pix[pixel]) != l.colour {
				faults = append(faults, fmt.Sprintf("%s: %q is not in the PNG, or is drawn over", p.Name, l.text))
				break
			}
		}
		read[l.kind][l.text] = read[l.kind][l.text] || whole
	}
	return read, faults
}

type dot struct {
	at    image.Point
	solid bool
}

type dots []dot

func (d dots) Bytes() int { return 24 * len(d) }

var inks = newCache(32 << 20)

// inkOf returns the pixels that a label's letters touch, from its centre.
func inkOf(l label) dots {
	return cached(inks, stencilKey{l.style, l.text, l.angle, 0}, func() (all dots) {
		half := l.style.Width(l.text)/2 + l.style.Size
		c := ink.New(ink.Pt{}.Around(2*half, 2*half), ink.White)
		c.DrawStencil(l.style.Stencil(l.text, l.angle, 0), image.Point{}, ink.Black, ink.None)
		for i, colour := range c.Pix {
			if ink.Colour(colour) != ink.White {
				all = append(all, dot{c.Rect.Min.Add(image.Pt(i%c.Stride, i/c.Stride)), ink.Colour(colour) == ink.Black})
			}
		}
		return all
	})
}

// numberedAround reports whether a picture names a hex and all that touch it, or an area and at least two that do.
func numberedAround(p Picture, name string, named map[string]bool) bool {
	if !named[name] {
		return false
	}
	cell, touching, shown := p.frame.Cell(name), 0, 0
	for _, c := range p.frame.Board.Cells {
		if c.Name == name || distance(c.Centre, cell.Centre)*p.frame.Scale > 4*p.frame.CellPixels() {
			continue
		}
		if slices.ContainsFunc(c.Outline, func(a rules.Point) bool {
			return slices.ContainsFunc(cell.Outline, func(b rules.Point) bool { return distance(a, b) < 3 })
		}) {
			if touching++; named[c.Name] {
				shown++
			}
		}
	}
	return shown >= 2 && (p.frame.Roomy || shown == touching)
}

// colourFaults checks a view's colours against those that its pieces and commands have worn so far in the game.
func colourFaults(v rules.View, worn map[string]string) (faults []string) {
	for i, colour := range Colours(v.Counters) {
		c := v.Counters[i]
		if colour == "#ffffff" && c.Command != "" && c.Kind != "leader" {
			faults = append(faults, c.Name+" has a command and no colour")
		}
		for key, value := range map[string]string{"piece " + c.Name: colour, "command " + c.Command: colour, "colour " + colour: c.Command} {
			if before, known := worn[key]; known && before != value && key != "colour #ffffff" {
				faults = append(faults, fmt.Sprintf("%s went with %s, and now goes with %s", key, before, value))
			}
			worn[key] = value
		}
	}
	return faults
}

// The check must fail when it should.
func TestNamingFaultsAreFound(t *testing.T) {
	t.Parallel()
	v := ridge(t)[0]
	for name, spoil := range map[string]func(p *Picture, archer int){
		"nothing":           func(*Picture, int) {},
		"a name left out":   func(p *Picture, i int) { p.labels = slices.Delete(p.labels, i, i+1) },
		"a name not drawn":  func(p *Picture, i int) { p.labels[i].at.X += 3 },
		"a name doubled":    func(p *Picture, i int) { p.labels = append(p.labels, p.labels[i]) },
		"a name cut off":    func(p *Picture, i int) { p.labels[i].clip.Min.X = p.labels[i].at.X },
		"a name too narrow": func(p *Picture, i int) { p.labels[i].style.Condense = 0.5 },
		"no hex numbers": func(p *Picture, _ int) {
			p.labels = slices.DeleteFunc(p.labels, func(l label) bool { return l.kind == cellLabel })
		},
	} {
		pictures, err := shared.Draw(v, largeBudget)
		if err != nil {
			t.Fatal(err)
		}
		for i := range pictures {
			if j := slices.IndexFunc(pictures[i].labels, func(l label) bool { return l.kind == pieceLabel && l.text == "Archer" }); j >= 0 {
				spoil(&pictures[i], j)
			}
		}
		if faults := namingFaults(t, v, pictures); (faults == nil) != (name == "nothing") {
			t.Errorf("with %s, the faults are %q", name, faults)
		}
	}
}
