package sandbox

import (
	"bytes"
	"fmt"
	"io"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A submission is one SMTP connection.
type submission struct {
	po       *PostOffice
	loggedIn bool
	from     string
	to       []*imapmemserver.User
}

func (po *PostOffice) newSubmission(*smtp.Conn) (smtp.Session, error) {
	return &submission{po: po}, nil
}

func (s *submission) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *submission) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, password string) error {
		if s.loggedIn = password == s.po.password; !s.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *submission) Mail(from string, _ *smtp.MailOptions) error {
	if !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	s.from = from
	return nil
}

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	user := s.po.user(to)
	if user == nil {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 2}, Message: "The sandbox delivers only to " + domain}
	}
	s.to = append(s.to, user)
	return nil
}

func (s *submission) Data(r io.Reader) error {
	var mail bytes.Buffer
	fmt.Fprintf(&mail, "Return-Path: <%s>\r\n", s.from)
	if _, err := mail.ReadFrom(r); err != nil {
		return err
	}
	defer s.po.ring()
	for _, user := range s.to {
		if _, err := user.Append("INBOX", bytes.NewReader(mail.Bytes()), &imap.AppendOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func (s *submission) Reset() { s.from, s.to = "", nil }

func (s *submission) Logout() error { return nil }
