package mailer_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/mailer"
)

func TestClientShapes(t *testing.T) {
	t.Parallel()
	// What each shape's player writes above and below his orders.
	shapes := map[string]struct{ before, after []string }{
		"apple_mail": {}, "bottom_posted": {}, "dash_signature": {}, "gmail_android": {}, "gmail_web": {},
		"html_only": {}, "interleaved": {}, "outlook_typed_below": {}, "outlook_web": {}, "yahoo": {},
		"struck_line": {}, "exchange_att00001": {}, "unquoted_file_name": {}, "unquoted_boundary": {}, "no_closing_boundary": {},
		"footer_after_base64": {}, "bad_quoted_printable": {}, "hidden_html": {},
		"japanese_quoted_printable": {after: []string{"よろしく"}},
		"base64_utf8":               {after: []string{"Roll well 🎲"}},
		"chatty_no_quote":           {[]string{"Hi,", "Sorry this is late. On reflection:"}, []string{"Thanks,", "Robin"}},
		"corporate_disclaimer":      {after: []string{"Kind regards,", "Robin Player", "Fire Safety Officer | Example Ltd", "T: 555 0100"}},
		"german_aw":                 {after: []string{"Viele Grüße", "Robin"}},
		"iphone":                    {after: []string{`That's my turn — "good luck"`, "Sent from my iPhone"}},
		"outlook_desktop":           {after: []string{"That's all – thanks"}},
		"thunderbird_flowed":        {before: []string{"From what I can see of the map this is going to be a long afternoon for everybody, so here goes."}},
		"txt_attachment":            {before: []string{"My turn is attached."}},
	}
	orders := strings.Split(strings.TrimSpace(testdata("orders.txt")), "\n")
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			m := must(mailer.Parse([]byte(testdata("shapes/" + name + ".eml"))))
			if m.From != rebel || m.Machine || !strings.Contains(m.Text(), ticket) {
				t.Errorf("from %q, machine %v, text %q", m.From, m.Machine, m.Text())
			}
			wantLines(t, "references", m.References, "report-2@example.test")
			reply := must(m.Reply(report(), nil))
			wantLines(t, "own lines", reply.Lines, slices.Concat(shape.before, orders, shape.after)...)
			wantLines(t, "doubtful lines", reply.Doubtful)
			wantLines(t, "files not read", reply.Unread)
		})
	}
}

func TestShapesThatCannotBeReadWhole(t *testing.T) {
	t.Parallel()
	read := func(name string) mailer.Reply {
		return must(must(mailer.Parse([]byte(testdata("shapes/"+name+".eml")))).Reply(report(), nil))
	}
	for name, file := range map[string]string{"rest_in_rtf": "orders.rtf", "docx_attachment": "orders.docx", "smime_opaque": "smime.p7m"} {
		wantLines(t, name, read(name).Unread, file)
	}
	orders := strings.Split(strings.TrimSpace(testdata("orders.txt")), "\n")
	wantLines(t, "under the rule", read("dashes_as_rule").Skipped, orders[1:]...)
}

func TestOutlookTable(t *testing.T) {
	t.Parallel()
	reply := must(must(mailer.Parse([]byte(testdata("shapes/table_outlook.eml")))).Reply(report(), nil))
	wantLines(t, "rows", reply.Lines,
		"Archer\tmove\tA15.19", "Pegram\tfire\tGamble", "Davis\tcolumn,\tmove A12.21, line", "Heth\tattack\tMcPherson's Ridge")
}

// The report's examples are not obeyed even when its text is no longer available for comparison.
func TestClientShapesOfAnUnknownReport(t *testing.T) {
	t.Parallel()
	for _, path := range must(filepath.Glob("testdata/shapes/*.eml")) {
		m := must(mailer.Parse([]byte(testdata("shapes/" + filepath.Base(path)))))
		if lines := must(m.Reply(nil, nil)).Lines; !m.Machine && slices.Contains(lines, "Davis melee Devin") {
			t.Errorf("%s: the example was read: %q", path, lines)
		}
	}
}

const outlookBlock = "From: Adjutant <referee@example.test>\nSent: Wednesday, July 1, 2026 10:00 AM\nTo: Robin\n" +
	"Subject: [ridge] Turn 2, 10:00: your orders for McPherson's Ridge,\nplease (ticket K7MQ2XW9RT4BZ)\n\n"

// fromHTML is the report as a client words it when it quotes the HTML part.
const fromHTML = `*Your orders, please, General*: turn 2 (10:00), by Friday 18:00 UTC. Reply
to this mail; it carries ticket K7MQ2XW9RT4BZ.
[image: Archer and Davis before McPherson's
Ridge]
What happened

   - Pegram fired on Gamble at 4 hexes: rolled 7, no effect.
   - Davis marched to A13.21 and formed line, watched from the ridge by
   Devin's troopers.

Your draft

   1. Heth move A13.20
   2. Pettigrew hold

Your forces
UnitHexMen
Archer
A14.19
1,200
Davis | A13.21 | 1,700

For example:

Archer move A15.19
Pegram fire Gamble
Davis melee Devin

Write check for a dry run, or help<mailto:referee@example.test?subject=help> for more.
`

func marked(text string) string {
	return "> " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n> ") + "\n"
}

func TestQuotes(t *testing.T) {
	t.Parallel()
	const example, examples = "Archer move A15.19", "Archer move A15.19\nPegram fire Gamble\nDavis melee Devin"
	text := testdata("report.txt")
	edit := func(from, to string) string { return strings.Replace(text, from, to, 1) }
	head, _, _ := strings.Cut(text, "YOUR DRAFT")
	_, tail, _ := strings.Cut(text, "no effect.\n")
	tests := []struct{ name, body, own, doubtful string }{
		{"nothing typed", outlookBlock + text, "", ""},
		{"an example and no quote", example, example, ""},
		{"every example and no quote", examples, examples, ""},
		{"the draft pasted above the quote", "Heth move A13.20\nPettigrew hold\n" + outlookBlock + text, "Heth move A13.20\nPettigrew hold", ""},
		{"a bare quote", example + "\n" + text, example, ""},
		{"an example below a bare quote", text + example, example, ""},
		{"the quote twice", "pass\n" + text + text, "pass", ""},
		{"HTML quoted with marks", example + "\n" + marked(fromHTML), example, ""},
		{"HTML quoted without", example + "\n" + outlookBlock + fromHTML, example, ""},
		{"HTML quoted, typed below", outlookBlock + fromHTML + example, example, ""},
		{"HTML quoted, typed within", outlookBlock + strings.Replace(fromHTML, "Your forces", "go\nYour forces", 1), "go", ""},
		{"a table laid out anew", "go\n" + outlookBlock + strings.Replace(fromHTML, "Archer\nA14.19\n1,200", "Archer 1,200 A14.19", 1), "go", ""},
		{"a later example typed early in the quote", outlookBlock + edit("YOUR DRAFT", example+"\nYOUR DRAFT"), example, ""},
		{"an example typed under itself", outlookBlock + edit(example, example+"\n"+example), example, ""},
		{"an example typed under its marked self", marked(head) + "> " + example + "\n" + example + "\n> Pegram fire Gamble", example, ""},
		{"an example freed of its mark", strings.Replace(marked(text), ">     "+example, example, 1), example, ""},
		{"a gateway wraps the marked quote", "pass\n" + strings.Replace(marked(text), "Pegram fired on ", "Pegram fired on\n", 1), "pass", ""},
		{"the top of the quote cut off", "pass\n" + tail, "pass", ""},
		{"the foot of the quote cut off", outlookBlock + head + "Davis hold", "Davis hold", ""},
		{"an order with a colon above the header", "Archer: hold\n" + outlookBlock + text, "Archer: hold", ""},
		{"chat with a time and a colon", "My orders for 10:00:\n\npass\n\n" + marked(text), "My orders for 10:00:\npass", ""},
		{"a Japanese attribution", "pass\n2026年7月1日(水) 10:00 Adjutant <referee@example.test>:\n" + marked(text), "pass", ""},
		{"a Russian header block", "pass\nОт: Adjutant <referee@example.test>\nОтправлено: 1 июля 2026 г.\nКому: rebel@example.test\n\n" + text, "pass", ""},

		{"typed behind a mark", marked(edit("Pettigrew hold", "Pettigrew hold\nDavis hold")), "", "Davis hold"},
		{"an example typed behind a mark", marked(edit("YOUR DRAFT", example+"\nYOUR DRAFT")), "", example},
		{"a word of ours behind the last mark", marked(text + "check"), "", "check"},
		{"the marked draft edited", marked(edit("A13.20", "A13.22")), "", "Heth move A13.22"},
		{"the unmarked draft edited", outlookBlock + edit("A13.20", "A13.22"), "", "Heth move A13.22"},
		{"only examples left under the header", "pass\n" + outlookBlock + examples, "pass", examples},
		{"an example below a cut quote", outlookBlock + head + example, "", example},
		{"his own earlier mail quoted", "pass\n" + outlookBlock + "Davis hold\n" + outlookBlock + text, "pass", "Davis hold"},
		{"two dashes typed as a rule", "Archer hold\n--\nDavis hold", "Archer hold", "Davis hold"},
		{"typed below the signature", "Archer hold\n-- \nRobin\n\nDavis hold", "Archer hold", "Davis hold"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			reply := must(must(mailer.Parse(composeMail(test.body))).Reply(report(), nil))
			wantLines(t, "own lines", []string{strings.Join(reply.Lines, "\n")}, test.own)
			wantLines(t, "doubtful lines", []string{strings.Join(reply.Doubtful, "\n")}, test.doubtful)
		})
	}
}

// A prompt and its check differ only by the draft. When the draft is quoted, it is not taken for the player's own
// lines.
func TestSeveralMailsUnderOneTicket(t *testing.T) {
	t.Parallel()
	check := report()[0]
	prompt := mailer.Sent{Text: strings.Replace(check.Text, "YOUR DRAFT\n    Heth move A13.20\n    Pettigrew hold\n", "", 1)}
	body := outlookBlock + strings.Replace(check.Text, "YOUR DRAFT", "Davis hold\nYOUR DRAFT", 1)
	for _, sent := range [][]mailer.Sent{{prompt, check}, {check, prompt}} {
		wantLines(t, "own lines", must(must(mailer.Parse(composeMail(body))).Reply(sent, nil)).Lines, "Davis hold")
	}
}

func TestAlternatives(t *testing.T) {
	t.Parallel()
	const long = "Davis column, move A12.21 A13.21 A14.21 A15.21 A16.21 A17.21 A18.21,"
	tests := []struct{ name, text, html, want string }{
		{"the text has lost its lines", "Archer hold Davis hold", "Archer hold<br>Davis hold", "Archer hold|Davis hold"},
		{"the text only points to the HTML", "This mail needs HTML.", "<p>Archer hold<p>Davis hold", "Archer hold|Davis hold"},
		{"the text is empty", "", "Archer hold", "Archer hold"},
		{"the text is wrapped", long + "\nline\nArcher hold", "<div>" + long + " line</div><div>Archer hold</div>", long + " line|Archer hold"},
		{"the HTML has lost its lines", "Archer hold\nDavis hold", "Archer hold\nDavis hold", "Archer hold|Davis hold"},
		{"our own HTML is quoted", "", "pass<blockquote>" + testdata("report.html") + "</blockquote>", "pass"},
		{"our own HTML is quoted unmarked", "", "Archer move A15.19<hr>" + testdata("report.html"), "Archer move A15.19"},
	}
	for _, test := range tests {
		raw := must(mailer.Outgoing{From: rebel, To: referee, ID: "1@example.test", Text: test.text, HTML: test.html}.Bytes())
		lines := must(must(mailer.Parse(raw)).Reply(report(), nil)).Lines
		wantLines(t, test.name, lines, strings.Split(test.want, "|")...)
	}
}

func TestEnclosedMailIsNotObeyed(t *testing.T) {
	t.Parallel()
	m := must(mailer.Parse(composeMail("Archer hold", typedFile("old.eml", "message/rfc822", string(composeMail("Davis hold"))))))
	reply := must(m.Reply(nil, nil))
	wantLines(t, "own lines", reply.Lines, "Archer hold")
	wantLines(t, "skipped lines", reply.Skipped, "Davis hold")
	if !strings.Contains(m.Text(), "Davis hold") {
		t.Errorf("the enclosed mail is not in the text to be searched: %q", m.Text())
	}
}

func TestTooManyLines(t *testing.T) {
	t.Parallel()
	_, err := must(mailer.Parse(composeMail(strings.Repeat("Archer hold\n", 2001)))).Reply(report(), nil)
	wantError(t, err, "more than 2000 lines")
}

func FuzzReply(f *testing.F) {
	for _, path := range must(filepath.Glob("testdata/*/*.eml")) {
		f.Add([]byte(testdata(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"))))
	}
	f.Add(composeMail(testdata("gnupg/clear.asc")))
	f.Add(composeMail(gnupg("rebel.asc")))
	f.Add([]byte(from + mixed + "--b\r\nno colon\r\nContent-Type: text/html\r\n\r\n<style>.a,p{display:none}</style>" +
		"<table><tr><td class=a>x<td><s>y</s><td style='color:white'>z<tr></table>\r\n--b\r\nContent-Type: text/csv; name=a.csv\r\n\r\na,b\r\n\r\n"))
	f.Add([]byte(signedBy("example.test", plainMail)))
	host := newPair()
	f.Add(protected(host.secret, host.public))
	sent, key := report(), must(mailer.ReadKey([]byte(testdata("gnupg/rebel.asc"))))
	f.Fuzz(func(t *testing.T, raw []byte) {
		m, _ := mailer.Parse(raw)
		_ = m.Decrypt(host.secret)
		_, _ = m.Key("")
		m.Text()
		if _, err := m.VerifyDKIM(referee, testResolver); err == nil && m.From != rebel {
			t.Errorf("a signature vouches for %q", m.From)
		}
		reply, _ := m.Reply(sent, nil)
		for _, line := range reply.Lines {
			if line == "" || strings.ContainsAny(line, "\r\n\x1b") {
				t.Errorf("own line %q", line)
			}
		}
		for _, i := range reply.Wrapped {
			if i < 1 || i >= len(reply.Lines) {
				t.Errorf("line %d of %d is the end of another", i, len(reply.Lines))
			}
		}
		if signed, err := m.Reply(sent, key); err == nil && !strings.Contains(signed.Signed, ticket) {
			t.Errorf("a text that was never signed passed: %q", signed.Signed)
		}
	})
}
