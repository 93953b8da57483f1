package report

import (
	"strings"
	"unicode/utf8"
)

// textWidth leaves room for a reply's "> " before clients wrap at 72.
const textWidth = 70

// renderText renders blocks as plain text.
func renderText(blocks []*block) string {
	var w strings.Builder
	var last *block
	for _, b := range where(blocks, func(b *block) bool { return !b.htmlOnly }) {
		if last != nil && spaced(last, b) {
			w.WriteByte('\n')
		}
		b.writeText(&w)
		last = b
	}
	return w.String()
}

// spaced reports whether a blank line parts two blocks.
func spaced(a, b *block) bool {
	switch {
	case b.style == styleHeading, b.style == styleSubheading:
		return true
	case a.style == styleHeading, a.style == styleSubheading:
		return false
	case a.style == b.style:
		return b.style == stylePara || b.style == styleAlert
	}
	return true
}

func (b *block) writeText(w *strings.Builder) {
	first, rest := "", ""
	switch b.style {
	case styleItem:
		first = strings.Repeat("  ", b.depth)
		rest = first + "  "
	case styleFixed:
		first, rest = "    ", "      "
		if len(first)+width(b.text) <= textWidth {
			w.WriteString(first + b.text + "\n")
			return
		}
	case styleBanner, styleAlert:
		wrap(w, b.words(), "", "")
		for _, note := range b.notes {
			wrap(w, note, "", "")
		}
		return
	case styleLink:
		w.WriteString(b.lead + "\n" + b.text + "\n")
		return
	case stylePicture:
		wrap(w, "["+b.text+"]", "", "")
		return
	case styleQuote:
		first, rest = "| ", "| "
	}
	wrap(w, b.words(), first, rest)
	if rule := map[style]string{styleHeading: "=", styleSubheading: "-"}[b.style]; rule != "" {
		// Two dashes alone would open a signature.
		w.WriteString(strings.Repeat(rule, min(max(width(b.text), 3), textWidth)) + "\n")
	}
	for _, note := range b.notes {
		wrap(w, note, rest+"  ", rest+"  ")
	}
}

// wrap writes text in lines of textWidth, each after its margin. Only a word
// that is longer than a line is broken.
func wrap(w *strings.Builder, text, first, rest string) {
	line, empty := first, true
	for _, word := range strings.Fields(text) {
		if !empty && width(line)+1+width(word) > textWidth {
			w.WriteString(line + "\n")
			line, empty = rest, true
		}
		if !empty {
			line += " "
		}
		letters := []rune(word)
		for room := textWidth - width(line); len(letters) > room; room = textWidth - width(line) {
			w.WriteString(line + string(letters[:room]) + "\n")
			line, letters = rest, letters[room:]
		}
		line, empty = line+string(letters), false
	}
	w.WriteString(line + "\n")
}

func width(text string) int { return utf8.RuneCountInString(text) }
