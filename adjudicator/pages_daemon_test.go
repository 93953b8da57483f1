package adjudicator

import (
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"adjutant/adjudicator/internal/lease"
)

// openPort gives the town's next daemon a port for its pages, and returns that port's address.
func (w *town) openPort() string {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		w.Fatal(err)
	}
	w.Web = Web{Listener: port, URL: "http://" + port.Addr().String()}
	return port.Addr().String()
}

// sendByPage answers a mail on the page that it links to.
func (w *town) sendByPage(m *sent, orders string) (status int) {
	got, err := http.Post(m.Header("Adjutant-Page")+"/send", "application/json", strings.NewReader(sheetJSON(m.ticket, orders, "")))
	if err != nil {
		w.Fatal(err)
	}
	defer got.Body.Close()
	return got.StatusCode
}

func TestDaemonServesPagesAndStopsCleanly(t *testing.T) {
	w := newTown(t)
	address := w.openPort()
	w.create("ridge")
	stop := w.serve()
	prompt := w.next(rebel, "turn")
	silent, err := net.Dial("tcp", address) // It begins a send, and never finishes.
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	path := strings.TrimPrefix(prompt.Header("Adjutant-Page"), w.Web.URL)
	if _, err := io.WriteString(silent, "POST "+path+"/send HTTP/1.1\r\nHost: club\r\nContent-Length: 99\r\n\r\n{"); err != nil {
		t.Fatal(err)
	}
	if status := w.sendByPage(prompt, "Archer move A14.19"); status != http.StatusOK {
		t.Fatalf("got %d", status)
	}
	if confirmed := w.next(rebel, "result"); !confirmed.has("A14.19") {
		t.Errorf("the confirmation:\n%s", confirmed.text)
	}
	stop()
	_ = silent.SetReadDeadline(time.Now().Add(5 * time.Second))
	if _, err := io.ReadAll(silent); err != nil {
		t.Errorf("the daemon has left a connection open: %v", err)
	}
}

func TestOldCopyOfTheDatabaseTakesNoOrdersByPage(t *testing.T) {
	old := newTown(t)
	old.openPort()
	old.Poll = time.Hour
	old.create("ridge")
	stopped := old.serveUntilStopped()
	prompt := old.next(rebel, "turn")
	old.next(union, "result")
	old.next(umpire, "result")

	moved := old.copied()
	moved.Web = Web{}
	if _, err := moved.Referee("ridge", "resend union"); err != nil {
		t.Fatal(err)
	}
	defer moved.serve()()
	moved.next(union, "")
	if status := old.sendByPage(prompt, "pass"); status != http.StatusServiceUnavailable {
		t.Errorf("got %d", status)
	}
	if err := <-stopped; !errors.Is(err, lease.ErrLost) {
		t.Errorf("the old copy: %v", err)
	}
	if status, err := old.Status("ridge"); err != nil || status.Entry != 0 {
		t.Errorf("the old copy has played on: %+v, %v", status, err)
	}
}

func TestDaemonSaysThatThePagesPortIsTaken(t *testing.T) {
	w := newTown(t)
	taken := w.openPort()
	defer w.Web.Listener.Close()
	w.Web.Listen, w.Web.Listener = taken, nil
	if err := w.Serve(t.Context()); err == nil || !strings.Contains(err.Error(), "the port for the seats' pages") {
		t.Errorf("got %v", err)
	}
}
