package mailer

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// clockSkew is how far a signer's clock may run ahead of ours. A computer set to the wrong time zone is off by hours,
// and the library allows no skew at all.
const clockSkew = 24 * time.Hour

// A Key is one person's public OpenPGP key.
type Key struct{ entity *openpgp.Entity }

// ReadKey reads one public key, armored or binary, as `gpg --export` writes it. It accepts a key that has expired or
// been revoked, so that a stored key always loads. Signatures by such a key are refused when they are checked.
func ReadKey(data []byte) (*Key, error) {
	const how = "export it with `gpg --armor --export ADDRESS`"
	ring, err := readKeyRing(data)
	switch {
	case err != nil || len(ring) == 0:
		return nil, errors.New("that is not an OpenPGP public key; " + how)
	case len(ring) > 1:
		return nil, fmt.Errorf("that holds %d keys, and only the player's own is wanted; %s", len(ring), how)
	case ring[0].PrivateKey != nil:
		return nil, errors.New("that is a secret key, which its owner must keep to himself; for the public key, " + how)
	}
	return &Key{ring[0]}, nil
}

func readKeyRing(data []byte) (openpgp.EntityList, error) {
	if bytes.Contains(data, []byte("-----BEGIN PGP")) {
		return openpgp.ReadArmoredKeyRing(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	}
	return openpgp.ReadKeyRing(bytes.NewReader(data))
}

// Bytes returns the key in the binary form, which ReadKey reads.
func (k *Key) Bytes() ([]byte, error) {
	var b bytes.Buffer
	err := k.entity.Serialize(&b)
	return b.Bytes(), err
}

// CanEncrypt reports whether mail can be encrypted to the key today.
func (k *Key) CanEncrypt() bool {
	_, ok := k.entity.EncryptionKey(k.encryptionClock().Now(), nil)
	return ok
}

// encryptionClock returns a config with the real time, or with a later time if the key was made on a fast clock.
func (k *Key) encryptionClock() *packet.Config {
	if _, ok := k.entity.EncryptionKey(time.Now(), nil); ok {
		return &packet.Config{}
	}
	return lenientClock()
}

// Fingerprint returns the key's fingerprint as GnuPG prints it, without spaces.
func (k *Key) Fingerprint() string {
	return fmt.Sprintf("%X", k.entity.PrimaryKey.Fingerprint)
}

func lenientClock() *packet.Config {
	return &packet.Config{Time: func() time.Time { return time.Now().Add(clockSkew) }}
}

// verify checks a binary signature over data.
func (k *Key) verify(data, signature []byte) (*packet.Signature, error) {
	ring := openpgp.EntityList{k.entity}
	sig, _, err := openpgp.VerifyDetachedSignature(ring, bytes.NewReader(data), bytes.NewReader(signature), lenientClock())
	return sig, err
}

// signatureID turns the outcome of a verification into an error for the sender, or into an ID for this act of signing.
// The ID does not depend on the signature's bytes, because those can be altered without the key.
func (k *Key) signatureID(data []byte, sig *packet.Signature, err error) (string, error) {
	if errors.Is(err, pgperrors.ErrUnknownIssuer) {
		return "", fmt.Errorf("the mail is signed by another key; sign it with %s", k.Fingerprint())
	}
	// The library checks only that the key was valid at the time stated in the signature, and someone who has stolen
	// the key can state any time.
	if !k.CanSign() || err == nil && !k.canSignWith(sig) {
		return "", fmt.Errorf("the key %s has expired, is revoked or is too weak; ask the referee to register a new one", k.Fingerprint())
	}
	if errors.Is(err, pgperrors.ErrSignatureExpired) {
		return "", errors.New("the signature has expired or is dated in the future; check your computer's clock and sign again")
	}
	if err != nil {
		return "", errors.New("the signature does not match the text, or rests on a weak hash such as SHA-1; " +
			"if your mail program rewraps or restyles text, attach the signed file instead")
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", k.Fingerprint(), sig.CreationTime.Unix(), withCRLF(data)))
	return fmt.Sprintf("%x", sum), nil
}

// messageSignatureID is signatureID for an OpenPGP message that has been read to its end.
func (k *Key) messageSignatureID(data []byte, details *openpgp.MessageDetails) (string, error) {
	err := details.SignatureError
	// The key ring for decrypting also holds the host's key, whose signature must not be accepted as the sender's.
	if err == nil && (details.Signature == nil || details.SignedBy == nil || details.SignedBy.Entity != k.entity) {
		err = pgperrors.ErrUnknownIssuer
	}
	return k.signatureID(data, details.Signature, err)
}

// CanSign reports whether the key is fit to sign today.
func (k *Key) CanSign() bool { return k.usable(0) }

func (k *Key) canSignWith(sig *packet.Signature) bool {
	return sig.IssuerKeyId != nil && k.usable(*sig.IssuerKeyId)
}

// usable reports whether the subkey with that ID, or any if it is 0, may sign today.
func (k *Key) usable(id uint64) bool {
	_, now := k.entity.SigningKeyById(time.Now(), id, nil)
	_, soon := k.entity.SigningKeyById(time.Now().Add(clockSkew), id, nil)
	return now || soon
}

func withCRLF(text []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
}
