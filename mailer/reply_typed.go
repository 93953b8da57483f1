package mailer

import (
	"cmp"
	"regexp"
	"strings"

	"adjutant/mailer/internal/plaintext"
	"adjutant/mailer/internal/quote"
)

// continuationName is what Exchange calls each piece of a body that follows a picture or a file.
var continuationName = regexp.MustCompile(`(?i)^ATT\d+\.*(txt|html?)?$`)

// isTextFile reports whether a part is text, and no piece of the body.
func (p *part) isTextFile() bool {
	return p.isText() && p.attached && !continuationName.MatchString(p.name)
}

// A typedText is a body or a file that the sender wrote, in two versions: plain from the text part, and rich from the
// HTML part. If there is only one part, both hold its text.
type typedText struct {
	plain       string
	rich        plaintext.Page
	hardWrapped bool // plain may have line breaks that the sender did not type
}

func (t *typedText) empty() bool { return strings.TrimSpace(t.rich.All) == "" }

// contents are the things in a mail that may hold its sender's lines.
type contents struct {
	body     typedText
	files    []typedText
	enclosed []typedText // the bodies of other mails that people wrote
	strays   []string    // lines that may be text or a part of a header
	unread   []string    // the names of documents
	bodyOnly bool        // gather passes over the files
}

func (p *part) contents() contents {
	c := contents{strays: p.strays}
	c.body = c.gather(p)
	return c
}

// textSize returns how many bytes the text under a part takes.
func (p *part) textSize() (size int) {
	for leaf := range p.leaves() {
		if leaf.enclosed != nil {
			size += leaf.enclosed.textSize()
		} else if leaf.isText() {
			size += len(leaf.data)
		}
	}
	return size
}

// gather adds the files under a part to the contents, and returns the part's share of the body.
func (c *contents) gather(p *part) (body typedText) {
	switch {
	case p.isText() && !p.isTextFile():
		body = p.typed()
		body.hardWrapped = p.kind == plainText && !strings.EqualFold(p.params["format"], "flowed")
		return body
	case c.bodyOnly:
	case p.isText() || p.isClearSigned():
		c.files = append(c.files, p.typed())
	case p.isPGPMessage():
		c.files = append(c.files, textPart([]byte(pgpMessageText(p))).typed())
	case p.kind == document || p.kind == enclosedMail && p.enclosed == nil:
		c.unread = append(c.unread, cmp.Or(p.name, p.mediaType))
	case p.kind == enclosedMail && !p.enclosed.header.Has("Auto-Submitted"):
		c.enclosed = append(c.enclosed, p.enclosed.contents().body)
	}
	if p.mediaType == "multipart/alternative" {
		return c.gatherAlternatives(p.children)
	}
	var before typedText
	for _, child := range p.children { // Some clients cut the body in pieces around each picture.
		switch piece := c.gather(child); {
		case piece.empty():
		case body.empty():
			body, before = piece, piece
		default:
			body.add(piece, before)
			before = piece
		}
	}
	return body
}

func (c *contents) gatherAlternatives(versions []*part) (body typedText) {
	var others []*part // versions such as enriched text, which matter only if they are all there is
	for _, version := range versions {
		if !version.attached && !version.isMultipart() && version.mediaType != "text/plain" && version.mediaType != "text/html" {
			others = append(others, version)
			continue
		}
		switch text := c.gather(version); {
		case text.empty():
		case body.empty():
			body = text
		case version.mediaType == "text/plain":
			body.plain, body.hardWrapped = text.plain, text.hardWrapped
		default:
			body.rich = text.rich
		}
	}
	for _, version := range others {
		if body.empty() {
			body = c.gather(version)
		}
	}
	return body
}

func (p *part) typed() typedText {
	if p.kind == htmlText {
		page := p.page()
		return typedText{plain: page.Shown, rich: page}
	}
	text := p.text()
	return typedText{plain: text, rich: plaintext.Page{Shown: text, All: text}}
}

// add appends a piece to a body. A piece that repeats the one before, as ATT00002.htm may repeat ATT00001.txt, is its rich version.
func (t *typedText) add(piece, before typedText) {
	if key := quote.Key(piece.rich.All); key != "" && key == quote.Key(before.plain) {
		t.rich.Shown, t.rich.All = strings.TrimSuffix(t.rich.Shown, before.rich.Shown), strings.TrimSuffix(t.rich.All, before.rich.All)
	} else {
		t.plain += "\n" + piece.plain
	}
	t.rich.Shown, t.rich.All = t.rich.Shown+"\n"+piece.rich.Shown, t.rich.All+"\n"+piece.rich.All
	t.rich.Struck, t.rich.Faint = append(t.rich.Struck, piece.rich.Struck...), append(t.rich.Faint, piece.rich.Faint...)
	t.hardWrapped = t.hardWrapped || piece.hardWrapped
}
