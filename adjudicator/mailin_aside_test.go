package adjudicator

import (
	"testing"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/inbox"
	"adjutant/mailer"
	"adjutant/store"
)

// failOn delivers a mail as one that has crashed the daemon, so that it is set aside.
func (c *club) failOn(out mailer.Outgoing) delivery {
	c.Helper()
	_, work := c.in.Admit(inbox.Mail{Arrival: mailer.Arrival{Raw: c.raw(out)}, Poison: true})
	c.must(nil, work())
	return c.collect()
}

func TestMailSetAsideIsKnownByItsTicket(t *testing.T) {
	c := newClub(t, within3d)
	c.reply(rebel, "alias "+carol)
	mail := c.latest[rebel].answer("pass")
	mail.From = carol
	c.want(c.failOn(mail), rebel, "notice", umpire, "notice")
	c.want(c.pass(30 * day))
	c.shell("retry")
	c.wantEntry(1)
}

func TestMailIsKeptThoughNobodyCanBeTold(t *testing.T) {
	c := newClub(t, within3d)
	setRecord := func(data []byte) {
		record, revision, err := c.store.Game("ridge")
		c.must(nil, err)
		change := map[string][]byte{games.TicketKey(c.latest[umpire].ticket): data}
		c.must(nil, c.games.Commit(store.Change{Game: "ridge", Revision: revision, Record: record, Papers: change}))
	}
	sound, err := c.store.Paper("ridge", games.TicketKey(c.latest[umpire].ticket))
	c.must(nil, err)
	setRecord([]byte("{")) // Now no mail to the referee can be written.
	c.want(c.failOn(c.latest[rebel].answer("pass")))
	c.want(c.pass(30 * day))
	setRecord(sound)
	c.want(c.shell("retry"), rebel, "result", union, "turn", umpire, "result")
}
