package demo

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/clearsign"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// newKey makes an OpenPGP key, and returns its public half and a way to clear-sign with it.
func newKey(address string) (public []byte, sign func(string) (string, error), err error) {
	key, err := openpgp.NewEntity("", "", address, &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA})
	if err != nil {
		return nil, nil, err
	}
	sign = func(text string) (string, error) {
		var signed strings.Builder
		w, err := clearsign.Encode(&signed, key.PrivateKey, nil)
		if err != nil {
			return "", err
		}
		_, err = io.WriteString(w, text)
		err = errors.Join(err, w.Close())
		return signed.String(), err
	}
	var exported bytes.Buffer
	err = key.Serialize(&exported)
	return exported.Bytes(), sign, err
}
