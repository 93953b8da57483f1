package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// Sum returns the SHA-256 of data in hexadecimal.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// digest sums a value's JSON with its keys sorted and no spaces, so that an
// export may pass through any tool that keeps its meaning.
func digest(value any) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	var tree any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&tree); err != nil {
		return "", err
	}
	var sorted bytes.Buffer
	encoder := json.NewEncoder(&sorted)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(tree); err != nil {
		return "", err
	}
	return Sum(bytes.TrimSpace(sorted.Bytes())), nil
}

func stateDigest(salt string, state []byte) string {
	return Sum(append([]byte(salt), state...))
}

// seal chains the entry to the one before.
func (e *Entry) seal(previous string) (err error) {
	e.Previous = previous
	if e.PrivateDigest, err = digest(e.Private); err != nil {
		return err
	}
	e.Hash, err = digest(e.Public)
	return err
}

// Matches reports whether a state and a raw mail, or no mail, are those that an entry with its Private part records.
func (e *Entry) Matches(state, mail []byte) bool {
	signer := e.Private.Signer
	return stateDigest(e.Private.Salt, state) == e.StateDigest && (signer == nil && mail == nil || signer != nil && Sum(mail) == signer.Mail)
}
