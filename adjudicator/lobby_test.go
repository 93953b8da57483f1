package adjudicator

import (
	"crypto/rand"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/lobby"
	"adjutant/mailer"
	"adjutant/scenarios"
)

const hill = "new hill --scenario mcphersons-ridge --union " + carol + " --confederate " + dan

// fresh is a mail that answers none.
func fresh(from, subject, text string) mailer.Outgoing {
	return mailer.Outgoing{From: from, To: office, Subject: subject, ID: rand.Text() + "@example.test", Text: text}
}

func (c *club) wantGames(n int) {
	c.Helper()
	if games, _ := c.allStatuses(); len(games) != n {
		c.Fatalf("there are %d games, want %d", len(games), n)
	}
}

func TestGameByMail(t *testing.T) {
	c := newClub(t)
	c.want(c.post(fresh(umpire, "A game", "Hello\n"+hill+"\ndeadline: 3d\nOption surrender off\nThanks")), umpire, "notice")
	c.says(umpire, "Reply to create", carol, "3 days", "surrender=off", `"Thanks"`)
	c.wantGames(1)
	yes := c.latest[umpire].answer("")
	forged := yes
	forged.From = rebel
	c.post(forged)
	c.wantGames(1)
	c.restart()
	c.want(c.post(yes), umpire, "result", carol, "notice", dan, "notice")
	c.want(c.post(yes))
	c.says(dan, umpire+" invites you to play the Confederate side", `"join"`)
	c.hides(dan, "Archer")

	// Nothing more reaches those who have not joined.
	c.want(c.reply(umpire, "announce Hello\nvp union +1"), umpire, "notice")
	c.want(c.pass(30 * day))
	forged = c.latest[carol].answer("join")
	forged.From = "stranger@example.test"
	c.want(c.post(forged))
	c.want(c.post(fresh(carol, "[hill]", "games")))
	c.want(c.reply(dan, "pass"), dan, "refusal")
	c.hides(dan, "Archer")

	c.want(c.reply(dan, "Join, please"), dan, "turn", umpire, "notice")
	c.says(dan, "How to play", "No deadline runs until both")
	c.want(c.pass(30 * day))
	c.want(c.reply(dan, "Archer move A10.19"), dan, "result", umpire, "result")
	c.want(c.reply(carol, "join"), carol, "turn", dan, "notice", umpire, "notice")
	c.says(carol, "How to play", "Archer moves to A10.19", "Due by Thu 2 Sep")
	c.want(c.pass(2*day), carol, "notice")
}

func TestProposalIsNotConfirmedByAccident(t *testing.T) {
	c := newClub(t)
	for typed, kind := range map[string]string{
		"Cancel": "notice", "No, sorry": "notice", "deadline 5d": "refusal", hill + " --deadline 5d": "notice",
		"Please cancel that, wrong address": "refusal", "Hello,\nNo, wait. That is wrong, do not create it.": "refusal",
		"yes but make the deadline 5d": "refusal", "Yes\nbut in a week": "refusal", "OK\nActually, cancel that": "refusal", "Yes\nSorry, no, wrong address": "refusal",
	} {
		c.post(fresh(umpire, hill, ""))
		proposal := c.latest[umpire]
		c.want(c.reply(umpire, typed), umpire, kind)
		c.post(proposal.answer("yes"))
		c.wantGames(1)
	}
	c.post(fresh(umpire, hill, ""))
	c.jump(8 * day)
	c.want(c.reply(umpire, "yes"), umpire, "refusal")
	c.wantGames(1)
}

func TestBadProposals(t *testing.T) {
	c := newClub(t)
	for text, want := range map[string]string{
		"new hill":                                "needs its scenario, union and confederate",
		hill + " --union " + union:                "union is given twice",
		hill + " --option fog\nOption Fog off":    "option fog is given twice",
		"union: " + union + "\n" + hill:           "union is given twice",
		hill + "\ndeadlin 3d":                     `"deadlin" is no setting`,
		hill + " --option cheating":               "cheating",
		hill + " --union-key /etc/passwd":         "no attachment called",
		strings.Replace(hill, "hill", "Ridge", 1): "already",
		strings.Replace(hill, "mcphersons-ridge", "../mcphersons-ridge.txt", 1): "no attachment called",
	} {
		c.want(c.post(fresh(umpire, "x", text)), umpire, "refusal")
		c.says(umpire, want)
	}
	c.want(c.post(fresh(umpire, "new hill --union "+union, hill)), umpire, "refusal")
	c.says(umpire, "union is given twice")
	c.want(c.post(fresh(umpire, hill, hill)), umpire, "notice")
	c.want(c.post(fresh(umpire, "Union player", "Referee and players have agreed.\n"+hill)), umpire, "notice")
	c.want(c.post(fresh(rebel, "x", hill)), rebel, "refusal")
	c.says(rebel, "only the hosts")
	c.want(c.post(fresh("stranger@example.test", "x", hill+"\nhelp")))
	c.wantGames(1)
}

func TestFilesComeAsAttachments(t *testing.T) {
	c := newClub(t)
	own, _ := fs.ReadFile(scenarios.FS(), "mcphersons-ridge.txt")
	own = []byte(strings.Replace(string(own), "title: McPherson's Ridge", "title: My Own Ridge", 1))
	key := newSigner(t).public()
	// A host may begin by replying to any old mail.
	mail := c.latest[umpire].answer("new mine\nscenario mine.txt\nunion " + umpire + "\nconfederate " + dan + "\nreferee " + dan + "\nunion-key me.gpg")
	mail.Attachments = []mailer.Attachment{{Name: "mine.txt", Type: "text/plain", Data: own}, {Name: "me.gpg", Data: key}}
	c.want(c.post(mail), umpire, "notice")
	c.says(umpire, "My Own Ridge", "The Union player's key is")
	c.want(c.reply(umpire, "ok"), umpire, "result", dan, "notice")
	c.says(umpire, "My Own Ridge", "OpenPGP key has signed")
	c.says(dan, "play the Confederate side in and referee")
}

func TestHostWhoPlaysMayTalkOfNewThings(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Confederate, s.Referee = umpire, rebel })
	c.want(c.reply(umpire, "New idea for this scenario, wish me luck\npass"), umpire, "result", union, "turn", rebel, "result")
}

func TestKnownAddressMayAsk(t *testing.T) {
	c := newClub(t)
	first := c.latest[rebel]
	c.must(c.newGame(Settings{Game: "Second", Scenario: "mcphersons-ridge", Union: rebel, Confederate: union}))
	c.collect()

	ask := fresh(rebel, "games", "")
	c.want(c.post(ask), rebel, "turn", "twice", rebel)
	if again := c.latest[rebel]; again.ticket != first.ticket {
		t.Errorf("the prompt came again under %s, not %s", again.ticket, first.ticket)
	}
	c.want(c.post(ask))
	c.want(c.post(first.answer("games")), rebel, "notice")
	c.says(rebel, "ridge (McPherson's Ridge), as Confederate player: waiting for you. Second (McPherson's Ridge), as Union player: waiting for the Confederate side.")
	c.want(c.post(fresh(umpire, "x", "scenarios\nhelp")), umpire, "notice")
	c.says(umpire, "mcphersons-ridge: McPherson's Ridge (brigade rules, 5 turns).", "To create a game")
}

func TestLobbyCannotBeUsedToFlood(t *testing.T) {
	c := newClub(t)
	c.post(fresh(umpire, hill, ""))
	proposal, answers := c.latest[umpire], 1
	for range lobby.VisitsADay + 5 {
		answers += len(c.post(fresh(umpire, "help", "")))
	}
	if answers != 50 {
		t.Errorf("got %d answers", answers)
	}
	c.post(proposal.answer("yes"))
	c.wantGames(2)
}

// INBOX and the folder for spam are read side by side.
func TestVisitsAtOnceAreAllRemembered(t *testing.T) {
	c := newClub(t)
	var mails [][]byte
	var folders sync.WaitGroup
	for range 8 {
		raw := c.raw(fresh(umpire, "help", ""))
		_, work := c.in.Admit(inbox.Mail{Arrival: mailer.Arrival{Raw: raw}})
		mails = append(mails, raw)
		folders.Go(func() {
			if err := work(); err != nil {
				t.Error(err)
			}
		})
	}
	folders.Wait()
	c.collect()
	for _, raw := range mails {
		c.want(c.deliver(raw))
	}
}
