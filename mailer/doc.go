// Package mailer carries mail in and out. It knows nothing of games.
//
// Coming in, an [Inbox] hands over each raw mail, [Parse] reads its headers
// and parts, and [Message.Reply] finds what the sender himself wrote or
// signed. Going out, [Outgoing.Bytes] composes a mail and a [Sender] submits it.
// OpenPGP and DKIM say who wrote a mail; whether he may is for the caller to judge.
package mailer
