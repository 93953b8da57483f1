package adjudicator

import (
	"bytes"
	"crypto/rand"
	"errors"
	"iter"
	"regexp"
	"strings"
	"testing"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/clearsign"
	"github.com/ProtonMail/go-crypto/openpgp/packet"

	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

const (
	office = "adjutant@example.test"
	union  = "union@example.test"
	rebel  = "rebel@example.test"
	umpire = "umpire@example.test"

	// After holdFire, no die can keep charge from bringing the Union a question.
	holdFire = "as union standing fire hold"
	charge   = "Archer move A15.19, melee Gamble"
)

// A club is a server with one game, "ridge", whose mail goes by no server and, to save time, has no maps.
type club struct {
	*testing.T
	*server
	latest map[string]*sent // each address's newest mail
	onMail func(*sent)      // if set, is shown each mail that is collected
}

type sent struct {
	*mailer.Message
	to, kind, ticket, text string
}

// A delivery is the mail that one commit has sent, by address.
type delivery map[string]*sent

func newClub(t *testing.T, change ...func(*Settings)) *club {
	t.Helper()
	t.Parallel()
	return openClub(t, change...)
}

// openClub is for a test that needs more than one.
func openClub(t *testing.T, change ...func(*Settings)) *club {
	t.Helper()
	c := &club{T: t, latest: map[string]*sent{}}
	c.open(change...)
	return c
}

func (c *club) open(change ...func(*Settings)) {
	c.Helper()
	c.start(Host{Address: office, Data: c.TempDir(), Hosts: []string{umpire}, clock: &testClock{}})
	c.Cleanup(func() { c.store.Close() })
	settings := Settings{Game: "ridge", Scenario: "mcphersons-ridge", Union: union, Confederate: rebel, Seed: "test"}
	for _, f := range change {
		f(&settings)
	}
	c.must(c.newGame(settings))
	c.collect()
}

func (c *club) start(h Host) { c.must(nil, c.tryStart(h)) }

func (c *club) tryStart(h Host) error {
	d, err := h.open(0)
	if err != nil {
		return err
	}
	d.out.Draw = func(*mailout.PendingMail) ([]mapview.Picture, error) { return nil, nil }
	d.out.Replay = func(iter.Seq[rules.View], int) (mapview.Animation, error) {
		return mapview.Animation{Name: "replay.gif"}, nil
	}
	d.out.Overview = func(rules.View, int) (mapview.Picture, error) { return mapview.Picture{}, nil }
	c.server = d
	return nil
}

// restart opens the database again, with any changes that have been made to c.host.
func (c *club) restart() {
	c.must(nil, c.store.Close())
	c.start(c.host)
}

func (c *club) must(_ any, err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func opened(t testing.TB, to string, raw []byte) *sent {
	t.Helper()
	m, err := mailer.Parse(raw)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := m.Body()
	return &sent{m, to, m.Header("Adjutant-Kind"), m.Header("Adjutant-Ticket"), text}
}

// collect empties the outbox. Nobody may get two mails for one input.
func (c *club) collect() delivery {
	c.Helper()
	got := delivery{}
	for {
		m, err := c.store.NextMail(0)
		if errors.Is(err, store.ErrNotFound) {
			return got
		}
		c.must(nil, errors.Join(err, c.mailSent(m), c.store.Dequeue(m.Place)))
		if got[m.To] != nil {
			c.Logf("%s got two mails", m.To)
			got["twice"] = &sent{kind: m.To}
		}
		got[m.To] = opened(c.T, m.To, m.Raw)
		if c.latest[m.To] = got[m.To]; c.onMail != nil {
			c.onMail(got[m.To])
		}
	}
}

// answer is what pressing Reply and typing above the quote makes.
func (m *sent) answer(typed string) mailer.Outgoing {
	return mailer.Outgoing{
		From: m.to, To: office, Subject: "Re: " + m.Subject, ID: rand.Text() + "@example.test", References: []string{m.ID},
		Text: typed + "\n\nOn Monday, <" + office + "> wrote:\n> " + strings.ReplaceAll(m.text, "\n", "\n> "),
	}
}

func (c *club) raw(out mailer.Outgoing) []byte {
	raw, err := out.Bytes()
	c.must(nil, err)
	return raw
}

// receive handles a mail, and leaves the answers in the outbox.
func (c *club) receive(raw []byte) {
	c.Helper()
	_, work := c.in.Admit(inbox.Mail{Arrival: mailer.Arrival{Raw: raw}})
	c.must(nil, work())
}

func (c *club) deliver(raw []byte) delivery {
	c.Helper()
	c.receive(raw)
	return c.collect()
}

func (c *club) post(out mailer.Outgoing) delivery {
	c.Helper()
	return c.deliver(c.raw(out))
}

// reply answers a person's latest mail.
func (c *club) reply(from, typed string) delivery {
	c.Helper()
	return c.post(c.latest[from].answer(typed))
}

func (c *club) shell(command string) delivery {
	c.Helper()
	c.must(c.referee("ridge", command))
	return c.collect()
}

// want demands exactly these mails: an address and a kind for each.
func (c *club) want(got delivery, pairs ...string) {
	c.Helper()
	ok := len(got) == len(pairs)/2
	for i := 0; i < len(pairs); i += 2 {
		ok = ok && got[pairs[i]] != nil && got[pairs[i]].kind == pairs[i+1]
	}
	if !ok {
		for to, m := range got {
			c.Logf("%s got a %s:\n%.700s", to, m.kind, m.text)
		}
		c.Fatalf("want %v", pairs)
	}
}

// random matches a ticket or a digest, inside which any short word may turn up by chance.
var random = regexp.MustCompile(`\b([A-HJ-NP-Z2-9]{13}|[0-9a-f]{16,})\b`)

// has finds words however they are wrapped. It looks into no ticket or digest but those that the words name.
func (m *sent) has(words string) bool {
	text := random.ReplaceAllStringFunc(m.text, func(word string) string {
		if strings.Contains(words, word) {
			return word
		}
		return "#"
	})
	return strings.Contains(strings.Join(strings.Fields(text), " "), words)
}

func TestChanceSpellsNoWord(t *testing.T) {
	m := &sent{text: "ticket EG3L6RKDCMPL8 signs; head\n01e34f27b08554f5753127ef8f4b917f"}
	if m.has("MP") || m.has("27") || !m.has("ticket EG3L6RKDCMPL8") || !m.has("head 01e34f27b08554f5753127ef8f4b917f") {
		t.Error("a ticket or a digest must be found whole, or not at all")
	}
}

// says demands words in a person's latest mail, however they are wrapped.
func (c *club) says(to string, words ...string) {
	c.Helper()
	for _, w := range words {
		if !c.latest[to].has(w) {
			c.Errorf("the mail to %s lacks %q:\n%.1500s", to, w, c.latest[to].text)
		}
	}
}

func (c *club) hides(to, words string) {
	c.Helper()
	if c.latest[to].has(words) {
		c.Errorf("the mail to %s has %q:\n%.1500s", to, words, c.latest[to].text)
	}
}

func (c *club) now() Status {
	c.Helper()
	status, err := c.status("ridge")
	c.must(nil, err)
	return status
}

func (c *club) wantEntry(n int) {
	c.Helper()
	if got := c.now().Entry; got != n {
		c.Fatalf("the journal is at entry %d, want %d", got, n)
	}
}

func (c *club) unit(name string) Unit {
	c.Helper()
	for _, u := range c.now().Units {
		if u.Name == name {
			return u
		}
	}
	c.Fatalf("there is no %s", name)
	return Unit{}
}

func (c *club) wantAt(name, cell string) {
	c.Helper()
	if at := c.unit(name).At; at != cell {
		c.Errorf("%s is at %q, want %q", name, at, cell)
	}
}

// A signer is a person's OpenPGP key pair.
type signer struct {
	*testing.T
	entity *openpgp.Entity
}

func newSigner(t *testing.T) signer {
	entity, err := openpgp.NewEntity("Player", "", "player@example.test", &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA})
	if err != nil {
		t.Fatal(err)
	}
	return signer{t, entity}
}

func (s signer) public() []byte {
	var key bytes.Buffer
	if err := s.entity.Serialize(&key); err != nil {
		s.Fatal(err)
	}
	return key.Bytes()
}

func (s signer) sign(text string) string {
	var signed strings.Builder
	w, err := clearsign.Encode(&signed, s.entity.PrivateKey, nil)
	if err == nil {
		_, err = w.Write([]byte(text))
	}
	if err != nil || w.Close() != nil {
		s.Fatal("cannot sign: ", err)
	}
	return signed.String()
}
