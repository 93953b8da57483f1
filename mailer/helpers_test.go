package mailer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/mailer"
)

const (
	referee = "referee@example.test"
	rebel   = "rebel@example.test"
	ticket  = "K7MQ2XW9RT4BZ"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testdata(name string) string {
	return string(must(os.ReadFile(filepath.Join("testdata", name))))
}

func report() []mailer.Sent {
	return []mailer.Sent{{
		Subject: "[ridge] Turn 2, 10:00: your orders for McPherson's Ridge, please (ticket " + ticket + ")",
		Text:    testdata("report.txt"),
		HTML:    testdata("report.html"),
	}}
}

func composeMail(text string, files ...mailer.Attachment) []byte {
	return must(mailer.Outgoing{From: rebel, To: referee, ID: "1@example.test", Text: text, Attachments: files}.Bytes())
}

func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want one with %q", err, text)
	}
}
