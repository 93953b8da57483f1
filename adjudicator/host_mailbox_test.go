package adjudicator

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"adjutant/mailer"
)

// until returns a person's next mail that is of a kind, or has some words.
func (w *town) until(to, kindOrWords string) *sent {
	w.Helper()
	for {
		select {
		case raw := <-w.boxes[to]:
			if m := opened(w.T, to, raw); m.kind == kindOrWords || strings.Contains(kindOrWords, " ") && m.has(kindOrWords) {
				return m
			}
		case <-time.After(patience):
			w.Fatalf("%s got no %q", to, kindOrWords)
		}
	}
}

// file puts a mail in one of the host's folders, as if it had come at some time.
func (w *town) file(folder string, out mailer.Outgoing, came time.Time) {
	w.Helper()
	account := w.post.IMAP(office)
	password, _ := account.Password(w.Context())
	raw, _ := out.Bytes()
	client, err := imapclient.DialInsecure(account.Server, nil)
	if err != nil || client.Login(office, password).Wait() != nil {
		w.Fatal("cannot log in: ", err)
	}
	defer client.Close()
	_ = client.Create(folder, nil).Wait() // It may be there already.
	command := client.Append(folder, int64(len(raw)), &imap.AppendOptions{Time: came})
	_, _ = command.Write(raw)
	command.Close()
	if _, err := command.Wait(); err != nil {
		w.Fatal(err)
	}
}

func TestOldMailIsLeftAndJunkIsRead(t *testing.T) {
	w := newTown(t)
	w.create("ridge")
	for _, folder := range []string{"INBOX", "Spam"} {
		w.file(folder, mailer.Outgoing{From: rebel, To: office, ID: folder + "@example.test", Text: "Dinner?"}, time.Now().AddDate(-3, 0, 0))
	}
	defer w.serve()()
	orders := w.next(rebel, "turn").answer("pass")
	w.file("Spam", orders, time.Now())
	w.file("Spam", orders, time.Now())
	w.send(mailer.Outgoing{From: umpire, To: office, ID: "1@example.test", Text: "games"}) // The sandbox announces only what comes by SMTP.
	w.next(rebel, "result")

	// Somebody moves the mail out of Junk, and it is a repeat.
	w.file("INBOX", orders, time.Now())
	w.send(w.until(union, "turn").answer("pass"))
	w.next(rebel, "turn")
}

func TestMonitor(t *testing.T) {
	w := newTown(t)
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	w.Monitor = port.Addr().String()
	if err := w.Serve(t.Context()); err == nil || !strings.Contains(err.Error(), "monitor's port") {
		t.Fatalf("with its port taken: %v", err)
	}
	port.Close()
	log := make(logLines, 1) // The port is in the first line.
	w.Monitor, w.Log = "127.0.0.1:0", slog.New(slog.NewTextHandler(log, nil))
	defer w.serve()()
	_, address, _ := strings.Cut(strings.TrimSpace(<-log), "address=")
	await := func(path string, status int, want string) {
		t.Helper()
		var body []byte
		for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
			if r, err := http.Get("http://" + address + path); err == nil {
				body, _ = io.ReadAll(r.Body)
				if r.Body.Close(); r.StatusCode == status && strings.Contains(string(body), want) {
					return
				}
			}
		}
		t.Fatalf("%s never had %q:\n%s", path, want, body)
	}
	w.create("ridge")
	await("/healthz", http.StatusOK, "ok")
	await("/metrics", http.StatusOK, "# TYPE adjutant_mails_sent_total counter\nadjutant_mails_sent_total 3\n")
	w.post.Close()
	w.create("other")
	await("/healthz", http.StatusServiceUnavailable, "mail cannot be sent")
	await("/metrics", http.StatusOK, "\nadjutant_outbox_mails 3\n")
}

func TestMailThatCannotBeFetchedIsRefusedAloud(t *testing.T) {
	c := newClub(t)
	header, _, _ := strings.Cut(string(c.raw(c.latest[rebel].answer("pass"))), "\r\n\r\n")
	in := c.newReader().Folders[0]
	c.must(nil, in.Handle(t.Context(), mailer.Arrival{UID: 1, Raw: []byte(header + "\r\n\r\n"), Refused: errors.New("it is too large")}))
	in.Wait()
	c.want(c.collect(), rebel, "refusal")
	c.says(rebel, "it is too large")
	c.wantEntry(0)
}
