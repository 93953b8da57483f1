// Package sandbox runs a mail system inside the program, for demos and tests. An SMTP server delivers to an IMAP
// server, both on loopback, with the mail kept in memory. Every address at example.test has a mailbox, and no mail can
// leave.
package sandbox

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"strings"
	"sync"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-smtp"

	"adjutant/mailer"
)

const domain = "example.test"

// A PostOffice is a running pair of SMTP and IMAP servers.
type PostOffice struct {
	password           string
	validity           uint32
	imap               *imapserver.Server
	smtp               *smtp.Server
	imapPort, smtpPort net.Listener
	spool              spool

	mu        sync.Mutex
	users     map[string]*imapmemserver.User
	delivered chan struct{} // closed, and replaced, at each delivery
}

// Start opens a post office on two free ports.
func Start() (*PostOffice, error) {
	po := &PostOffice{
		password:  rand.Text(),
		validity:  randomValidity(),
		users:     map[string]*imapmemserver.User{},
		delivered: make(chan struct{}),
	}
	var err error
	if po.imapPort, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return nil, fmt.Errorf("opening the sandbox's IMAP port: %w", err)
	}
	if po.smtpPort, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		po.imapPort.Close()
		return nil, fmt.Errorf("opening the sandbox's SMTP port: %w", err)
	}
	quiet := log.New(io.Discard, "", 0)
	po.imap = imapserver.New(&imapserver.Options{NewSession: po.newIMAPSession, InsecureAuth: true, Logger: quiet})
	po.smtp = smtp.NewServer(smtp.BackendFunc(po.newSMTPSession))
	po.smtp.Domain, po.smtp.AllowInsecureAuth, po.smtp.ErrorLog = domain, true, quiet
	po.smtp.MaxMessageBytes = 50 << 20
	go po.imap.Serve(po.imapPort) //nolint:errcheck // It ends only when its port is closed.
	go po.smtp.Serve(po.smtpPort) //nolint:errcheck // It ends only when its port is closed.
	return po, nil
}

// IMAP returns the account for reading an address's mail.
func (po *PostOffice) IMAP(address string) mailer.Account { return po.account(po.imapPort, address) }

// SMTP returns the account for sending mail. Any account may use any From.
func (po *PostOffice) SMTP(address string) mailer.Account { return po.account(po.smtpPort, address) }

func (po *PostOffice) account(port net.Listener, address string) mailer.Account {
	return mailer.Account{
		Server:   port.Addr().String(),
		Security: "none",
		User:     address,
		Password: func(context.Context) (string, error) { return po.password, nil },
	}
}

// Close stops both servers and forgets whatever mail is not kept in a folder.
func (po *PostOffice) Close() {
	po.smtp.Close()
	po.imap.Close()
	// A server that has not yet started serving does not close its listener, so both are closed here.
	po.smtpPort.Close()
	po.imapPort.Close()
}

// user returns the owner of an address, or nil for an address elsewhere.
func (po *PostOffice) user(address string) *imapmemserver.User {
	local, found := strings.CutSuffix(strings.ToLower(address), "@"+domain)
	if !found {
		return nil
	}
	local, _, _ = strings.Cut(local, "+")
	po.mu.Lock()
	defer po.mu.Unlock()
	if po.users[local] == nil {
		po.users[local] = imapmemserver.NewUser(local, po.password)
		_ = po.users[local].Create("INBOX", nil) // It fails only if the folder exists.
	}
	return po.users[local]
}

func (po *PostOffice) nextDelivery() <-chan struct{} {
	po.mu.Lock()
	defer po.mu.Unlock()
	return po.delivered
}

func (po *PostOffice) announceDelivery() {
	po.mu.Lock()
	defer po.mu.Unlock()
	close(po.delivered)
	po.delivered = make(chan struct{})
}
