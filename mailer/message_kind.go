package mailer

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// A kind says what a leaf of a mail is to its reader.
type kind int

const (
	noText       kind = iota // a picture, a card, a signature or the like: nobody writes his lines in one
	plainText                // typed text
	htmlText                 // typed text with markup
	enclosedMail             // another mail
	document                 // it may hold the sender's lines, and cannot be read
)

// Clients guess at a file's media type, and people at its name. So each pattern is matched against both.
var (
	noTextType = regexp.MustCompile(`^(image|audio|video|font)/|^message/.*(status|notification|report)$|` +
		`[/-](vcard|directory|v?calendar|ics|applefile|rfc822-headers|pgp-keys|pgp-encrypted|(pgp|pkcs7)-signature)$|` +
		`^\.(png|jpe?g|gif|bmp|tiff?|webp|hei[cf]|svg|ico|[ew]m[fz]|mso|thmx|vcf|ics|vcs|p7s|sig)$`)
	documentType = regexp.MustCompile(`[/-](rtf|enriched|pdf|json|ms-tnef|pkcs7-mime)$|` +
		`^\.(docx?|xlsx?|pptx?|od[tsp]|rtfd?|pdf|pages|numbers|json|p7m|msg|zip)$`)

	pgpArmor  = regexp.MustCompile(`^\s*-----BEGIN PGP (SIGNATURE|\w+ KEY BLOCK|MESSAGE)-----`)
	scriptTag = regexp.MustCompile(`(?i)<script\b`)
)

// isText reports whether the part is something that the sender may have typed, and that can be read.
func (p *part) isText() bool { return p.kind == plainText || p.kind == htmlText }

// classify judges a leaf. A piece of the body is what its header says. A file is judged by its content too.
func (p *part) classify() kind {
	declared := func(pattern *regexp.Regexp) bool {
		return p.extension() != ".txt" && (pattern.MatchString(p.mediaType) || pattern.MatchString(p.extension()))
	}
	switch {
	case !p.attached && p.mediaType == "text/plain":
		return plainText
	case !p.attached && p.mediaType == "text/html":
		return htmlText
	case len(bytes.TrimSpace(p.data)) == 0:
		return noText
	case p.mediaType == "message/rfc822" || p.mediaType == "message/global" || p.extension() == ".eml":
		return enclosedMail
	case documentType.MatchString(p.extension()):
		return document
	case declared(noTextType):
		return noText
	case declared(documentType):
		return document
	}
	return p.kindOfContent()
}

func (p *part) kindOfContent() kind {
	found := mimetype.Detect(p.data)
	mediaType, _, _ := strings.Cut(found.String(), ";")
	named := p.extension() == ".txt"
	// A stray control character, or UTF-16 with no byte order mark, hides text from the library.
	text := named && found.Parent() == nil && !strings.Contains(p.decoded(), "\x00")
	for ; found != nil; found = found.Parent() {
		text = text || found.Is("text/plain")
	}
	switch {
	case p.isPGPFile() && (!text || pgpArmor.Match(p.data)), !named && noTextType.MatchString(mediaType):
		return noText
	case !text || documentType.MatchString(mediaType):
		return document
	case mediaType == "text/html" || p.mediaType == "text/html" || strings.HasPrefix(p.extension(), ".htm"):
		// What a page with a script shows is not what it holds. One of our own holds nobody's lines, however like orders they look.
		if bytes.Contains(p.data, []byte(`<meta name="generator" content="Adjutant">`)) || scriptTag.Match(p.data) {
			return document
		}
		return htmlText
	case strings.HasSuffix(mediaType, "xml"):
		return document
	}
	return plainText
}
