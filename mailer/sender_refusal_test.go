package mailer_test

import (
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strings"
	"testing"

	"adjutant/mailer"
)

func verdict(err error) string {
	switch {
	case err == nil:
		return "sent"
	case errors.Is(err, mailer.ErrRejected):
		return "rejected"
	case errors.Is(err, mailer.ErrDeferred):
		return "deferred"
	}
	return "hold"
}

// The steps of SMTP at which a mail can be refused once its sender has been taken.
const atRecipient, atData, atContent = "RCPT", "DATA", "."

// scriptedSMTP serves one connection. At one step it answers with the bytes that replies has for the latest recipient, if any.
func scriptedSMTP(t *testing.T, step string, replies map[string]string) mailer.Account {
	p := listen(t, "none")
	go func() {
		conn, err := p.Accept()
		if err != nil {
			return
		}
		text, to := textproto.NewConn(conn), ""
		answer := func(at, usual string) bool {
			if at == step && replies[to] != "" {
				fmt.Fprint(conn, replies[to], "\r\n")
				return false
			}
			fmt.Fprint(conn, usual, "\r\n")
			return true
		}
		answer("", "220 ready")
		for line, err := text.ReadLine(); err == nil; line, err = text.ReadLine() {
			if address, is := strings.CutPrefix(line, "RCPT TO:"); is {
				to = strings.Trim(address, "<>")
				answer(atRecipient, "250 ok")
			} else if line != "DATA" {
				answer("", "250 ok")
			} else if answer(atData, "354 go on") {
				must(io.ReadAll(text.DotReader()))
				answer(atContent, "250 ok")
			}
		}
	}()
	return mailer.Account{Server: p.account.Server, Security: "none"}
}

func wantVerdict(t *testing.T, to string, replies map[string]string, want string) {
	t.Helper()
	for _, step := range []string{atRecipient, atData, atContent} {
		sender := mailer.NewSender(scriptedSMTP(t, step, replies), referee)
		if err := sender.Send(t.Context(), to, []byte("text\r\n")); verdict(err) != want {
			t.Errorf("%q at %s: %s, want %s", replies, step, verdict(err), want)
		} else if want != "hold" {
			if err := sender.Send(t.Context(), "next@example.test", []byte("text\r\n")); err != nil {
				t.Errorf("the mail after %q at %s: %v", replies, step, err)
			}
		}
		sender.Close()
	}
}

func TestProvidersRefusals(t *testing.T) {
	t.Parallel()
	for want, replies := range map[string][]string{
		"hold": {
			"554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException.MapiExceptionShutoffQuotaExceeded",
			"554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
			"554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Failed to process message due to a permanent exception",
			"554 5.2.0 STOREDRV.Submission.Exception:SendAsDeniedException.MapiExceptionSendAsDenied",
			"550 5.2.251 Sender throttled due to continuous mailbox full errors.",
			"550 5.2.252 Sender throttled due to continuous send as denied errors.",
			"550 5.2.253 Sender throttled due to continuous invalid license errors.",
			"550 5.2.254 Sender throttled due to continuous too many recipients errors.",
			"550 5.2.255 Sender throttled due to continuous invalid recipients errors.",
			"550 5.2.2 Submission quota exceeded",
			"550 5.1.8 Access denied, bad outbound sender",
			"550 5.7.60 SMTP; Client does not have permissions to send as this sender",
			"550 5.7.705 Access denied, tenant has exceeded threshold",
			"432 4.3.2 Concurrent connections limit exceeded",
			"550 5.4.5 Daily user sending limit exceeded.",
			"550-5.7.1 Daily SMTP relay\r\n550 5.7.1 limit exceeded for customer. - gsmtp",
			"450 4.2.1 Peak SMTP relay limit exceeded for customer",
			"454 Throttling failure: Daily message quota exceeded.",
			"553 5.7.1 <referee@example.test>: Sender address rejected: not owned by user",
			"554 5.7.1 Your account has been blocked, as its mail looks like spam",
		},
		"rejected": {
			"550 5.1.1 The email account that you tried to reach does not exist.",
			"550 5.2.1 The email account that you tried to reach is disabled.",
			"552 5.2.2 mailbox full",
			"552 5.2.2 The email account that you tried to reach is over quota.",
			"554 5.2.2 mailbox full; STOREDRV.Deliver.Exception:QuotaExceededException",
			"552 5.3.4 Message size exceeds the submission limit",
			"550 No such user",
		},
		"deferred": {
			"452 4.2.2 The email account that you tried to reach is over quota.",
			"450 4.2.1 The user you are trying to contact is receiving mail too quickly.",
			"554 5.7.1 Relay access denied",
		},
	} {
		for _, reply := range replies {
			wantVerdict(t, rebel, map[string]string{rebel: reply}, want)
		}
	}
}

func TestUnknownRefusalIsTriedOnTheAccountItself(t *testing.T) {
	t.Parallel()
	const unknown = "554 5.7.1 Heute nicht mehr"
	for toItself, want := range map[string]string{
		unknown: "hold", "": "rejected", "550 5.1.1 No such user": "rejected", "452 4.2.2 Mailbox full": "deferred",
	} {
		wantVerdict(t, rebel, map[string]string{rebel: unknown, referee: toItself}, want)
	}
}

func TestAnAddressCannotHoldTheQueue(t *testing.T) {
	t.Parallel()
	const sly = "sendasdenied@example.test"
	wantVerdict(t, sly, map[string]string{sly: "550 <SendAsDenied@example.test> is unknown"}, "rejected")
}
