package quote

import (
	"slices"
	"strings"
)

// maxPositions limits the positions tried for one line in one variant. A line that occurs more often than this is too
// common to show where a quote begins.
const maxPositions = 32

// An Original is the text of the mails that a reply may quote.
type Original struct {
	variants []*variant
	subjects []string // as keys
	captions []string // as keys
}

// Add records one mail: its subject, the captions of its pictures (which some clients put in a quote), and each variant
// of its body that a client may quote.
func (o *Original) Add(subject string, captions []string, bodies ...string) {
	if key := Key(subject); key != "" {
		o.subjects = append(o.subjects, key)
	}
	for _, caption := range captions {
		o.captions = append(o.captions, Key(caption))
	}
	for _, body := range bodies {
		if f := newVariant(body); f.key != "" {
			o.variants = append(o.variants, f)
		}
	}
}

// A variant is one version of a mail's body, reduced to a single key, with the offsets at which its lines and
// paragraphs begin.
type variant struct {
	key        string
	lines      []int
	paragraphs []int
}

func newVariant(body string) *variant {
	f := &variant{}
	var key strings.Builder
	blank := true
	for _, l := range split(body) {
		if l.key != "" {
			f.lines = append(f.lines, key.Len())
			if blank {
				f.paragraphs = append(f.paragraphs, key.Len())
			}
			key.WriteString(l.key)
		}
		blank = l.key == ""
	}
	f.key = key.String()
	return f
}

// A position is an offset in a variant's key.
type position struct {
	*variant
	at int
}

func (p position) atEnd() bool { return p.at == len(p.key) }

func (p position) midLine() bool {
	_, starts := slices.BinarySearch(p.lines, p.at)
	return !starts && !p.atEnd()
}

// advance returns the position after l, and reports whether the variant continues with l at p.
func (p position) advance(l line) (position, bool) {
	for _, key := range []string{l.key, l.unnumbered} {
		if key != "" && strings.HasPrefix(p.key[p.at:], key) {
			return position{p.variant, p.at + len(key)}, true
		}
	}
	return p, false
}

// A run is a stretch of a variant that consecutive lines of a reply repeat.
type run struct {
	from, to position
	lines    int // how many lines of the reply it takes up
}

func (r run) size() int { return r.to.at - r.from.at }

func (r run) finishesALine() bool {
	next, _ := slices.BinarySearch(r.from.lines, r.from.at+1)
	return r.to.atEnd() || next < len(r.from.lines) && r.from.lines[next] <= r.to.at
}

func (r run) paragraphs() int {
	first, _ := slices.BinarySearch(r.from.paragraphs, r.from.at+1)
	last, _ := slices.BinarySearch(r.from.paragraphs, r.to.at)
	return 1 + last - first
}

// match returns the run of the variant, starting at p, that the first of lines repeat. Either all the lines of a run
// begin with '>' or none does.
func (p position) match(lines []line) run {
	r := run{from: p, to: p}
	for i, l := range lines {
		if l.key == "" {
			continue
		}
		next, ok := r.to.advance(l)
		if !ok || l.marked != lines[0].marked {
			break
		}
		r.to, r.lines = next, i+1
	}
	return r
}

// longest returns the longest runs that lines match from any of the positions. There are several if the variants agree
// so far; only later lines show which of them is being quoted.
func longest(positions []position, lines []line) []run {
	var best []run
	for _, p := range positions {
		switch r := p.match(lines); {
		case r.lines == 0:
		case len(best) == 0 || r.lines > best[0].lines:
			best = append(best[:0], r)
		case r.lines == best[0].lines:
			best = append(best, r)
		}
	}
	return best
}

// find returns the positions at which a line occurs in the original.
func (o *Original) find(l line) []position {
	var positions []position
	for _, key := range slices.Compact([]string{l.key, l.unnumbered}) {
		for _, f := range o.variants {
			for at, n := 0, 0; key != "" && n < maxPositions; at, n = at+1, n+1 {
				i := strings.Index(f.key[at:], key)
				if i < 0 {
					break
				}
				at += i
				positions = append(positions, position{f, at})
			}
		}
	}
	return positions
}

// isCaption reports whether a line is a picture's caption, or a piece of one.
// A short one counts only in brackets, since a player may type "map" too.
func (o *Original) isCaption(l line) bool {
	bracketed := strings.HasPrefix(l.text, "[") || strings.HasSuffix(l.text, "]")
	return slices.ContainsFunc(o.captions, func(caption string) bool {
		return (bracketed || strings.Count(l.text, " ") >= 3) && strings.Contains(caption, l.key)
	})
}
