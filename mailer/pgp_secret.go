package mailer

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

var errWrongRecipient = errors.New("the mail is encrypted to another key than Adjutant's; send it again without encryption")

// A SecretKey is the host's own OpenPGP key. It signs outgoing mail, and decrypts mail that is encrypted to it.
type SecretKey struct {
	entity *openpgp.Entity
	public []byte
}

// ReadSecretKey reads one key that has no passphrase, as `gpg --export-secret-keys` writes it.
func ReadSecretKey(data []byte) (*SecretKey, error) {
	ring, err := readKeyRing(data)
	if err != nil || len(ring) != 1 || ring[0].PrivateKey == nil {
		return nil, errors.New("that is not one OpenPGP secret key; export it with `gpg --armor --export-secret-keys ADDRESS`")
	}
	signing, ok := ring[0].SigningKey(time.Now(), nil)
	switch {
	case !ok || signing.PrivateKey == nil:
		return nil, errors.New("that key cannot sign: it has expired, is revoked or is too weak")
	case signing.PrivateKey.Encrypted:
		return nil, errors.New("that key has a passphrase, which a daemon cannot type; remove it with `gpg --change-passphrase`")
	}
	var public bytes.Buffer
	w, err := armor.Encode(&public, openpgp.PublicKeyType, nil)
	if err == nil {
		err = errors.Join(ring[0].Serialize(w), w.Close())
	}
	return &SecretKey{ring[0], append(public.Bytes(), '\n')}, err
}

// CanSign reports whether the key is still fit to sign: it may have expired since it was read.
func (k *SecretKey) CanSign() bool {
	_, ok := k.entity.SigningKey(time.Now(), nil)
	return ok
}

// Public returns the public half of the key, armored.
func (k *SecretKey) Public() []byte { return k.public }

// Decrypt replaces the body of an encrypted mail with the decrypted content. It leaves any other mail unchanged. Its
// error is a sentence for the sender.
func (m *Message) Decrypt(k *SecretKey) error {
	if m.root == nil || !isEncrypted(m.root) {
		return nil
	}
	leaves := slices.Collect(m.root.leaves())
	mime := m.root.mediaType == "multipart/encrypted" && len(leaves) == 2 || isReshapedPGPMIME(leaves)
	i := slices.IndexFunc(leaves, (*part).isPGPMessage)
	if mime {
		i = len(leaves) - 1
	}
	if i < 0 {
		return errEncrypted
	}
	encrypted := &ciphertext{data: dearmor(leaves[i].data), to: k.entity}
	details, content, err := encrypted.decrypt()
	if err != nil {
		return err
	}
	root := textPart(content)
	if mime {
		header, body, err := readHeader(content)
		if err != nil {
			return err
		}
		if root, err = readParts(header, body); err != nil {
			return err
		}
	} else if len(content) > maxText {
		return errTooMuchText
	}
	if details.IsSigned {
		root.ciphertext = encrypted
	}
	m.setBody(root)
	return nil
}

// isReshapedPGPMIME reports whether a mail's leaves are those of encrypted PGP/MIME as Exchange passes it on: as
// multipart/mixed, with a body of its own in front of the two parts.
func isReshapedPGPMIME(leaves []*part) bool {
	n := len(leaves)
	return n >= 2 && leaves[n-2].mediaType == "application/pgp-encrypted" && !leaves[n-2].isPGPMessage() && leaves[n-1].isPGPMessage()
}

// ciphertext is an encrypted OpenPGP message. Most clients put the signature inside it (RFC 3156, section 6.2), so it
// is decrypted again to check the signature once the sender's key is known.
type ciphertext struct {
	data []byte
	to   *openpgp.Entity
}

func (s *ciphertext) decrypt(signers ...*openpgp.Entity) (*openpgp.MessageDetails, []byte, error) {
	details, err := openpgp.ReadMessage(bytes.NewReader(s.data), append(openpgp.EntityList{s.to}, signers...), nil, lenientClock())
	if err != nil {
		return nil, nil, errWrongRecipient
	}
	content, err := io.ReadAll(io.LimitReader(details.UnverifiedBody, maxSize+1))
	switch {
	case len(content) > maxSize:
		return nil, nil, errTooLarge
	case err != nil:
		return nil, nil, errDamaged
	}
	return details, content, nil
}

// ciphertextCheck returns the check of a signature that was encrypted together with a part.
func (k *Key) ciphertextCheck(p *part) signatureCheck {
	return func() (*part, string, error) {
		details, content, err := p.ciphertext.decrypt(k.entity)
		if err != nil {
			return nil, "", err
		}
		id, err := k.messageSignatureID(content, details)
		return p, id, err
	}
}
