package adjudicator

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// The files in testdata/recorded hold every mail of two scripted games. Unlike
// every other expected value, they come from the program and not from the
// rules. They show that a change which should alter no mail has altered none.

var writeRecorded = flag.Bool("write-recorded", false, "write testdata/recorded anew, after a change to the mails that was meant")

// A recording is a club that writes down all that it is sent and all that it sends.
type recording struct {
	*club
	text  strings.Builder
	names map[string]string // the mask of each ticket and Message-ID, in the order met
}

func newRecording(t *testing.T, change ...func(*Settings)) *recording {
	t.Parallel()
	r := &recording{names: map[string]string{}}
	r.club = &club{T: t, latest: map[string]*sent{}, onMail: r.write}
	r.open(change...)
	return r
}

var (
	ticketOrID = regexp.MustCompile(`\b[A-HJ-NP-Z2-9]{13}\b|\b[A-Za-z2-7]{26}@example\.test`)
	headDigits = regexp.MustCompile(`\b[0-9a-f]{16,}\b`)
)

// mask replaces what is random. Tickets and Message-IDs are numbered, so that it still shows which are the same.
func (r *recording) mask(text string) string {
	return headDigits.ReplaceAllString(ticketOrID.ReplaceAllStringFunc(text, func(word string) string {
		if r.names[word] == "" {
			r.names[word] = fmt.Sprintf("<%d>", len(r.names)+1)
		}
		return r.names[word]
	}), "<digest>")
}

func (r *recording) write(m *sent) {
	lines := []string{"<<< to " + m.to, "Subject: " + m.Subject, "Message-ID: " + m.ID, "References: " + strings.Join(m.References, " ")}
	for _, name := range []string{"Date", "Adjutant-Game", "Adjutant-Kind", "Adjutant-Ticket", "Auto-Submitted"} {
		lines = append(lines, name+": "+m.Header(name))
	}
	for _, file := range m.Attachments {
		lines = append(lines, "Attached: "+file.Name)
	}
	fmt.Fprintf(&r.text, "%s\n\n%s\n", r.mask(strings.Join(lines, "\n")), r.mask(strings.ReplaceAll(m.text, "\r\n", "\n")))
}

func (r *recording) answer(m *sent, typed string) {
	fmt.Fprintf(&r.text, ">>> %s writes %q\n", m.to, typed)
	out := m.answer(typed)
	out.Date = noon // The machine's own zone would change the times in the answer.
	r.post(out)
}

func (r *recording) mail(from, typed string) { r.answer(r.latest[from], typed) }

func (r *recording) command(line string) {
	said, err := r.referee("ridge", line)
	fmt.Fprintf(&r.text, ">>> the host types %q, and reads %q, %v\n", line, said, err)
	r.collect()
}

func (r *recording) wait(d time.Duration) {
	fmt.Fprintf(&r.text, ">>> %v pass\n", d)
	r.pass(d)
}

// compare demands the stored text, and shows the first line that differs.
func (r *recording) compare(name string) {
	path := "testdata/recorded/" + name + ".txt"
	if *writeRecorded {
		r.must(nil, os.WriteFile(path, []byte(r.text.String()), 0o644))
	}
	stored, err := os.ReadFile(path)
	r.must(nil, err)
	got, want := strings.Split(r.text.String()+"(the end)", "\n"), strings.Split(string(stored)+"(the end)", "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			r.Fatalf("%s:%d:\n got %q\nwant %q", path, i+1, got[i], want[i])
		}
	}
}

func TestRecordedGame(t *testing.T) {
	r := newRecording(t, within3d)
	r.command(holdFire)
	opening := r.latest[rebel]
	r.mail(rebel, "Hello,\n"+charge+"\ncheck")
	r.mail(rebel, "Davis move A99.99\nofer draw\nsay Good morning")
	r.mail(rebel, "go")
	r.answer(opening, "pass")
	r.mail(union, "Gamble retreat\noffer draw\nzone America/Chicago")
	r.mail(rebel, "decline draw\naway 1d")
	r.wait(5 * day)
	r.mail(umpire, "set Calef strength 1 because I misread it\ncheck")
	r.mail(umpire, "vp union +1\nrolback 0")
	r.mail(umpire, "vp union +1 because of the ridge\nhistory")
	r.command("check rollback 1")
	r.command("rollback 1 keep dice")
	r.mail(rebel, "appeal That was my move.")
	r.command("resume")
	r.mail(rebel, "concede")
	r.mail(rebel, "confirm")
	r.compare("game")
}

func TestRecordedGameOfARefereeWhoPlays(t *testing.T) {
	r := newRecording(t, refereePlaysUnion)
	asReferee := r.latest[union]
	r.answer(asReferee, "observer add "+carol)
	r.mail(carol, "join")
	r.answer(asReferee, "remove Davis because he is late")
	r.mail(rebel, "agree")
	r.mail(carol, "leave")
	r.command("replace confederate staff")
	r.command("end draw")
	r.compare("referee-plays")
}
