package adjudicator

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/mailer"
)

func (s *site) wantVoid(link string) {
	s.Helper()
	s.everyRoute(link, sheetJSON(s.latest[rebel].ticket, "pass", ""), http.StatusNotFound)
}

func TestUnknownTokensAreAllAlike(t *testing.T) {
	s := newClub(t, func(s *Settings) { s.Union = "staff" })
	s.host.Web.URL = clubURL
	pages := &site{club: s}
	pages.restart()
	s.reply(rebel, "status")
	link := pages.link(rebel)
	s.must(s.newGame(Settings{Game: "other", Scenario: "mcphersons-ridge", Union: union, Confederate: carol}))
	want := pages.get(link+"a/state", http.StatusNotFound).Body.String()
	for _, wrong := range []string{
		link[:len(link)-1], link[:len(link)-1] + "0", strings.Replace(link, "/ridge/", "/other/", 1), strings.Replace(link, "/ridge/", "/none/", 1),
		strings.Replace(link, tokenOf(link), s.latest[rebel].ticket, 1), strings.Replace(link, tokenOf(link), "%00", 1),
		strings.Replace(link, "/ridge/", "/"+strings.Repeat("x", 40_000)+"/", 1),
	} {
		if pages.wantVoid(wrong); pages.get(wrong+"/state", 0).Body.String() != want {
			t.Errorf("%.100s tells which part is wrong", wrong)
		}
	}
	pages.get(strings.TrimSuffix(link, tokenOf(link)), http.StatusNotFound) // The staff's seat has no token.
}

func TestLinkLastsAsLongAsTheSeatIsHeld(t *testing.T) {
	s := newClub(t).withPages()
	link, others := s.link(rebel), s.link(union)
	s.reply(rebel, "Archer move A14.19")
	s.shell("rollback 0")
	backup := filepath.Join(t.TempDir(), "backup.db")
	s.must(nil, s.games.Backup(backup))
	s.must(nil, os.Rename(backup, s.host.database()))
	s.restart()
	s.must(nil, s.games.AnnounceRestored())
	s.collect()
	s.says(rebel, `send "page reset" again`)
	s.shell("resume")
	if s.send(rebel, "Archer move A14.19", http.StatusOK); s.link(rebel) != link || link == others {
		t.Errorf("the link %s has become %s", link, s.link(rebel))
	}

	if got := s.shell("replace confederate " + carol); got[rebel].has("/seat/") || got[rebel].Header("Adjutant-Page") != "" {
		t.Error("the old holder is sent a link")
	}
	s.wantVoid(link)
	s.get(s.link(carol), http.StatusOK)
	s.shell("replace confederate " + rebel)
	s.wantVoid(link)
	s.get(others, http.StatusOK)
}

func TestObserverHasAPageOnceHeHasJoined(t *testing.T) {
	s := newClub(t).withPages()
	if s.shell("observer add " + carol); s.latest[carol].has("/seat/") {
		t.Error("an invitation has a link")
	}
	s.reply(carol, "join")
	link := s.link(carol)
	s.get(link+"/state", http.StatusOK)
	s.send(carol, "Archer move A14.19", 0)
	s.wantEntry(1)
	s.send(carol, "leave", http.StatusOK)
	s.wantVoid(link)
}

func TestPageReset(t *testing.T) {
	s := newClub(t).withPages()
	for who, reset := range map[string]func(string){
		rebel: func(who string) { s.reply(who, "page reset") }, umpire: func(who string) { s.send(who, "Page reset.", http.StatusOK) },
	} {
		before, link := s.latest[who], s.link(who)
		reset(who)
		s.wantVoid(link)
		s.get(s.link(who), http.StatusOK)
		fresh := s.link(who)
		// Whoever had the link has seen the ticket too.
		if s.want(s.post(before.answer("page reset\n# again")), who, "refusal"); s.link(who) != fresh {
			t.Error("an old ticket has reset the page")
		}
	}
	got, _ := s.send(rebel, "page reset", http.StatusOK)
	if body := got.Body.String(); strings.Contains(body, tokenOf(s.link(rebel))) || strings.Contains(body, s.latest[rebel].ticket) {
		t.Errorf("the old link is told the new secrets: %s", body)
	}
	s.send(rebel, "pass", http.StatusOK)
}

func TestLinkThatIsCopiedToAnotherIsVoid(t *testing.T) {
	s := newClub(t).withPages()
	copied := func(out mailer.Outgoing) { out.Headers = map[string]string{"Cc": carol}; s.post(out) }
	first, link := s.latest[rebel], s.link(rebel)
	unquoted := first.answer("")
	unquoted.Text = "status"
	if copied(unquoted); s.link(rebel) != link {
		t.Error("a mail without the link has voided it")
	}
	wrapped := first.answer("status") // Its ticket is stale by now.
	wrapped.Text = strings.Replace(wrapped.Text, link, link[:len(link)-9]+"\n> "+link[len(link)-9:], 1)
	copied(wrapped)
	s.says(rebel, carol, "That link is void")
	s.wantVoid(link)

	link = s.link(rebel)
	copied(s.latest[rebel].answer("Archer move A14.19"))
	s.wantEntry(1)
	s.wantVoid(link)
	s.get(s.link(rebel), http.StatusOK)
}

// Mail programs and filters rewrite the link that a reply quotes.
func TestQuotedLinkStopsNoOrders(t *testing.T) {
	s := newClub(t).withPages()
	link := s.link(rebel)
	filtered := "https://filter.example.test/?url=" + url.QueryEscape(link) + "&data=05%7C02&reserved=0"
	for _, shown := range []string{filtered, link + "<" + filtered + ">", "<" + link + ">", "[" + link + "](" + link + ")"} {
		for _, margin := range []string{"\n> ", "\n"} {
			out := s.latest[rebel].answer("Archer move A14.19\ncheck")
			out.Text = strings.ReplaceAll(strings.ReplaceAll(out.Text, link, shown), "\n> ", margin)
			s.want(s.post(out), rebel, "check")
		}
		if got := s.try(rebel, "clear\n"+shown+"\npass"); !got.OK || len(got.Lines) != 1 {
			t.Errorf("with %s pasted: %s", shown, got.Body)
		}
	}
}

func TestEncryptedMailHasItsLinkOnlyInside(t *testing.T) {
	key := newSigner(t)
	s := newClub(t, func(s *Settings) { s.ConfederateKey = key.public() }).withPages()
	link := s.link(rebel)
	s.signedReply(&key, "encrypt on")
	s.wantVoid(link)
	m := s.latest[rebel]
	if m.Header("Adjutant-Page") != "" {
		t.Error("the link is in a header, which is not encrypted")
	}
	s.must(nil, m.Decrypt(key.secretKey()))
	text, _ := m.Body()
	_, inside, _ := strings.Cut(text, clubURL)
	s.get(clubURL+strings.Fields(inside)[0], http.StatusOK)
}

func TestTokenReachesNobodyElse(t *testing.T) {
	var log bytes.Buffer
	c := newClub(t)
	c.host.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s := c.withPages()
	link, ticket := s.link(rebel), s.latest[rebel].ticket
	var elsewhere strings.Builder
	s.onMail = func(m *sent) {
		if m.to != rebel {
			_, html := m.Body()
			fmt.Fprintln(&elsewhere, m.text, html, m.Header("Adjutant-Page"))
			for _, file := range m.Attachments {
				elsewhere.Write(file.Data)
			}
		}
	}
	s.reply(union, "json on")
	s.reply(rebel, "say See "+link+" for mine.\nappeal About "+strings.ToUpper(link))
	s.says(union, "See", "for mine.")
	s.send(rebel, "say Or "+tokenOf(link)+", "+ticket+"\n"+link+"\nArcher move A14.19 # "+link, http.StatusOK)
	s.reply(umpire, "history\nshow 1\nshow 2\nstatus\nannounce Look at "+link)
	s.everyRoute(link, "{", 0)
	s.everyRoute(link+"x", "{", http.StatusNotFound)
	s.shell("end draw")
	for _, who := range []string{union, umpire} {
		for _, got := range s.everyRoute(s.link(who), sheetJSON(s.latest[who].ticket, "status", ""), http.StatusOK) {
			elsewhere.Write(got.Body.Bytes())
		}
	}
	s.collect()
	fmt.Fprint(&elsewhere, s.now(), log.String())
	all := strings.ToLower(elsewhere.String())
	if !strings.Contains(all, "page handled") || !strings.Contains(all, "private_digest") {
		t.Error("the log and the journal have not been searched")
	}
	for _, secret := range []string{tokenOf(link), strings.ToLower(ticket)} {
		if i := strings.Index(all, secret); i >= 0 {
			t.Errorf("a secret has gone astray: %s", all[max(0, i-200):i+len(secret)])
		}
	}
}
