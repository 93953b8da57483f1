package mailer

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
)

// signOrEncrypt wraps a mail's body as PGP/MIME (RFC 3156), if it is to be signed or encrypted.
func (o Outgoing) signOrEncrypt(body node) (node, error) {
	if o.SignWith == nil && o.EncryptTo == nil {
		return body, nil
	}
	var content bytes.Buffer
	if err := body.writeTo(&content, message.Header{}); err != nil {
		return node{}, err
	}
	var signers []*openpgp.Entity
	if o.SignWith != nil {
		signers = append(signers, o.SignWith.entity)
	}
	if o.EncryptTo != nil {
		return encrypt(content.Bytes(), o.EncryptTo, signers)
	}
	return sign(content.Bytes(), signers)
}

func sign(content []byte, signers []*openpgp.Entity) (node, error) {
	var signature bytes.Buffer
	err := openpgp.ArmoredDetachSign(&signature, signers, bytes.NewReader(content), &openpgp.SignParams{Config: &packet.Config{DefaultHash: crypto.SHA512}})
	if err != nil {
		return node{}, fmt.Errorf("signing: %w", err)
	}
	// The key's preferences may override the hash, and the header must name the one that was used.
	made, err := packet.Read(bytes.NewReader(dearmor(signature.Bytes())))
	sig, ok := made.(*packet.Signature)
	if !ok {
		return node{}, fmt.Errorf("signing: %w", err)
	}
	params := map[string]string{
		"protocol": "application/pgp-signature",
		"micalg":   "pgp-" + strings.ToLower(strings.Replace(sig.Hash.String(), "SHA-", "SHA", 1)),
	}
	return verbatimMultipart("multipart/signed", params, content, rawPart(`application/pgp-signature; name="signature.asc"`, signature.Bytes())), nil
}

func encrypt(content []byte, to *Key, signers []*openpgp.Entity) (node, error) {
	var armored bytes.Buffer
	outer, err := armor.Encode(&armored, "PGP MESSAGE", nil)
	if err != nil {
		return node{}, err
	}
	inner, err := openpgp.EncryptWithParams(outer, []*openpgp.Entity{to.entity}, nil, &openpgp.EncryptParams{Signers: signers, Config: to.encryptionClock()})
	if err == nil {
		_, err = inner.Write(content)
		err = errors.Join(err, inner.Close(), outer.Close())
	}
	if err != nil {
		return node{}, fmt.Errorf("encrypting to %s: %w", to.Fingerprint(), err)
	}
	return verbatimMultipart("multipart/encrypted", map[string]string{"protocol": "application/pgp-encrypted"},
		rawPart("application/pgp-encrypted", []byte("Version: 1")),
		rawPart(`application/octet-stream; name="encrypted.asc"`, armored.Bytes())), nil
}

func rawPart(mediaType string, body []byte) []byte {
	return withCRLF(fmt.Appendf(nil, "Content-Type: %s\n\n%s\n", mediaType, body))
}

// verbatimMultipart builds a multipart from parts that are already encoded, because signed bytes must not change.
func verbatimMultipart(mediaType string, params map[string]string, parts ...[]byte) node {
	params["boundary"] = textproto.NewMultipartWriter(io.Discard).Boundary()
	var body bytes.Buffer
	for _, p := range parts {
		fmt.Fprintf(&body, "--%s\r\n%s\r\n", params["boundary"], p)
	}
	fmt.Fprintf(&body, "--%s--\r\n", params["boundary"])
	n := node{body: &body}
	n.header.SetContentType(mediaType, params)
	return n
}
