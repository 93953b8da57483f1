package sandbox

import (
	"math"
	"math/rand/v2"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// freshValidity draws a UIDVALIDITY. The library would start every mailbox at
// 1, and a reader that outlived one post office would skip the next one's mail.
func freshValidity() uint32 { return 1 + rand.Uint32N(math.MaxInt32) }

// A reader is one IMAP connection.
type reader struct {
	*imapmemserver.UserSession // nil until the login
	po                         *PostOffice
}

func (po *PostOffice) newReader(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
	return &reader{po: po}, nil, nil
}

func (r *reader) Login(address, password string) error {
	if password != r.po.password {
		return imapserver.ErrAuthFailed
	}
	user := r.po.user(address)
	if user == nil {
		return imapserver.ErrAuthFailed
	}
	r.UserSession = imapmemserver.NewUserSession(user)
	return nil
}

func (r *reader) Select(name string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := r.UserSession.Select(name, options)
	if err == nil {
		data.UIDValidity = r.po.validity
	}
	return data, err
}

// Idle replaces the library's, which never announces a mail that came between
// the client's last command and its IDLE.
func (r *reader) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		delivery := r.po.nextDelivery()
		if err := r.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-delivery:
		case <-stop:
			return nil
		}
	}
}
