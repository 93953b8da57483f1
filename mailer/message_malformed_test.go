package mailer_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"adjutant/mailer"
)

const (
	twoOrders = "Archer move A15.19\r\nPegram fire Gamble\r\n"
	mixed     = "Content-Type: multipart/mixed; boundary=b\r\n\r\n"
	inBase64  = "Content-Transfer-Encoding: base64\r\n\r\n"
)

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func replyOf(entity string) mailer.Reply {
	return must(must(mailer.Parse([]byte(from+entity))).Reply(report(), nil))
}

func TestMalformedMailIsRead(t *testing.T) {
	t.Parallel()
	const onePart = "\r\n\r\n--=_b\r\n\r\n" + twoOrders + "--=_b--\r\n"
	whole := b64(twoOrders)
	for name, entity := range map[string]string{
		"no semicolon":              `Content-Type: multipart/mixed boundary="=_b"` + onePart,
		"a parameter twice":         `Content-Type: multipart/mixed; boundary="=_b"; boundary="=_b";` + onePart,
		"no parts at all":           mixed + twoOrders,
		"no closing boundary":       mixed + "--b\r\n\r\n" + twoOrders + "\r\n",
		"none after a file":         mixed + "--b\r\nContent-Disposition: attachment\r\n" + inBase64 + whole + "\r\n",
		"none after a page":         mixed + "--b\r\nContent-Type: text/html\r\n\r\n<pre>" + twoOrders + "</pre></html>\r\n",
		"none on an inner part":     mixed + "--b\r\nContent-Type: multipart/alternative; boundary=c\r\n\r\n--c\r\n\r\n" + twoOrders + "--b--\r\n",
		"junk in a part's header":   mixed + "--b\r\nX-Scan: clean\r\nand no colon\r\n\r\n" + twoOrders + "--b--\r\n",
		"junk at the top of one":    mixed + "--b\r\nFrom robin\r\n" + inBase64 + whole + "\r\n--b--\r\n",
		"a damaged picture":         mixed + "--b\r\n\r\n" + twoOrders + "--b\r\nContent-Type: image/png\r\n" + inBase64 + "iVBO!!!R\r\n--b--\r\n",
		"an encoding in quotes":     "Content-Transfer-Encoding: \"Base64\";\r\n\r\n" + whole,
		"no padding":                inBase64 + strings.TrimRight(whole, "="),
		"padding between pieces":    inBase64 + b64(twoOrders[:20]) + "\r\n" + b64(twoOrders[20:]) + "\r\n",
		"a stray character":         inBase64 + whole[:20] + "!\r\n" + whole[20:],
		"a footer after padding":    inBase64 + whole + "\r\nScanned for viruses.\r\n",
		"a footer after no padding": inBase64 + b64(twoOrders+"\r\n") + "\r\n\r\nScanned for viruses.\r\n",
		"faulty quoted-printable":   "Content-Transfer-Encoding: quoted-printable\r\n\r\nArcher move A15=2e19\x00\r\nPegram fi=\r\nre Gamble",
	} {
		t.Run(name, func(t *testing.T) {
			wantLines(t, "own lines", replyOf(entity).Lines, "Archer move A15.19", "Pegram fire Gamble")
		})
	}
}

func TestTextThatRunsIntoItsHeaderIsNotLost(t *testing.T) {
	t.Parallel()
	reply := replyOf(mixed + "--b\r\nContent-Type: text/plain\r\nArcher hold\r\n\r\nDavis hold\r\n--b--\r\n")
	wantLines(t, "own and skipped lines", append(reply.Lines, reply.Skipped...), "Davis hold", "Archer hold")
}

func TestMalformedMailKeepsToTheLimits(t *testing.T) {
	t.Parallel()
	const faulty = mixed + "--b\r\nno colon\r\n\r\nx\r\n"
	var nested strings.Builder
	for i := range 22 {
		fmt.Fprintf(&nested, "Content-Type: multipart/mixed; boundary=b%dx\r\n\r\n--b%dx\r\n", i, i)
	}
	for name, test := range map[string]struct{ entity, want string }{
		"parts":       {faulty + strings.Repeat("--b\r\n\r\nx\r\n", 200) + "--b--\r\n", "more than 200 parts"},
		"text":        {faulty + "--b\r\n\r\n" + strings.Repeat("x", 2<<20) + "\r\n--b--\r\n", "more than 2 MB of text"},
		"header":      {faulty + "--b\r\nX: " + strings.Repeat("x", 1<<20) + "\r\n\r\n--b--\r\n", "larger than 1 MB"},
		"depth":       {faulty + "--b\r\n" + nested.String() + "\r\npass\r\n--b--\r\n", "damaged"},
		"not base64":  {inBase64 + twoOrders, "damaged"},
		"half a file": {mixed + "--b\r\nContent-Disposition: attachment\r\n" + inBase64 + b64(twoOrders)[:24] + "\r\n", "cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := mailer.Parse([]byte(from + test.entity))
			wantError(t, err, test.want)
		})
	}
}

// BenchmarkLargestMalformedMail is BenchmarkLargestMail with a line in a part's header that is no field.
func BenchmarkLargestMalformedMail(b *testing.B) {
	raw := composeMail("pass\n"+marked(testdata("report.txt")), mailer.Attachment{Name: "photo.jpg", Data: make([]byte, 18<<20)})
	benchmarkReading(b, []byte(strings.Replace(string(raw), "Content-Disposition: attachment", "no colon\r\nContent-Disposition: attachment", 1)))
}
