package mailin

import (
	"cmp"
	"fmt"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer"
	"adjutant/mailer/mailaddr"
)

// ownFile matches the names of the files that Adjutant attaches, with the number that a second download adds.
// Some clients send them back with every reply.
var ownFile = regexp.MustCompile(`-(turn-\d+(-pad)?|journal|after-action)( ?\(\d+\))?\.(html|json)$`)

// A delivery is one mail on its way into one game.
type delivery struct {
	receiver *Receiver
	in       *Mail
	tx       *games.Tx
}

// read authenticates the mail and returns it as the match's input. If the mail does not count,
// the input has no Seat, and the notifications say why. A repeat gets neither.
func (d *delivery) read() (input play.Input, refusals []play.Notification, err error) {
	in := d.in
	c, err := claimOf(d.tx, in)
	if err != nil {
		return input, nil, err
	}
	if newer, err := d.newerThanBackup(c); newer || err != nil || c.seat == nil {
		return input, nil, err
	}
	whole := in.identity("whole", string(c.seat.Name), in.From, in.AllText)
	if repeat, err := d.receiver.Games.Store.Seen(d.tx.Change.Game, whole); repeat || err != nil {
		return input, nil, err
	}
	if d.tx.Archived != nil {
		d.tx.Change.Seen = []string{whole}
		return input, []play.Notification{d.archivedNotice(c.seat)}, nil //nolint:nilerr // The marker is an error only to those who want the position.
	}
	sent, err := quotable(d.tx, c.records, in.References)
	if err != nil {
		return input, nil, err
	}
	reply, signer, failure := d.authenticate(&c, sent)
	if failure != nil {
		refusals, err = d.turnAway(c.seat, failure)
		return input, refusals, err
	}
	// The ticket is part of a mail's identity, because some programs reuse a Message-ID.
	keys := []string{whole, in.identity("own", c.tickets[0], strings.Join(reply.Lines, "\n"))}
	if reply.Signature != "" {
		keys = append(keys, "signature/"+reply.Signature)
	} else if signer.Method == table.ByDKIM {
		// A domain need not sign the Message-ID, so a copy could come under another.
		keys = append(keys, "dkim/"+journal.Sum([]byte(in.Header("Date")+c.tickets[0]+strings.Join(reply.Lines, "\n"))))
	}
	if repeat, err := d.remember(keys...); repeat || err != nil {
		return input, nil, err
	}
	return play.Input{
		Seat: c.seat.Name, Lines: reply.Lines, Current: slices.Contains(c.tickets, c.seat.Ticket), Tickets: in.Tickets,
		Signer: signer, Raw: in.Raw, Wrapped: reply.Wrapped, Spaced: reply.Spaced, Doubtful: reply.Doubtful, Unsigned: in.unsigned(reply, sent),
		Skipped: reply.Skipped, Unread: slices.DeleteFunc(reply.Unread, ownFile.MatchString),
		MayBeAutomatic: reply.Signature == "" && in.mayBeAutomatic(reply.Lines, c.seat.Role()),
		CopiedTo: slices.DeleteFunc(slices.Clone(in.Recipients), func(to string) bool {
			return mailer.SameMailbox(to, d.receiver.Address) || mailer.SameMailbox(to, c.seat.Address)
		}),
		Whole:   in.AllText,
		Offset:  in.offset(),
		FindKey: func(fingerprint string) (play.Key, error) { return in.Key(fingerprint) },
	}, nil, nil
}

// remember stores the keys by which a repeat of the mail will be recognised, and reports whether it is a repeat itself.
func (d *delivery) remember(keys ...string) (repeat bool, err error) {
	d.tx.Change.Seen = keys
	return d.receiver.Games.Store.Seen(d.tx.Change.Game, keys...)
}

// identity returns a key that the mail shares with its repeats. If it has
// no Message-ID, its date must tell it from another with the same text.
func (in *Mail) identity(parts ...string) string {
	return journal.Sum([]byte(cmp.Or(in.ID, in.Header("Date")) + "\x00" + strings.Join(parts, "\x00")))[:32]
}

// offset returns the sender's offset from UTC, or "". Many servers date all mail in UTC, which says nothing of where he lives.
func (in *Mail) offset() string {
	if date, err := mail.ParseDate(in.Header("Date")); err == nil && date.Format("-07:00") != "+00:00" {
		return date.Format("-07:00")
	}
	return ""
}

// unsigned returns the sender's lines that stand outside the text that he signed, if he signed any.
func (in *Mail) unsigned(signed mailer.Reply, sent []mailer.Sent) []string {
	if signed.Signature == "" {
		return nil
	}
	all, err := in.Reply(sent, nil)
	if err != nil {
		return nil
	}
	inside := strings.Join(strings.Fields(signed.Signed), " ")
	return slices.DeleteFunc(all.Lines[:min(len(all.Lines), play.MostLines)], func(line string) bool {
		return strings.Contains(inside, strings.Join(strings.Fields(strings.TrimPrefix(line, "- ")), " "))
	})
}

// tell returns a notification in answer to the mail.
func (d *delivery) tell(st *table.Seat, limit play.Limit, kind notice.Kind, n notice.Notice) play.Notification {
	return play.Notification{To: st, Limit: limit, Kind: kind, Notice: n, Asked: mailaddr.Same(d.in.From, st.Address) && d.in.Tickets != nil}
}

// turnAway answers a mail that failed to authenticate. It shows none of the mail's text, which may be the enemy's orders.
func (d *delivery) turnAway(st *table.Seat, why error) ([]play.Notification, error) {
	// This key differs from those of a mail that counts, or a spoiled copy could make the true mail look like a repeat.
	if repeat, err := d.remember(d.in.identity("refused", d.in.From, d.in.AllText, why.Error())); repeat || err != nil {
		return nil, err
	}
	refusal := func(to *table.Seat, text string) play.Notification {
		return d.tell(to, play.LimitUnsigned, notice.KindRefusal, notice.Notice{Text: text, Alert: true})
	}
	all := []play.Notification{refusal(st, fmt.Sprintf("A mail from %s was not accepted: %v.", d.in.sender(), why))}
	if held := d.tx.Match.SeatsOf(d.in.From); len(held) > 0 && !mailaddr.Same(d.in.From, st.Address) {
		all = append(all, refusal(held[0], fmt.Sprintf("Your mail was not accepted: its ticket is the %s's, not yours. "+
			"Send your lines again as a reply to this mail.", st.Title())))
	}
	return all, nil
}

// archivedNotice answers a mail for an archived game. It gives nothing away, so the mail need not be authenticated.
func (d *delivery) archivedNotice(st *table.Seat) play.Notification {
	return d.tell(st, play.LimitArchived, "", notice.Notice{
		Title: "This game has been archived",
		Text: fmt.Sprintf("%s is over. %s\nIts host put it away on %s, so a mail for it has changed nothing and has not been passed on. "+
			"Your final report has the whole journal attached. To look further or to reopen the game, ask the host to bring it back.",
			d.tx.Match.Setup.Game, d.tx.Archived.Summary().Result, st.When(d.tx.Archived.At)),
	})
}
