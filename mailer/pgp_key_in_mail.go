package mailer

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// keyBlock matches an armored key only at the start of a line, so that it ignores a key in quoted text.
var keyBlock = regexp.MustCompile(`(?ms)^-----BEGIN PGP (PUBLIC|PRIVATE) KEY BLOCK-----.*?^-----END PGP (PUBLIC|PRIVATE) KEY BLOCK-----`)

// Key returns the public key that is attached to the mail or pasted into it.
// Given a fingerprint it returns that key, and otherwise the only one. Its
// error is a sentence for the sender.
func (m *Message) Key(fingerprint string) (*Key, error) {
	fingerprint = strings.ToUpper(strings.Join(strings.Fields(fingerprint), ""))
	failure := errors.New("the mail holds no key; attach the output of `gpg --armor --export ADDRESS`")
	var found *Key
	for _, data := range m.keyFiles() {
		key, err := ReadKey(data)
		switch {
		case err != nil:
			failure = err
		case fingerprint != "" && key.Fingerprint() != fingerprint:
			failure = fmt.Errorf("the key in the mail has the fingerprint %s, not the one that you wrote", key.Fingerprint())
		case found != nil && found.Fingerprint() != key.Fingerprint():
			return nil, errors.New("the mail holds more than one key; write the fingerprint of yours after \"key\"")
		default:
			found = key
		}
	}
	if found == nil {
		return nil, failure
	}
	return found, nil
}

// keyFiles returns the first few things in the mail that look like keys.
func (m *Message) keyFiles() [][]byte {
	if m.root == nil {
		return nil
	}
	return m.keys()
}

func (p *part) keyFiles() (files [][]byte) {
	for p := range p.leaves() {
		if len(p.data) > maxText {
			continue
		}
		if blocks := keyBlock.FindAll([]byte(p.text()), maxSignatures); blocks != nil {
			files = append(files, blocks...)
		} else if p.mediaType == "application/pgp-keys" || p.isPGPFile() && isKeyPacket(p.data) {
			files = append(files, p.data)
		}
	}
	return files[:min(len(files), maxSignatures)]
}

// isKeyPacket reports whether binary data begins with the tag of a public key, old style or new.
func isKeyPacket(data []byte) bool {
	return len(data) > 0 && (data[0]&0xfc == 0x98 || data[0] == 0xc6)
}

// withoutKeys cuts pasted keys out of typed text.
func withoutKeys(text string) string {
	if !strings.Contains(text, " KEY BLOCK-----") {
		return text
	}
	return keyBlock.ReplaceAllString(text, "")
}
