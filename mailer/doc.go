// Package mailer receives and sends mail. It knows nothing of games.
//
// For incoming mail, an [Inbox] fetches each raw mail, [Parse] reads its headers and parts, and [Message.Reply] finds
// the lines that the sender himself wrote or signed. For outgoing mail, [Outgoing.Bytes] composes it and a [Sender]
// submits it. OpenPGP and DKIM establish who wrote a mail; the caller decides what that person is allowed to do.
package mailer
