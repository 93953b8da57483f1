package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/emersion/go-imap/v2"
)

// A spool is a folder that holds the UIDVALIDITY, and each delivery as a
// numbered file: a Delivered-To line, then the mail.
type spool struct {
	folder string // empty if nothing is kept
	mu     sync.Mutex
	last   int
}

const deliveredTo = "Delivered-To: "

// StartIn is like Start, but it also saves the mail in a folder. The next post office that starts in that folder has
// the same mail, under the same UIDs.
func StartIn(folder string) (*PostOffice, error) {
	po, err := Start()
	if err != nil {
		return nil, err
	}
	if err := po.restore(folder); err != nil {
		po.Close()
		return nil, fmt.Errorf("opening the sandbox's mail: %w", err)
	}
	return po, nil
}

func (po *PostOffice) restore(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	names, err := fs.Glob(os.DirFS(folder), "*.eml")
	if err != nil {
		return err
	}
	for _, name := range names {
		saved, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		first, mail, _ := bytes.Cut(saved, []byte("\r\n"))
		number, err := strconv.Atoi(strings.TrimSuffix(name, ".eml"))
		if err == nil {
			err = po.deliver(strings.TrimPrefix(string(first), deliveredTo), mail)
		}
		if err != nil {
			return fmt.Errorf("%s is not one of its mails; move it away", filepath.Join(folder, name))
		}
		po.spool.last = number
	}
	po.spool.folder = folder
	// If somebody has deleted a mail, the UIDs have shifted, so the old UIDVALIDITY is not reused and clients start
	// over.
	saved, err := os.ReadFile(filepath.Join(folder, "uidvalidity"))
	if validity, parseErr := strconv.ParseUint(string(saved), 10, 32); errors.Join(err, parseErr) == nil && len(names) > 0 && po.spool.last == len(names) {
		po.validity = uint32(validity)
	}
	return po.spool.write("uidvalidity", fmt.Append(nil, po.validity))
}

// deliver puts a mail in a mailbox, after it is safe in the spool.
func (po *PostOffice) deliver(to string, mail []byte) error {
	user, s := po.user(to), &po.spool
	if user == nil {
		return fmt.Errorf("%q has no mailbox here", to)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.folder != "" {
		if err := s.write(fmt.Sprintf("%08d.eml", s.last+1), append([]byte(deliveredTo+to+"\r\n"), mail...)); err != nil {
			return err
		}
		s.last++
	}
	_, err := user.Append("INBOX", bytes.NewReader(mail), &imap.AppendOptions{})
	return err
}

// write creates a file atomically.
func (s *spool) write(name string, data []byte) error {
	f, err := os.CreateTemp(s.folder, "writing-")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), filepath.Join(s.folder, name))
}
