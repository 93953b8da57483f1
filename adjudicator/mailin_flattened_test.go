package adjudicator

import (
	"strings"
	"testing"
)

// wrapAt breaks a text at spaces, as a mail program does.
func wrapAt(width int, text string) string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if n := len(lines) - 1; n >= 0 && len(lines[n])+1+len(word) <= width {
			lines[n] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

func TestPadsReplySurvivesTheLossOfItsLineBreaks(t *testing.T) {
	c := newClub(t)
	lines := []string{
		"clear", "Archer move A15.19, fire Gamble, melee Gamble", "next turn:", "Pegram hold", "", "Davis column, move A12.21, line",
		"# not Heth", "Heth move Archer", "check", "ticket " + c.latest[rebel].ticket, "",
	}
	spaced := strings.Join(lines, ";; ")
	for client, body := range map[string][2]string{
		"kept":            {strings.Join(lines, ";;\n"), ""},
		"dropped":         {strings.Join(lines, ";;"), ""},
		"spaces":          {spaced, ""},
		"wrapped at 72":   {wrapAt(72, spaced), ""},
		"wrapped at 40":   {wrapAt(40, spaced), ""},
		"Gmail":           {wrapAt(76, spaced), "<div>" + spaced + "</div>"},
		"with a greeting": {"Hi Tom,\n\n" + wrapAt(72, spaced) + "\n\nThanks", ""},
		"one line added":  {strings.Replace(strings.Join(lines, ";;\n"), "Heth move Archer;;", "Heth move Archer", 1), ""},
	} {
		c.reply(rebel, "clear\nHeth move A9.22\nPegram fire Devin\ncheck")
		mail := c.latest[rebel].answer("")
		mail.Text, mail.HTML = body[0], body[1]
		c.want(c.post(mail), rebel, "check")
		got := c.latest[rebel]
		for _, want := range []string{"Checked: in order", "Archer move A15.19, fire Gamble, melee Gamble", "next turn: Pegram hold", "Davis column, move A12.21, line", "Heth move Archer"} {
			if !got.has(want) || got.has("next turn: Davis") || got.has("fire Devin") {
				t.Fatalf("%s: want %q, and nothing of the draft before:\n%s", client, want, got.text)
			}
		}
	}
	c.wantEntry(0)
}

func TestTwoSemicolonsEndNoLineInATypedMail(t *testing.T) {
	c := newClub(t)
	if got := c.reply(rebel, "say Well;; concede")[union]; !got.has("Well;; concede") {
		t.Errorf("the opponent reads:\n%s", got.text)
	}
}
