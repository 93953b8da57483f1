package adjudicator

import (
	"testing"

	"adjutant/mailer"
	"adjutant/store"
)

func (c *club) failOn(out mailer.Outgoing) delivery {
	c.Helper()
	in := &incoming{raw: c.raw(out)}
	c.must(nil, c.read(in))
	c.must(nil, c.setAside(in, errOver))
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
	setStub := func(paper []byte) {
		record, revision, err := c.store.Game("ridge")
		c.must(nil, err)
		papers := map[string][]byte{stubKey(c.latest[umpire].ticket): paper}
		c.must(nil, c.commit(store.Change{Game: "ridge", Revision: revision, Record: record, Papers: papers}))
	}
	sound, err := c.store.Paper("ridge", stubKey(c.latest[umpire].ticket))
	c.must(nil, err)
	setStub([]byte("{")) // Now no mail to the referee can be written.
	c.want(c.failOn(c.latest[rebel].answer("pass")))
	c.want(c.pass(30 * day))
	setStub(sound)
	c.want(c.shell("retry"), rebel, "result", union, "turn", umpire, "result")
}
