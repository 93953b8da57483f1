package mailer_test

import (
	"bufio"
	"fmt"
	"strings"
	"testing"

	"adjutant/mailer"
)

// Microsoft's IMAP server can take a login, and then give this answer to every command on the mailbox.
func TestAuthenticatedButNotConnected(t *testing.T) {
	t.Parallel()
	p := listen(t, "none")
	go func() {
		conn, err := p.Accept()
		if err != nil {
			return
		}
		fmt.Fprint(conn, "* OK [CAPABILITY IMAP4rev1] ready\r\n")
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			if tag, command, _ := strings.Cut(lines.Text(), " "); strings.HasPrefix(command, "LOGIN") {
				fmt.Fprint(conn, tag, " OK [CAPABILITY IMAP4rev1] done\r\n")
			} else {
				fmt.Fprint(conn, tag, " BAD User is authenticated but not connected.\r\n")
			}
		}
	}()
	_, err := mailer.Inbox{Account: p.account}.Check(t.Context())
	for _, advice := range []string{"not connected", "switch IMAP on", "scopes", "again later"} {
		wantError(t, err, advice)
	}
}
