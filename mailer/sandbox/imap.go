package sandbox

import (
	"math"
	"math/rand/v2"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// randomValidity returns a random UIDVALIDITY. The library would use 1 for every mailbox, and a client that outlived
// one post office would then skip the next one's mail.
func randomValidity() uint32 { return 1 + rand.Uint32N(math.MaxInt32) }

// An imapSession is one IMAP connection.
type imapSession struct {
	*imapmemserver.UserSession // nil until the login
	po                         *PostOffice
}

func (po *PostOffice) newIMAPSession(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
	return &imapSession{po: po}, nil, nil
}

func (s *imapSession) Login(address, password string) error {
	if password != s.po.password {
		return imapserver.ErrAuthFailed
	}
	user := s.po.user(address)
	if user == nil {
		return imapserver.ErrAuthFailed
	}
	s.UserSession = imapmemserver.NewUserSession(user)
	return nil
}

func (s *imapSession) Select(name string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := s.UserSession.Select(name, options)
	if err == nil {
		data.UIDValidity = s.po.validity
	}
	return data, err
}

// Idle replaces the library's, which never announces a mail that came between
// the client's last command and its IDLE.
func (s *imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		delivery := s.po.nextDelivery()
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-delivery:
		case <-stop:
			return nil
		}
	}
}
