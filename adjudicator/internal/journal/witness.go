package journal

// Vouches reports whether a state and a raw mail, or no mail, are those of a revealed entry.
func (e *Entry) Vouches(state, mail []byte) bool {
	signer := e.Private.Signer
	return stateDigest(e.Private.Salt, state) == e.StateDigest && (signer == nil && mail == nil || signer != nil && Sum(mail) == signer.Mail)
}
