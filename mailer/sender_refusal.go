package mailer

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-smtp"
)

// A scope says what an SMTP server's refusal is about.
type scope int

const (
	unknownScope scope = iota
	wholeAccount       // every mail would get the same reply
	oneMail            // its recipient or its content
	relaying           // mail to other domains, which the host can put right
)

type knownRefusal struct {
	scope   scope
	pattern *regexp.Regexp
}

// knownRefusals are matched in order against a reply in lower case, such as "550 5.1.1 no such user". They come from
// RFC 3463, and from what Microsoft, Google, Amazon and Postfix document or are reported to say.
var knownRefusals = []knownRefusal{
	// The connection or the login has ended.
	{wholeAccount, regexp.MustCompile(`^(421|432|530|534|535) `)},
	// These are about the recipient or the size, though their words may be those of a limit.
	{oneMail, regexp.MustCompile(`^\d+ \d\.(1\.([1-46]|10)|2\.(3|12[12])|3\.4) |storedrv\.deliver|invalidrecipientsexception`)},
	// The sender's address is refused (1.7, 1.8, 7.60), his day is spent (1.90, 4.5), he is throttled for repeated
	// errors (2.251 to 2.255), or his whole organisation is stopped.
	{wholeAccount, regexp.MustCompile(`^\d+ \d\.(1\.([78]|90)|2\.25[1-5]|4\.5|7\.(60|23[23]|70[58]|750)) `)},
	// Microsoft gives these under codes that could mean the recipient: 5.2.2 is any full mailbox.
	{wholeAccount, regexp.MustCompile(`quotaexceededexception|outboundspamexception|sendasdenied`)},
	{wholeAccount, regexp.MustCompile(`\b(sending|submission|relay|daily message) (limit|quota)|\bsender address rejected|` +
		`\b(your|sender's) (\w+ )?(account|mailbox) (is|was|has) `)},
	{relaying, regexp.MustCompile(`relay.*denied|denied.*relay`)},
	// The recipient's mailbox is closed or full, or the mail is malformed or unwanted.
	{oneMail, regexp.MustCompile(`^\d+ \d\.(2\.[12]|6\.\d+) |\b(like|as) spam\b|\bvirus\b`)},
}

// scopeOf looks a reply up. A reply may repeat the recipient's address, whose words must not count.
func scopeOf(reply *smtp.SMTPError, to string) scope {
	code := reply.EnhancedCode
	text := strings.ReplaceAll(strings.ToLower(reply.Message), strings.ToLower(to), "")
	line := fmt.Sprintf("%d %d.%d.%d %s", reply.Code, code[0], code[1], code[2], strings.Join(strings.Fields(text), " "))
	if i := slices.IndexFunc(knownRefusals, func(k knownRefusal) bool { return k.pattern.MatchString(line) }); i >= 0 {
		return knownRefusals[i].scope
	}
	return unknownScope
}

// classify wraps a reply that concerns only the mail to one address in ErrRejected or ErrDeferred. A reply about the
// account stays as it is, since taking it for a rejection would discard the whole queue, one mail at a time.
//
// No list has every provider's words. So before an unknown reply condemns a mail, probe tries the same step with a mail
// that nothing could be wrong with. If that meets the same refusal, the account is at fault.
func classify(err error, to string, probe func() error) error {
	reply, ok := errors.AsType[*smtp.SMTPError](err)
	if !ok {
		return err
	}
	switch about := scopeOf(reply, to); {
	case about == wholeAccount:
		return err
	case about == relaying, reply.Temporary():
		return fmt.Errorf("%w: %w", ErrDeferred, err)
	case about == unknownScope:
		failure := probe()
		second, answered := errors.AsType[*smtp.SMTPError](failure)
		if answered && second.Code == reply.Code && second.EnhancedCode == reply.EnhancedCode {
			return err
		}
		if failure != nil && (!answered || second.Temporary()) { // The probe has shown nothing.
			return fmt.Errorf("%w: %w", ErrDeferred, err)
		}
	}
	return fmt.Errorf("%w: %w", ErrRejected, err)
}

// probeRecipient asks whether the server would take a mail from the account to itself. It sends none.
func (s *Sender) probeRecipient() error { return s.client.Rcpt(s.from, nil) }

// probeContent sends a line of plain text from the account to itself.
func (s *Sender) probeContent() error {
	_, domain, _ := strings.Cut(s.from, "@")
	raw, err := Outgoing{
		From: s.from, To: s.from, ID: rand.Text() + "@" + domain, Subject: "Adjutant's test",
		Headers: map[string]string{"Auto-Submitted": "auto-generated"},
		Text:    "The server has refused a mail. This one shows that it takes others.\n",
	}.Bytes()
	if err == nil {
		err = s.client.Reset()
	}
	if err != nil {
		return err
	}
	return s.client.SendMail(s.from, []string{s.from}, bytes.NewReader(raw))
}
