package report

import (
	"cmp"
	"fmt"
	"html"
	"strings"

	"adjutant/rules"
)

// The page sets no colour for its text or its background, so each client's own dark
// mode works on it. Accents are mid-tones and tints are translucent, to suit
// either. Every style is inline, since Gmail drops a style sheet in some apps,
// and a client that drops a tint or an opacity loses no meaning by it.
const (
	pageStart = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no,date=no,address=no">
</head><body style="margin:0;padding:0">
<div style="max-width:784px;margin:0 auto;padding:12px;font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;` +
		`font-size:15px;line-height:1.4;word-wrap:break-word;-webkit-text-size-adjust:100%">
`
	pageEnd = "</div></body></html>\n"

	// pictureWidth fills a phone, and lets two pictures stand side by side on a desktop.
	pictureWidth = 384
	loneWidth    = 640
	serif        = "font-family:Georgia,serif;"
	noteStyle    = "font-size:13px;opacity:.8"
	grey         = "#8c8c8c"
)

// accent is a side's colour: Union blue, Confederate butternut.
func accent(s rules.Side) string {
	return cmp.Or(map[rules.Side]string{rules.Union: "#4a80d4", rules.Confederate: "#c08238"}[s], grey)
}

// box is the style of a tinted panel with a bar down its left edge.
func box(colour string, red, green, blue int) string {
	return fmt.Sprintf("margin:0 0 12px;padding:10px 12px;border-left:4px solid %s;background:rgba(%d,%d,%d,.13)", colour, red, green, blue)
}

// renderHTML renders blocks as HTML. A run of list items shares one wrapper, which saves
// repeating its style on hundreds of lines.
func renderHTML(blocks []*block) string {
	var w strings.Builder
	w.WriteString(pageStart)
	for len(blocks) > 0 {
		first, n := blocks[0], 1
		wrapper := first.wrapper()
		for wrapper != "" && n < len(blocks) && blocks[n].style == first.style && blocks[n].side == first.side {
			n++
		}
		if wrapper != "" {
			w.WriteString(`<div style="` + wrapper + `">`)
		}
		for _, b := range blocks[:n] {
			w.WriteString(b.html())
		}
		if wrapper != "" {
			w.WriteString("</div>\n")
		}
		blocks = blocks[n:]
	}
	return w.String() + pageEnd
}

func (b *block) wrapper() string {
	switch {
	case b.style == styleItem && b.side != "":
		return "margin:0 0 8px;padding-left:8px;border-left:3px solid " + accent(b.side)
	case b.style == styleItem:
		return "margin:0 0 8px"
	case b.style == styleFixed:
		return "margin:0 0 12px;padding:8px 10px;background:rgba(128,128,128,.13);font-family:Menlo,Consolas,monospace;font-size:13px;white-space:pre-wrap"
	case b.style == stylePicture:
		return "margin:12px 0 0;font-size:0"
	case b.style == styleQuote:
		return "margin:4px 0 12px;padding-left:12px;border-left:2px solid " + grey + ";font-style:italic;" + serif
	}
	return ""
}

func (b *block) html() string {
	words := html.EscapeString(b.text)
	if b.lead != "" {
		words = strings.TrimSpace("<b>" + html.EscapeString(b.lead) + "</b> " + words)
	}
	switch b.style {
	case styleBanner:
		return element("div", box(accent(b.side), 128, 128, 128), element("div", serif+"font-size:19px;line-height:1.25;margin-bottom:4px", words)+b.htmlNotes("font-size:14px"))
	case styleAlert:
		return element("div", box("#d9483b", 217, 72, 59), element("div", "", words)+b.htmlNotes("font-size:14px;margin-top:4px"))
	case styleHeading:
		return element("h2", serif+"font-size:18px;margin:22px 0 8px;padding-bottom:3px;border-bottom:1px solid "+grey, words)
	case styleSubheading:
		return element("h3", "font-size:15px;margin:14px 0 4px", words)
	case styleItem:
		margin := "margin:0 0 5px"
		if b.depth > 0 {
			margin += fmt.Sprintf(" %dpx", 12*b.depth)
		}
		return element("div", margin, words+b.htmlNotes(noteStyle))
	case styleFixed:
		return element("div", "padding-left:2em;text-indent:-2em", words)
	case styleQuote:
		return element("div", "", words)
	case styleLink:
		return element("p", "margin:0 0 12px", `<a href="`+html.EscapeString(b.text)+`">`+html.EscapeString(strings.TrimSuffix(b.lead, ":"))+"</a>")
	case stylePicture:
		return b.htmlPicture()
	case styleSmall:
		return element("p", "margin:0 0 12px;"+noteStyle, words)
	case styleFooter:
		return element("p", "margin:24px 0 0;font-size:11px;opacity:.7", words)
	}
	return element("p", "margin:0 0 12px", words)
}

func (b *block) htmlNotes(style string) string {
	if len(b.notes) == 0 {
		return ""
	}
	return element("div", style, strings.Join(each(b.notes, html.EscapeString), "<br>"))
}

// htmlPicture gives the size as attributes too, which are all that Outlook reads.
func (b *block) htmlPicture() string {
	p, caption, size := b.picture, html.EscapeString(b.text), ""
	most := pictureWidth
	if b.alone {
		most = loneWidth
	}
	if p.Width > 0 && p.Height > 0 {
		width := min(p.Width, most)
		size = fmt.Sprintf(` width="%d" height="%d"`, width, p.Height*width/p.Width)
	}
	image := fmt.Sprintf(`<img src="cid:%s" alt="%s"%s style="display:block;width:100%%;height:auto;border:0">`, html.EscapeString(p.CID), caption, size)
	return element("div", fmt.Sprintf("display:inline-block;vertical-align:top;width:100%%;max-width:%dpx;margin-right:4px", most),
		image+element("p", "margin:4px 0 12px;"+noteStyle, caption))
}

func element(tag, style, inner string) string {
	if style != "" {
		style = ` style="` + style + `"`
	}
	return "<" + tag + style + ">" + inner + "</" + tag + ">"
}
