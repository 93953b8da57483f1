package plaintext

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A style holds the CSS declarations that bear on what is read, in lower case.
type style map[string]string

var readProperty = regexp.MustCompile(`^(display|visibility|opacity|mso-hide|overflow(-[xy])?|(max-)?(height|width)|left|top|margin-left|` +
	`text-indent|clip|font-size|(caret-|background-)?color|background|text-decoration(-line)?|white-space|border|margin)$`)

// A sheet holds a page's rules by their selector. Only simple selectors are ever looked up: p, .note, p.note and #top.
type sheet map[string]style

// read adds the rules of a style element, or under the selector "" the declarations of a style attribute. It leaves out
// rules for some media only.
func (s sheet) read(text string, inline bool) {
	const mostSelectors, longestValue = 20, 100
	parser := css.NewParser(parse.NewInputString(strings.ToLower(text)), inline)
	selectors, atRules := []string{""}, 0
	for {
		grammar, _, name := parser.Next()
		switch grammar {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return
			}
		case css.BeginAtRuleGrammar:
			atRules++
		case css.EndAtRuleGrammar:
			atRules--
		case css.BeginRulesetGrammar:
			selectors = strings.SplitN(joined(parser.Values()), ",", mostSelectors)
		case css.DeclarationGrammar:
			if atRules == 0 && readProperty.Match(name) {
				value := strings.TrimSpace(strings.TrimSuffix(joined(parser.Values()), "!important"))
				s.declare(selectors, string(name), value[:min(len(value), longestValue)])
			}
		}
	}
}

func (s sheet) declare(selectors []string, property, value string) {
	for _, selector := range selectors {
		if s[selector] == nil {
			s[selector] = style{}
		}
		s[selector][property] = value
	}
}

func joined(tokens []css.Token) string {
	var b strings.Builder
	for _, t := range tokens {
		b.Write(t.Data)
	}
	return b.String()
}

// styleOf returns an element's own declarations. The more specific ones win.
func (s sheet) styleOf(t html.Token) style {
	own := style{}
	if colour := attribute(t, "color"); colour != "" {
		own["color"] = strings.ToLower(colour)
	}
	if colour := attribute(t, "bgcolor"); colour != "" {
		own["background"] = strings.ToLower(colour)
	}
	if hasAttribute(t, "hidden") {
		own["display"] = "none"
	}
	if len(s) > 0 {
		maps.Copy(own, s[t.Data])
		for class := range strings.FieldsSeq(strings.ToLower(attribute(t, "class"))) {
			maps.Copy(own, s["."+class])
			maps.Copy(own, s[t.Data+"."+class])
		}
		maps.Copy(own, s["#"+strings.ToLower(attribute(t, "id"))])
	}
	if text := attribute(t, "style"); text != "" {
		inline := sheet{}
		inline.read(text, true)
		maps.Copy(own, inline[""])
	}
	return own
}

// size returns a property's value in pixels, roughly, and whether it is a number.
func (s style) size(property string) (float64, bool) {
	const em = 16 // It serves for every large or relative unit.
	value := s[property]
	if value == "" {
		return 0, false
	}
	number := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	n, err := strconv.ParseFloat(number, 64)
	if unit := value[len(number):]; unit != "" && unit != "px" && unit != "pt" {
		n *= em
	}
	return n, err == nil
}

// atMost reports whether one of the properties is a number no greater than the limit.
func (s style) atMost(limit float64, properties ...string) bool {
	for _, property := range properties {
		if n, ok := s.size(property); ok && n <= limit {
			return true
		}
	}
	return false
}

// removes reports whether nothing inside an element of this style can be seen.
func (s style) removes() bool {
	const offScreen = -999
	clipped := cmp.Or(s["overflow"], s["overflow-y"], s["overflow-x"]) == "hidden"
	return s["display"] == "none" || s["mso-hide"] == "all" || s.atMost(0, "opacity") ||
		clipped && s.atMost(1, "height", "max-height", "width", "max-width") || s.atMost(0, "max-height") ||
		s.atMost(offScreen, "left", "top", "margin-left", "text-indent") || strings.HasPrefix(s["clip"], "rect(0")
}

// A look is how an element's text appears, with all that it inherits.
type look struct {
	removed, struck bool // no element inside can undo these
	invisible, tiny bool
	colour, ground  string
	pre             bool // line breaks count
	quoted          bool
}

// inside returns the look of an element within one of this look.
func (l look) inside(element atom.Atom, s style) look {
	switch element {
	case atom.Style, atom.Script, atom.Title, atom.Template:
		l.removed = true
	case atom.S, atom.Strike, atom.Del:
		l.struck = l.struck || s["text-decoration"] != "none"
	case atom.Pre:
		l.pre = true
	case atom.Blockquote: // An editor's indent button makes a blockquote without a border.
		l.quoted = l.quoted || s["border"] != "none" || !strings.HasSuffix(s["margin"], "40px")
	}
	if len(s) == 0 {
		return l
	}
	l.removed = l.removed || s.removes()
	l.struck = l.struck || strings.Contains(s["text-decoration"]+s["text-decoration-line"], "line-through")
	l.pre = l.pre || strings.HasPrefix(s["white-space"], "pre")
	if visibility := s["visibility"]; visibility != "" && visibility != "inherit" {
		l.invisible = visibility != "visible"
	}
	if size := s["font-size"]; size != "" && size != "inherit" {
		l.tiny = s.atMost(2, "font-size")
	}
	l.colour = cmp.Or(colourName(s["color"]), l.colour)
	if ground := colourName(cmp.Or(s["background-color"], s["background"])); ground != "" && ground != transparent {
		l.ground = ground
	}
	if s["caret-color"] != "" && l.colour == white {
		l.colour = "" // Apple Mail writes both for what is pasted on a dark screen.
	}
	return l
}

const (
	white       = "white"
	transparent = "transparent"
)

var (
	whiteColour       = regexp.MustCompile(`^(#fff(fff)?|rgb\(255[, ]+255[, ]+255\))$`)
	transparentColour = regexp.MustCompile(`^rgba\(.*,\s*0\)$`)
)

// colourName gives one name to the spellings of the colours that hide text. It returns "" for a value that sets none.
func colourName(value string) string {
	switch {
	case value == "", value == "inherit", value == "initial", value == "unset", value == "none":
		return ""
	case whiteColour.MatchString(value):
		return white
	case transparentColour.MatchString(value):
		return transparent
	}
	return value
}

func (l look) hidden() bool {
	return l.removed || l.invisible || l.tiny || l.colour == transparent || l.colour != "" && l.colour == l.ground
}

// faint reports whether the text shows on a dark screen and not on a light one.
func (l look) faint() bool { return l.colour == white && l.ground == "" }
