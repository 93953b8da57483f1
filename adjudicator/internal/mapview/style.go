package mapview

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// sideStyle is how one side's counters look. They differ even without colour: the Union's are dark and square, and the
// Confederates' are pale with cut corners.
type sideStyle struct {
	hue, face, text ink.Colour
	cornerCut       float64 // as a fraction of a counter's height
}

func styleOf(side rules.Side) sideStyle {
	switch side {
	case rules.Union:
		return sideStyle{ink.Blue, ink.Blue, ink.White, 0}
	case rules.Confederate:
		return sideStyle{ink.Red, ink.Butternut, ink.Black, 0.26}
	}
	return sideStyle{ink.Sepia, ink.Yellow, ink.Black, 0}
}

// drawBlank draws a counter with nothing on it. A ghost is pale, with a dashed border.
func (s sideStyle) drawBlank(c ink.Canvas, box image.Rectangle, ghost bool) {
	cut := min(5, s.cornerCut*float64(box.Dy()))
	rim, width := s.hue, 2
	if s.face == s.hue {
		rim, width = ink.Black, 1
	} else if box.Dy() < rowHeight+3 {
		width = 1
	}
	if ghost {
		c.Fill(s.ghostFace(), ink.Box(box, cut))
		c.Stroke(s.hue, 2, ink.Box(box.Inset(1), cut).Closed().Dashes(3, 5)...)
		return
	}
	c.Fill(rim, ink.Box(box, cut))
	c.Fill(s.face, ink.Box(box.Inset(width), max(0, cut-1)))
}

func (s sideStyle) ghostFace() ink.Colour {
	if s.face == ink.Blue {
		return ink.PaleBlue
	}
	return ink.White
}

// colourOf returns the colour of a piece's command. The sides have none in common.
func colourOf(c *rules.Counter) ink.Colour {
	switch {
	case c.Livery == 0 || c.Command == "":
		return ink.White
	case c.Side == rules.Union:
		return ink.Command((c.Livery - 1) % ink.UnionCommands)
	}
	return ink.Command(ink.UnionCommands + (c.Livery-1)%(ink.Commands-ink.UnionCommands))
}

// state is how one of a piece's states is shown: in full where there is room, else by its letter.
type state struct {
	word, letter string
	face, text   ink.Colour
}

// knownStates are listed from the most serious to the least.
var knownStates = []state{
	{"paroled", "P", ink.White, ink.Black},
	{"routed", "R", ink.Yellow, ink.Black},
	{"shattered", "S", ink.Black, ink.White},
	{"wrecked", "X", ink.Black, ink.White},
	{"withdrawing", "W", ink.Flame, ink.Black},
	{"out-of-command", "!", ink.Flame, ink.Black},
	{"repl", "r", ink.Stone, ink.Black},
	{lastSeen, "?", ink.Grey, ink.White},
}

const lastSeen = "last-seen"

// statesOf returns how the given states are shown, the most serious first. An unknown state is abbreviated to two
// letters, or to one and its count, so a rule system can add states without changing this package.
func statesOf(words []string) []state {
	var out []state
	for _, s := range knownStates {
		if slices.Contains(words, s.word) {
			out = append(out, s)
		}
	}
	for _, word := range words {
		if word != "" && !slices.ContainsFunc(out, func(s state) bool { return s.word == word }) {
			letters := abbreviate(withoutCount(word))
			if count := strings.TrimLeft(word[len(withoutCount(word)):], " -"); count != "" {
				letters = string([]rune(letters)[0]) + count
			}
			out = append(out, state{word, letters, ink.Gold, ink.Black})
		}
	}
	return out
}

// withoutCount removes the number from a state such as "stragglers-3".
func withoutCount(word string) string { return cmp.Or(strings.TrimRight(word, " -0123456789"), word) }

// abbreviate returns the initials of a state's first and last words, or else its first two letters.
func abbreviate(word string) string {
	letters := []rune(word)
	if i := strings.LastIndex(word, "-"); i > 0 && i+1 < len(word) {
		return strings.ToUpper(string([]rune{letters[0], []rune(word[i+1:])[0]}))
	}
	return strings.ToUpper(string(letters[0])) + string(letters[1:min(2, len(letters))])
}

func (s state) fullName() string {
	if s.word == "repl" {
		return "replacement"
	}
	return strings.ReplaceAll(s.word, "-", " ")
}

func (s state) drawBadge(c ink.Canvas, box image.Rectangle, text string) {
	c.Rectangle(box, s.face)
	t := ink.TextStyle{Font: ink.Bold, Size: 0.92 * float64(box.Dy())}
	c.Text(s.text, t.Fit(text, float64(box.Dx()-2)), text, ink.Middle(box))
}
