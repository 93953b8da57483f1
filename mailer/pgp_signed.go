package mailer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/clearsign"
	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

var (
	clearSignedStart = []byte("-----BEGIN PGP SIGNED MESSAGE-----")
	pgpMessageStart  = []byte("\n-----BEGIN PGP MESSAGE-----")

	errEncrypted   = errors.New("the mail is encrypted and cannot be read here; send it again without encryption")
	errSignedTwice = errors.New("the mail holds more than one signed text; put the ticket and all your lines under one signature")
)

// A signatureCheck verifies one signature found in a mail. It returns the signed text and the signature's ID.
type signatureCheck func() (*part, string, error)

// signedPart returns the one text in the mail that the key has signed, and the signature's ID. It refuses a mail with
// two, because someone could otherwise attach an old signed sheet to a newly signed ticket.
func (k *Key) signedPart(root *part) (*part, string, error) {
	var signed *part
	var id string
	var failure error
	for _, check := range k.signatureChecks(root) {
		p, sum, err := check()
		switch {
		case err != nil:
			if failure == nil {
				failure = err
			}
		case signed == nil:
			signed, id = p, sum
		case sum != id:
			return nil, "", errSignedTwice
		}
	}
	switch {
	case signed != nil:
		return signed, id, nil
	case isEncrypted(root):
		return nil, "", errEncrypted
	case failure != nil:
		return nil, "", failure
	}
	return nil, "", fmt.Errorf("the mail is not signed; sign the ticket and your lines with the key %s "+
		"(PGP/MIME, clear-signed text or a signed attachment)", k.Fingerprint())
}

func (k *Key) signatureChecks(p *part) []signatureCheck {
	if p.ciphertext != nil {
		return []signatureCheck{k.ciphertextCheck(p)}
	}
	if p.mediaType == "multipart/signed" && len(p.children) == 2 && p.children[1].mediaType == "application/pgp-signature" {
		// Under RFC 3156 the signature covers the first part's bytes as they were sent.
		content := p.children[0]
		if content.wire == nil { // Checking no bytes would let the signature of an empty file vouch for anything.
			return []signatureCheck{func() (*part, string, error) { return nil, "", errDamaged }}
		}
		return []signatureCheck{k.detachedCheck(content, withCRLF(content.wire), p.children[1].data)}
	}
	var checks []signatureCheck
	for _, child := range p.children {
		checks = append(checks, k.signatureChecks(child)...)
		checks = append(checks, k.signatureFileChecks(child, p.children)...)
	}
	if p.isClearSigned() {
		// The signature may cover either the decoded text or the part's raw bytes.
		return slices.Concat(k.clearSignedChecks([]byte(p.text())), k.clearSignedChecks(p.data))
	}
	if p.isPGPMessage() {
		checks = append(checks, k.pgpMessageCheck(p))
	}
	return checks
}

// signatureFileChecks returns the checks of a signature file such as orders.txt.sig against its orders.txt.
func (k *Key) signatureFileChecks(signature *part, files []*part) []signatureCheck {
	name := strings.TrimSuffix(signature.name, path.Ext(signature.name))
	i := slices.IndexFunc(files, func(file *part) bool { return file.name == name && len(file.data) <= maxText })
	if name == "" || !signature.isPGPFile() || i < 0 {
		return nil
	}
	// A mail program may change a text file's line ends on the way.
	data := files[i].data
	var checks []signatureCheck
	for _, signed := range [][]byte{data, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), withCRLF(data)} {
		checks = append(checks, k.detachedCheck(textPart(data), signed, signature.data))
	}
	return checks
}

func (k *Key) detachedCheck(content *part, data, signature []byte) signatureCheck {
	return func() (*part, string, error) {
		sig, err := k.verify(data, dearmor(signature))
		id, err := k.signatureID(data, sig, err)
		return content, id, err
	}
}

// clearSignedChecks returns a check for each block made by `gpg --clearsign`. Text around a block is not signed.
func (k *Key) clearSignedChecks(text []byte) []signatureCheck {
	var checks []signatureCheck
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	for range maxDepth {
		block, rest := clearsign.Decode(text)
		if block == nil {
			break
		}
		signature, _ := io.ReadAll(block.ArmoredSignature.Body) // Damage shows as a bad signature.
		checks = append(checks, k.detachedCheck(textPart(block.Plaintext), block.Bytes, signature))
		text = rest
	}
	return checks
}

// pgpMessageCheck returns the check of a message made by `gpg --sign`, which holds both text and signature.
func (k *Key) pgpMessageCheck(p *part) signatureCheck {
	return func() (*part, string, error) {
		details, text, err := readPGPMessage(p, k.entity)
		if err != nil {
			return nil, "", errors.New("the signed file cannot be read; make it with `gpg --clearsign` and attach it again")
		}
		id, err := k.messageSignatureID(text, details)
		return textPart(text), id, err
	}
}

func readPGPMessage(p *part, signers ...*openpgp.Entity) (*openpgp.MessageDetails, []byte, error) {
	details, err := openpgp.ReadMessage(bytes.NewReader(dearmor(p.data)), openpgp.EntityList(signers), nil, lenientClock())
	if err != nil {
		return nil, nil, err
	}
	text, err := io.ReadAll(io.LimitReader(details.UnverifiedBody, maxText+1))
	if len(text) > maxText {
		return nil, nil, errTooMuchText
	}
	return details, text, err
}

// pgpMessageText returns the unverified text inside a message made by `gpg --sign`.
func pgpMessageText(p *part) string {
	_, text, _ := readPGPMessage(p) // An unreadable message gives no text, and so no ticket.
	return textPart(text).text()
}

func (p *part) isPGPFile() bool {
	return slices.Contains([]string{".asc", ".sig", ".gpg", ".pgp"}, p.extension())
}

func (p *part) isClearSigned() bool {
	return len(p.data) <= maxText && (p.isText() || p.isPGPFile()) && bytes.Contains(p.data, clearSignedStart)
}

func (p *part) isPGPMessage() bool {
	if len(p.data) > maxText || !p.isText() && !p.isPGPFile() || isKeyPacket(p.data) {
		return false
	}
	binary := p.isPGPFile() && !bytes.Contains(p.data, []byte("-----BEGIN PGP"))
	// An armored message counts only at the start of a line, so that one in quoted text is ignored.
	return bytes.HasPrefix(p.data, pgpMessageStart[1:]) || bytes.Contains(p.data, pgpMessageStart) ||
		binary && p.extension() != ".sig"
}

// isEncrypted reports whether the mail's content is encrypted, to any key.
func isEncrypted(root *part) bool {
	for p := range root.all() {
		if p.mediaType == "multipart/encrypted" {
			return true
		}
		if p.isPGPMessage() {
			if _, _, err := readPGPMessage(p); errors.Is(err, pgperrors.ErrKeyIncorrect) {
				return true
			}
		}
	}
	return false
}

func dearmor(data []byte) []byte {
	block, err := armor.Decode(bytes.NewReader(data))
	if err != nil {
		return data
	}
	binary, _ := io.ReadAll(block.Body) // Damage shows as a bad signature.
	return binary
}

func textPart(data []byte) *part {
	return &part{mediaType: "text/plain", kind: plainText, data: data}
}
