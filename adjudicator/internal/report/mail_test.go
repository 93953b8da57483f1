package report

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"
)

var (
	update = flag.Bool("update", false, "rewrite the sample mails in testdata")
	keep   = flag.String("keep", "", "a folder in which to keep each mail's text and HTML, to look at")
)

func TestSamples(t *testing.T) {
	t.Parallel()
	for name, m := range samples() {
		t.Run(name, func(t *testing.T) {
			subject, text, _ := render(t, m)
			got, path := "Subject: "+subject+"\n\n"+text, filepath.Join("testdata", name+".txt")
			if *update {
				write(t, path, got)
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if got != string(want) {
				t.Errorf("the mail differs from %s:\n%s", path, got)
			}
		})
	}
}

// render writes a mail, and checks what must hold of every one.
func render(t *testing.T, m Mail) (subject, text, page string) {
	t.Helper()
	subject, text, page = Render(m)
	if *keep != "" {
		write(t, kept(t)+".txt", subject+"\n\n"+text)
		write(t, kept(t)+".html", page)
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSuffix(line, "\n"); len([]rune(line)) > 70 || strings.HasSuffix(line, " ") {
			t.Errorf("a line is too long, or ends in a space: %q", line)
		}
	}
	hidden := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Cf, r) }
	if strings.ContainsFunc(subject+strings.ReplaceAll(text+page, "\n", ""), hidden) {
		t.Error("the mail holds a control character")
	}
	if len(page) > 90_000 {
		t.Errorf("the HTML has %d bytes", len(page))
	}
	for _, part := range []string{subject, text, page} {
		if m.Ticket != "" && !strings.Contains(part, "ticket "+m.Ticket) {
			t.Errorf("no ticket in %.200q", part)
		}
	}
	if shown := shown(t, page); !strings.Contains(shown, "Shortened to fit") && m.Page == "" && letters(shown) != letters(text) {
		t.Errorf("the HTML says\n%s\nand the text\n%s", shown, text)
	}
	return subject, text, page
}

func kept(t *testing.T) string { return filepath.Join(*keep, strings.ReplaceAll(t.Name(), "/", "-")) }

// shown returns the words on a page, and fails on a tag that reports never use.
func shown(t *testing.T, page string) string {
	t.Helper()
	var words strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			words.WriteString(token.Data + "\n")
		case token.Type != html.DoctypeToken && !slices.Contains(strings.Fields("html head meta body div p a b br h2 h3 img"), token.Data):
			t.Errorf("the page has a tag %s", token)
		}
	}
	return words.String()
}

func letters(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// says checks a text, however it is wrapped, for phrases. One that begins with
// "!" must be absent.
func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	flat := strings.Join(strings.Fields(text), " ")
	for _, phrase := range phrases {
		if bare, absent := strings.CutPrefix(phrase, "!"); strings.Contains(flat, bare) == absent {
			t.Errorf("want %q in:\n%.3000s", phrase, text)
		}
	}
}
