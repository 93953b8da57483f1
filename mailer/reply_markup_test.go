package mailer_test

import (
	"strings"
	"testing"

	"adjutant/mailer"
)

func replyInBoth(text, html string) mailer.Reply {
	raw := must(mailer.Outgoing{From: rebel, To: referee, ID: "1@example.test", Text: text, HTML: html}.Bytes())
	return must(must(mailer.Parse(raw)).Reply(report(), nil))
}

// Each way of striking out or hiding is tried with a text part that shows no sign of it, and with none.
func TestStruckAndHiddenTextIsNotRead(t *testing.T) {
	t.Parallel()
	const sheet = `<style><!-- p, b {margin:0} .old, u.was {text-decoration: line-through} #top {display:none !important} ` +
		`@media print {div {display:none}} --></style>`
	for _, tag := range []string{
		"s", "strike", "del", `span style="text-decoration: underline LINE-THROUGH"`, `span style="text-decoration-line:line-through"`,
		`span class="new old"`, "u class=was", "span id=top", "span hidden", "template", `span style="display: none"`,
		`span style="visibility:hidden"`, `span style="opacity:0.0"`, `span style="font-size:0"`, `span style="font-size:1px"`,
		`span style="height:0;overflow:hidden"`, `span style="mso-hide:all"`, `span style="color:transparent"`,
		`span style="position:absolute;left:-9999px"`, `span style="color:#FFF;background-color:rgb(255, 255, 255)"`,
	} {
		name, _, _ := strings.Cut(tag, " ")
		mark := func(text string) string { return "<" + tag + "><b>" + text + "</b></" + name + ">" }
		page := sheet + "<div>" + mark("Davis hold") + "</div><div>Pegram fire " + mark("Devin") + " Gamble</div>"
		for _, text := range []string{"Davis hold\nPegram fire Devin Gamble", ""} {
			reply := replyInBoth(text, page)
			wantLines(t, tag, reply.Lines, "Pegram fire Gamble")
			wantLines(t, tag+", other lines", append(reply.Doubtful, reply.Skipped...))
		}
	}
	wantLines(t, "plain text", replyInBoth("~~Davis hold~~\nPegram fire D̶e̶v̶i̶n̶ Gamble\n~~~ Robin ~~~", "").Lines, "Pegram fire Gamble", "~~~ Robin ~~~")
}

func TestMarkupThatHidesNothing(t *testing.T) {
	t.Parallel()
	for _, page := range []string{
		`<div style="font-size:0"><span style="font-size:14px">pass</span></div>`,
		`<div style="visibility:hidden">x<div style="visibility:visible">pass</div></div>`,
		`<style>.a {display:none}</style><div class=a style="display:block">pass</div>`,
		`<p hidden>x<p>pass`,
		`<div style="height:1%;overflow:hidden;font-size:1em">pass</div>`,
		`<img style="display:none">pass`,
		`<div style="background:#123"><font color=white>pass</font></div>`,
		`<span style="caret-color: rgb(255, 255, 255); color: rgb(255, 255, 255)">pass</span>`,
		`<div style="line-height:0;min-height:0;border-width:0">pass</div>`,
	} {
		wantLines(t, page, replyInBoth("", page).Lines, "pass")
	}
}

func TestMarkupThatLeavesALineInDoubt(t *testing.T) {
	t.Parallel()
	const drafted = "Pettigrew hold"
	white := replyInBoth("pass\n"+drafted, `pass<div style="color:white">`+drafted+"</div>")
	wantLines(t, "white letters", append(white.Lines, white.Doubtful...), "pass", drafted)
	wantLines(t, "white letters are not read", white.Lines, "pass")

	quote := strings.Replace(testdata("report.txt"), drafted, "<s>"+drafted+"</s>", 1)
	struck := replyInBoth("go\n"+marked(testdata("report.txt")), "go<blockquote><pre>"+quote+"</pre></blockquote>")
	wantLines(t, "struck out of the quote", struck.Doubtful, drafted)

	more := replyInBoth("Archer hold\nDavis hold", "Archer hold<br>Davis hold<br>"+drafted)
	wantLines(t, "only in the HTML", more.Skipped, drafted)
}

func TestTables(t *testing.T) {
	t.Parallel()
	for page, want := range map[string]string{
		"<table><tr><th>Unit<th>Order<tr><td>Archer<td>move<br>A15.19</table>":               "Unit\tOrder|Archer\tmove A15.19",
		"<table><tr><td>Archer<td>&nbsp;<td>hold<tr><td><s>Davis</s><td><s>hold</s></table>": "Archer\t\thold",
		"<table><tr><td><img><td><p>Archer hold<p>Davis hold</table>":                        "Archer hold|Davis hold",
		"<table><tr><td>Hi<td><table><tr><td>Archer<td>hold</table></table>":                 "Hi|Archer\thold",
		"<table><tr><td>Robin<br>Officer<br>Example Ltd<td>555 0100</table>":                 "Robin|Officer|Example Ltd|555 0100",
	} {
		wantLines(t, page, replyInBoth("", page).Lines, strings.Split(want, "|")...)
	}
}
