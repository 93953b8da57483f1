package mailer

import (
	"index/suffixarray"
	"slices"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/clearsign"

	"adjutant/mailer/internal/plaintext"
	"adjutant/mailer/internal/quote"
)

// wrapWidth is the least length of a line that a client may have wrapped.
const wrapWidth = 55

// A reading is what the sender wrote in one typedText.
type reading struct {
	quote.Reading
	passedOver []string // his lines that only the version not read has
}

// read separates the sender's lines from the quote. It reads the text part, unless the HTML part shows something that
// the text has lost: its line breaks, a table, or that some words are struck out or hidden.
func (t *typedText) read(ours *quote.Original) (reading, error) {
	rich, richErr := readText(ours, t.rich.Shown)
	marked := false
	if richErr == nil {
		marked = t.weighMarkup(ours, &rich)
	}
	if t.plain == t.rich.Shown {
		if !t.hardWrapped || marked {
			rich.Wrapped = nil
		}
		return reading{Reading: rich}, richErr
	}
	rich.Wrapped = nil
	plain, err := readText(ours, t.plain)
	if marked || 2*countLines(t.plain) <= countLines(t.rich.Shown) {
		return reading{rich, missingFrom(t.rich.All, plain.Own)}, richErr
	}
	long := slices.DeleteFunc(slices.Clone(plain.Own), func(line string) bool { return len(line) < wrapWidth })
	same := richErr == nil && sameWords(plain.Own, rich.Own)
	if same && len(plain.Own)-len(rich.Own) <= len(long) {
		if len(plain.Own) != len(rich.Own) {
			plain.Spaced = rich.Spaced
		}
		plain.Own, plain.Wrapped = rich.Own, nil // The HTML keeps the line breaks that he typed.
	}
	if !t.hardWrapped {
		plain.Wrapped = nil
	}
	if same {
		return reading{Reading: plain}, err
	}
	return reading{plain, missingFrom(t.plain, rich.Own)}, err
}

// weighMarkup reports whether markup bears on the sender's own lines. It makes doubtful those that he may not have
// seen, and those that he struck out of the quote.
func (t *typedText) weighMarkup(ours *quote.Original, shown *quote.Reading) bool {
	marked := slices.ContainsFunc(shown.Own, func(line string) bool { return strings.Contains(line, "\t") && t.plain != t.rich.Shown })
	if t.rich.All != t.rich.Shown {
		all, err := readText(ours, t.rich.All)
		marked = marked || err != nil || !sameWords(all.Own, shown.Own)
		struck := t.struckInQuote(slices.Concat(all.Own, all.Signature))
		shown.Doubtful = append(shown.Doubtful, struck...)
		marked = marked || struck != nil
	}
	faint := keySet(t.rich.Faint)
	for i := 0; i < len(shown.Own); i++ {
		if line := shown.Own[i]; faint[quote.Key(line)] {
			shown.Doubtful, marked = append(shown.Doubtful, line), true
			shown.Drop(i)
			i--
		}
	}
	return marked
}

// struckInQuote returns the lines with struck words that are not the sender's own. He may mean to cancel a line of his draft.
func (t *typedText) struckInQuote(own []string) (lines []string) {
	his := keySet(own)
	for _, line := range t.rich.Struck {
		if !his[quote.Key(line)] {
			lines = append(lines, strings.TrimSpace(plaintext.Clean(line)))
		}
	}
	return lines
}

// manyLines is how many searches of a text cost about as much as an index of it.
const manyLines = 100

// missingFrom returns the lines that a text does not have, whatever its wrapping and its links.
func missingFrom(text string, lines []string) []string {
	key := quote.KeyWithoutLinks(plaintext.Clean(text))
	has := func(words string) bool { return strings.Contains(key, words) }
	if len(lines) > manyLines {
		index := suffixarray.New([]byte(key))
		has = func(words string) bool { return words == "" || index.Lookup([]byte(words), 1) != nil }
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return has(quote.KeyWithoutLinks(line)) })
}

func keySet(lines []string) map[string]bool {
	set := map[string]bool{}
	for _, line := range lines {
		set[quote.Key(plaintext.Clean(line))] = true
	}
	return set
}

func sameWords(a, b []string) bool {
	return quote.Key(strings.Join(a, "")) == quote.Key(strings.Join(b, ""))
}

func readText(ours *quote.Original, text string) (quote.Reading, error) {
	return ours.Read(plaintext.Clean(plaintext.WithoutStruck(withoutKeys(withoutArmor(text)))))
}

func countLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.Trim(line, "> \u00a0\t\r\n") != "" {
			n++
		}
	}
	return n
}

// withoutArmor strips the OpenPGP armor from clear-signed text, for a sender who signed although he did not have to.
func withoutArmor(text string) string {
	before, _, found := strings.Cut(text, string(clearSignedStart))
	if !found {
		return text
	}
	block, rest := clearsign.Decode([]byte(text))
	if block == nil {
		return text
	}
	return before + string(block.Plaintext) + "\n" + string(rest)
}
