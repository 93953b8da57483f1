package mailer_test

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/mailer"
)

const from = "From: " + rebel + "\r\n"

func TestHeaders(t *testing.T) {
	t.Parallel()
	m := must(mailer.Parse([]byte("From rebel Wed Jul  1 10:00:00 2026\n" +
		"From: Hill, A. P. \xe9 <Rebel@Example.Test>\nno colon here\n nor here\n" +
		"To: Adjutant <referee@example.test>\nCc: UNION@example.test\n" +
		"Subject: =?windows-1252?Q?Re:_caf=E9=1B?=\n  ticket\u00a0K7\u200bMQ\n" +
		"Message-ID: <a[1]@b>\nReferences: <1@x>,\n <2@x>\nIn-Reply-To: <3@x> (Adjutant)\n\npass\n")))
	wantLines(t, "from, subject, ID", []string{m.From, m.Subject, m.ID}, rebel, "Re: café ticket K7MQ", "a[1]@b")
	wantLines(t, "recipients", m.Recipients, referee, "union@example.test")
	wantLines(t, "references", m.References, "1@x", "2@x", "3@x")
	wantLines(t, "own lines", must(m.Reply(nil, nil)).Lines, "pass")
}

func TestCharsetsAndEncodings(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ header, body, want string }{
		{"Content-Type: text/plain; charset=iso-8859-1", "caf\xe9 \x92", "café '"},
		{"Content-Type: text/plain; charset=koi8-r", "\xc4\xc1", "да"},
		{"Content-Type: text/plain; charset=us-ascii", "café", "café"},
		{"Content-Type: text/plain; charset=utf-8", "caf\xe9", "café"},
		{"Content-Type: text/plain; charset=x-unheard-of", "pass", "pass"},
		{"Content-Type: text/plain; charset", "pass", "pass"},
		{"Content-Transfer-Encoding: x-unheard-of", "pass", "pass"},
		{"Content-Type: text/plain; format=flowed; delsp=yes", "Arch \r\ner hold", "Archer hold"},
		{"Content-Type: text/html", `<div style="white-space: pre-wrap">a` + "\n" + `b</div>c` + "\nd", "a|b|c d"},
		{"Content-Type: text/html", `<blockquote style="margin:0 0 0 40px;border:none">pass</blockquote>`, "pass"},
		{"Subject: full width", "Ａ１５．１９\u2028pa\u00adss", "A15.19|pass"},
	} {
		m := must(mailer.Parse([]byte(from + test.header + "\r\n\r\n" + test.body)))
		wantLines(t, test.header, must(m.Reply(nil, nil)).Lines, strings.Split(test.want, "|")...)
	}
}

func TestUnreadableMail(t *testing.T) {
	t.Parallel()
	var nested strings.Builder
	for i := range 22 {
		fmt.Fprintf(&nested, "Content-Type: multipart/mixed; boundary=b%dx\r\n\r\n--b%dx\r\n", i, i)
	}
	for _, test := range []struct{ name, raw, from, want string }{
		{"size", from + "\r\n" + strings.Repeat("x", 25<<20), rebel, "larger than 25 MB"},
		{"text", from + "\r\n" + strings.Repeat("x", 2<<20+1), rebel, "more than 2 MB of text"},
		{"header", from + "X: " + strings.Repeat("x", 1<<20) + "\r\n\r\n", rebel, "header of the mail is larger than 1 MB"},
		{"part header", from + mixed + "--b\r\nX: " + strings.Repeat("x", 2<<20) + "\r\n\r\n--b--\r\n", rebel, "header of the mail is larger than 1 MB"},
		{"depth", from + nested.String() + "\r\npass", rebel, "more than 20 deep"},
		{"parts", from + mixed + strings.Repeat("--b\r\n\r\nx\r\n", 200) + "--b--\r\n", rebel, "more than 200 parts"},
		{"cut short", from + mixed + "--b\r\n\r\nArcher hold\r\nDavis mo", rebel, "damaged"},
		{"another boundary", from + mixed + "--c\r\n\r\npass\r\n--c--\r\n", rebel, "damaged"},
		{"bad base64", from + "Content-Transfer-Encoding: base64\r\n\r\ncGFzcw==!!!!", rebel, "damaged"},
		{"two From fields", from + "From: union@example.test\r\n\r\npass", "", "exactly one sender"},
		{"two senders", "From: <a@example.test>, <b@example.test>\r\n\r\npass", "", "exactly one sender"},
		{"empty", "", "", "exactly one sender"},
	} {
		t.Run(test.name, func(t *testing.T) {
			m, err := mailer.Parse([]byte(test.raw))
			wantError(t, err, test.want)
			wantLines(t, "sender", []string{m.From}, test.from)
		})
	}
}

// BenchmarkLargestMail reads a reply whose photograph brings it just under the limit.
func BenchmarkLargestMail(b *testing.B) {
	raw := composeMail("pass\n"+marked(testdata("report.txt")), mailer.Attachment{Name: "photo.jpg", Data: make([]byte, 18<<20)})
	benchmarkReading(b, raw)
}

func BenchmarkOutlookReply(b *testing.B) {
	benchmarkReading(b, []byte(testdata("shapes/outlook_desktop.eml")))
}

func benchmarkReading(b *testing.B, raw []byte) {
	sent := report()
	b.ReportAllocs()
	for b.Loop() {
		m := must(mailer.Parse(raw))
		m.Text()
		must(m.Reply(sent, nil))
	}
}
