package mailer

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
	"github.com/jhillyerd/enmime/v2"

	"adjutant/mailer/internal/plaintext"
)

// maxMending bounds the work on a malformed mail, as its size times the number of its multiparts.
// The library counts the outermost twice.
const maxMending = 4 * maxSize

var (
	errCutShort = errors.New("the mail is damaged, and seems to have been cut short; send it again")

	delimiterLine = regexp.MustCompile(`(?m)^--\S*\w`)
	boundaryParam = regexp.MustCompile(`boundary="?([^";\r\n]{1,200})`)
	endOfText     = regexp.MustCompile(`(?i)(\n\r?\n|</html>\s*)$`)
	// footerStart matches the places where a gateway's footer may begin: after padding, after a blank line or at a rule.
	footerStart = regexp.MustCompile(`=\r?\n|\n\s*\n|\n[-_*]{2}`)
	base64Line  = regexp.MustCompile(`(?m)^([A-Za-z0-9+/]{40,}|[A-Za-z0-9+/]+==?)\s*$`)
)

// readMalformed reads a mail that breaks the rules of MIME as leniently as mail programs do. It keeps no bytes for a
// signature to cover, so PGP/MIME never verifies in such a mail.
func readMalformed(h textproto.Header, body []byte) (*part, error) {
	var r partReader
	root := newPart(h)
	if root.isMultipart() && !delimiterLine.Match(body[:min(len(body), maxHeader)]) {
		root.mediaType = "text/plain"
	}
	if !root.isMultipart() {
		return root, r.decode(root, body, 0)
	}
	// The library is asked only for the tree. It would convert the charset of signed files, and decode a footer as base64.
	watch := multipartWatch{body: body}
	parser := enmime.NewParser(enmime.RawContent(true), enmime.MaxMIMEParts(maxParts), enmime.SetCustomParseMediaType(watch.mediaType))
	tree, err := parser.ReadParts(withField("Content-Type: "+h.Get("Content-Type"), withFirstFields(body, root.params["boundary"])))
	if _, many := errors.AsType[*enmime.TooManyPartsError](err); many {
		return nil, errTooManyParts
	}
	if err != nil {
		return nil, cmp.Or(watch.err, errDamaged)
	}
	if root, err = r.adopt(h, tree, 0); err != nil {
		return nil, err
	}
	if root.strays = watch.strays; isCutShort(root, body) {
		return nil, errCutShort
	}
	return root, nil
}

// withFirstFields begins each part's header with a field, because the library gives up on one that begins otherwise.
func withFirstFields(body []byte, boundary string) []byte {
	const mostInner = 3
	boundaries := []string{boundary}
	for _, inner := range boundaryParam.FindAllSubmatch(body, mostInner) {
		boundaries = append(boundaries, string(inner[1]))
	}
	for _, b := range boundaries {
		body = bytes.Replace(body, []byte("--"+b+"\r\n"), []byte("--"+b+"\r\nX: x\r\n"), maxParts)
	}
	return body
}

// A multipartWatch looks at each multipart before the library reads it, to keep that within the limits.
type multipartWatch struct {
	body   []byte
	asked  int
	strays []string // the lines in parts' headers that are no fields
	err    error
}

func (w *multipartWatch) mediaType(field string) (string, map[string]string, []string, error) {
	value, params := parseParams(field)
	if !strings.HasPrefix(value, "multipart/") {
		return value, nil, nil, nil
	}
	if w.asked++; w.asked > maxDepth || w.asked*len(w.body) > maxMending || params["boundary"] == "" {
		return "", nil, nil, errDamaged
	}
	for _, child := range bytes.SplitN(w.body, []byte("--"+params["boundary"]), maxParts+2)[1:] {
		w.readHeader(child)
	}
	return value, params, nil, w.err
}

// readHeader reads what follows a boundary. If no empty line ends the header, the text begins among its strays.
func (w *multipartWatch) readHeader(child []byte) {
	_, child, _ = bytes.Cut(child, []byte("\n"))
	size := 0
	for line := range bytes.Lines(child) {
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			return
		}
		if size += len(line); size > maxHeader {
			w.err = errHeaderTooLarge
			return
		}
		if size < maxParams && len(w.strays) < maxParts && !fieldStart.Match(line) {
			if text := oneLine(plaintext.Decode(line, "")); !slices.Contains(w.strays, text) {
				w.strays = append(w.strays, text)
			}
		}
	}
}

// withField returns an entity whose header is one field.
func withField(field string, body []byte) io.Reader {
	return io.MultiReader(strings.NewReader(field+"\r\n\r\n"), bytes.NewReader(body))
}

// adopt converts the library's tree.
func (r *partReader) adopt(h textproto.Header, node *enmime.Part, depth int) (*part, error) {
	p, err := r.begin(h, depth)
	switch {
	case err != nil:
		return nil, err
	case !p.isMultipart():
		return p, r.decode(p, node.Content, depth)
	case node.FirstChild == nil:
		return nil, errDamaged
	}
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		adopted, err := r.adopt(textproto.HeaderFromMap(child.Header), child, depth+1)
		if err != nil {
			return nil, err
		}
		p.children = append(p.children, adopted)
	}
	return p, nil
}

// isCutShort reports whether a mail stops in the middle of its text. Many a whole mail lacks its closing boundary, so
// that alone does not show it.
func isCutShort(p *part, body []byte) bool {
	for len(p.children) > 0 {
		closed := bytes.Contains(body, []byte("--"+p.params["boundary"]+"--"))
		if closed || p.mediaType == "multipart/alternative" && len(p.children) > 1 {
			return false
		}
		p = p.children[len(p.children)-1]
	}
	end := body[max(0, len(body)-100):]
	padded := p.transferEncoding() == "base64" && bytes.HasSuffix(bytes.TrimSpace(end), []byte("="))
	return (p.isText() || len(p.data) == 0) && !padded && !endOfText.Match(end)
}

// decode fills a leaf from bytes whose transfer encoding may be faulty.
func (r *partReader) decode(p *part, raw []byte, depth int) error {
	data, sound := raw, true
	switch p.transferEncoding() {
	case "base64":
		data, sound = lenientBase64(raw)
	case "quoted-printable":
		if r.mended += len(raw); r.mended > 3*maxText {
			return errTooMuchText
		}
		entity, err := enmime.ReadParts(withField("Content-Type: application/octet-stream\r\nContent-Transfer-Encoding: quoted-printable", raw))
		if err != nil {
			return errDamaged
		}
		data = entity.Content
	}
	if err := r.fill(p, data, depth); err != nil {
		return err
	}
	if !sound && (p.isText() || !p.attached && strings.HasPrefix(p.mediaType, "text/") || len(data) == 0) {
		return errDamaged
	}
	return nil
}

// lenientBase64 decodes base64 that has a footer, stray characters, no padding, or padding between its pieces. It
// reports whether the result can be trusted.
func lenientBase64(raw []byte) (data []byte, sound bool) {
	raw = withoutFooter(bytes.TrimSpace(raw))
	stray, sound := 0, true
	for piece := range bytes.SplitSeq(raw, []byte("=")) {
		digits := bytes.Map(func(r rune) rune {
			if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '/' && r <= '9' || r == '+' {
				return r
			}
			if r != '\r' && r != '\n' {
				stray++
			}
			return -1
		}, piece)
		var err error
		data, err = base64.RawStdEncoding.AppendDecode(data, digits)
		sound = sound && err == nil
	}
	return data, sound && stray <= len(raw)/20
}

// withoutFooter cuts off the text that a gateway has added below a body in base64.
func withoutFooter(raw []byte) []byte {
	const longestFooter = 8 << 10
	from := max(0, len(raw)-longestFooter)
	for _, at := range footerStart.FindAllIndex(raw[from:], maxParts) {
		if !base64Line.Match(raw[from+at[1]:]) {
			return raw[:from+at[0]]
		}
	}
	return raw
}
