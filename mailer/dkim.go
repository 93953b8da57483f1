package mailer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-msgauth/dkim"
	"golang.org/x/net/publicsuffix"

	"adjutant/mailer/mailaddr"
)

const (
	maxSignatures = 8
	lookupTries   = 3
	lookupTimeout = 5 * time.Second
)

var (
	errLookup  = errors.New("the DKIM key of your domain could not be looked up just now; send the mail again in a little while")
	errInvalid = errors.New("its DKIM signature is not valid, perhaps because a gateway or Adjutant's own mail provider has changed the mail; " +
		"send it again directly, and if that fails too, ask the referee to register an OpenPGP key")
	// replyMarks matches "Re:" in Outlook's languages, and tags such as "[EXTERNAL]". It matches no mark of a forward.
	replyMarks = regexp.MustCompile(`(?i)^((re|aw|sv|antw|r|res|odp|vá|ynt|απ|回复|答复|回覆) ?[:：] ?|\[[\pL ]+\]:? ?)*$`)
	// mimeFields are the header fields that say how the body is read. Each may appear only once.
	mimeFields = []string{"Content-Type", "Content-Transfer-Encoding", "Content-Disposition"}
	// The signature must cover these fields if they are present. The subject may hold the ticket, and the recipients
	// show whom the mail was meant for.
	senderFields    = []string{"From", "Subject", "Date"}
	recipientFields = []string{"To", "Cc"}
)

// A Resolver returns the TXT records of a name, as net.Resolver.LookupTXT does.
type Resolver func(ctx context.Context, name string) ([]string, error)

// VerifyDKIM checks that the sender's domain has signed the mail, and returns the signing domain. The two domains need
// only belong to the same organisation, as in DMARC's relaxed alignment. The mail must be addressed to the given
// address; otherwise a friend could pass on a mail that the player had sent to him. Authentication-Results headers are
// never trusted. The error is a sentence for the sender.
func (m *Message) VerifyDKIM(to string, resolve Resolver) (domain string, err error) {
	return m.VerifyDKIMReply(to, resolve, nil, time.Time{})
}

// VerifyDKIMReply is [Message.VerifyDKIM] with two more facts.
//
// Microsoft 365 signs neither To nor Cc. Such a signature counts if its Subject is that of a reply to a sent mail.
//
// A signature's expiry is judged at the time when the mail arrived, or now if that is zero. The time must be the mail
// server's, never one that the mail states.
func (m *Message) VerifyDKIMReply(to string, resolve Resolver, sent []Sent, arrived time.Time) (domain string, err error) {
	if now := time.Now(); arrived.IsZero() || arrived.After(now) {
		arrived = now
	}
	_, own, _ := strings.Cut(m.From, "@")
	lookup := resolve.restrictedTo(own)
	checked := m.checkSignatures(lookup)
	if slices.ContainsFunc(checked, func(v *dkim.Verification) bool { return v.Err != nil && expired(v, time.Now()) && !expired(v, arrived) }) {
		defer backdate(arrived)()
		checked = m.checkSignatures(lookup)
	}
	err = fmt.Errorf("it has no DKIM signature of %s; send it through that domain's own server, or ask the referee to register an OpenPGP key", own)
	for _, v := range checked {
		switch {
		case !aligned(v.Domain, own):
		case expired(v, arrived):
			err = fmt.Errorf("its DKIM signature expired on %s; send it again as a new mail", v.Expiration.UTC().Format("2 Jan 2006 at 15:04 MST"))
		case dkim.IsTempFail(v.Err):
			err = errLookup
		case v.Err != nil:
			err = errInvalid
		case !slices.ContainsFunc(m.Recipients, func(r string) bool { return SameMailbox(r, to) }):
			err = fmt.Errorf("it is not addressed to %s; put that address in To", to)
		default:
			if err = m.checkCoverage(v.HeaderKeys, sent); err == nil {
				return strings.ToLower(v.Domain), nil
			}
		}
	}
	return "", err
}

// checkSignatures verifies the mail's signatures, and tries again if a key could not be looked up.
func (m *Message) checkSignatures(lookup func(string) ([]string, error)) (checked []*dkim.Verification) {
	for range lookupTries {
		// The error can be ignored, because a mail that is faulty as a whole has no valid signature.
		checked, _ = dkim.VerifyWithOptions(bytes.NewReader(m.raw), &dkim.VerifyOptions{MaxVerifications: maxSignatures, LookupTXT: lookup})
		if !slices.ContainsFunc(checked, func(v *dkim.Verification) bool { return dkim.IsTempFail(v.Err) }) {
			break
		}
	}
	return checked
}

func expired(v *dkim.Verification, at time.Time) bool {
	return !v.Expiration.IsZero() && at.After(v.Expiration)
}

// restrictedTo returns a lookup function that resolves only names under one organisation's domain, so that a mail
// cannot make the host look up arbitrary names.
func (resolve Resolver) restrictedTo(domain string) func(string) ([]string, error) {
	return func(name string) ([]string, error) {
		if !aligned(name, domain) {
			return nil, errors.New("not the sender's domain")
		}
		ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
		defer cancel()
		return resolve(ctx, name)
	}
}

func aligned(a, b string) bool {
	orgA, errA := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(a))
	orgB, errB := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(b))
	return errA == nil && errB == nil && orgA == orgB
}

// checkCoverage checks that a signature over these fields covers every header that could change the mail's meaning.
func (m *Message) checkCoverage(fields []string, sent []Sent) error {
	signed := func(name string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return strings.EqualFold(field, name) })
	}
	mustBeSigned := senderFields
	if slices.ContainsFunc(recipientFields, signed) {
		mustBeSigned = slices.Concat(senderFields, recipientFields)
	} else if !slices.ContainsFunc(sent, m.isReplyTo) {
		return errors.New(`its DKIM signature does not cover its To header, so it counts only as a reply; ` +
			`answer this mail, and leave its subject as it is, with nothing but "Re:" in front`)
	}
	for _, name := range slices.Concat(senderFields, recipientFields, mimeFields) {
		n := len(m.header.Values(name))
		if n > 1 || n == 1 && !signed(name) && slices.Contains(mustBeSigned, name) {
			return fmt.Errorf("its DKIM signature does not cover its %s header; ask the referee to register an OpenPGP key", name)
		}
	}
	if !signed("Content-Type") && !m.bodyMatchesType() {
		return errors.New("its DKIM signature does not cover its Content-Type header; send it again as plain text")
	}
	// A name decides how a file is read, so one that somebody added could change the meaning of the signed body.
	if m.root != nil && m.root.name != "" && (!signed("Content-Type") || m.header.Has("Content-Disposition") && !signed("Content-Disposition")) {
		return errors.New("its DKIM signature does not cover the name of its file; send it again as plain text")
	}
	return nil
}

// bodyMatchesType reports whether the signed body confirms the mail's Content-Type, which Gmail and others leave
// unsigned. A multipart body must end with its own closing boundary, and plain text must not end with any.
func (m *Message) bodyMatchesType() bool {
	if m.root == nil {
		return false
	}
	body := bytes.TrimSpace(m.raw)
	last := string(body[bytes.LastIndexByte(body, '\n')+1:])
	if strings.HasPrefix(m.root.mediaType, "multipart/") {
		return last == "--"+m.root.params["boundary"]+"--"
	}
	closes := strings.HasPrefix(last, "--") && strings.HasSuffix(last, "--") && strings.Trim(last, "- ") != "" && !strings.Contains(last, " ")
	return m.root.mediaType == "text/plain" && !closes
}

// isReplyTo reports whether the mail has the subject of a sent mail, with nothing before it but the marks of a reply.
func (m *Message) isReplyTo(sent Sent) bool {
	before, found := strings.CutSuffix(m.Subject, oneLine(sent.Subject))
	return found && sent.Subject != "" && replyMarks.MatchString(before)
}

// SameMailbox reports whether two bare addresses differ at most in a "+tag", or as [mailaddr.Same] allows.
func SameMailbox(a, b string) bool { return mailaddr.Same(mailaddr.Untagged(a), mailaddr.Untagged(b)) }
