package mailer_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"adjutant/mailer"
)

func TestOutgoing(t *testing.T) {
	t.Parallel()
	text := "café\n.\n" + strings.Repeat("long ", 400) + "\n"
	picture := mailer.Attachment{Name: "map.png", Type: "image/png", Data: []byte("\x89PNG\r\n\x00\n")}
	out := mailer.Outgoing{
		From: "Adjutant <" + referee + ">", To: rebel, ID: "7@example.test",
		Subject: "Café\r\nBcc: union@example.test",
		Headers: map[string]string{"Adjutant-Game": "ridge\nBcc: union@example.test"},
		Text:    text, HTML: `<img src="cid:map.png">`,
		Inline:      []mailer.Attachment{picture},
		Attachments: []mailer.Attachment{{Name: "journal.json", Type: "application/json", Data: []byte("{}")}},
	}
	for i := range 30 {
		out.References = append(out.References, fmt.Sprintf("%d@x", i))
	}
	raw := must(out.Bytes())
	for line := range bytes.Lines(raw) {
		if len(line) > 80 || !bytes.HasSuffix(line, []byte("\r\n")) || bytes.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
			t.Errorf("a server might balk at the line %q", line)
		}
	}
	wantLines(t, "parts", regexp.MustCompile(`(?m)^Content-(Type: [\w/]+|Id: \S+)`).FindAllString(string(raw), -1),
		"Content-Type: multipart/mixed", "Content-Type: multipart/alternative", "Content-Type: text/plain",
		"Content-Type: multipart/related", "Content-Type: text/html", "Content-Type: image/png", "Content-Id: <map.png>",
		"Content-Type: application/json")

	m := must(mailer.Parse(raw))
	gotText, gotHTML := m.Body()
	wantLines(t, "body", []string{gotText, gotHTML}, text, out.HTML)
	wantLines(t, "headers", []string{m.ID, m.Subject, m.Header("Adjutant-Game"), m.Header("Bcc"), m.Header("In-Reply-To")},
		"7@example.test", "Café Bcc: union@example.test", "ridge Bcc: union@example.test", "", "<29@x>")
	wantLines(t, "the thread's start and its last 19", m.References, append(out.References[:1:1], out.References[11:]...)...)
	if len(m.Attachments) != 2 || !bytes.Equal(m.Attachments[0].Data, picture.Data) || m.Attachments[1].Name != "journal.json" {
		t.Errorf("attachments = %q", m.Attachments)
	}
}

func TestOutgoingNeedsAddressesAndAnID(t *testing.T) {
	t.Parallel()
	_, err := mailer.Outgoing{From: referee, To: rebel}.Bytes()
	wantError(t, err, "needs a Message-ID")
	_, err = mailer.Outgoing{From: referee, To: "rebel", ID: "1@x"}.Bytes()
	wantError(t, err, `"rebel" is not a mail address`)
}
