//go:build !unix

package store

// copyOwner does nothing on systems where a new file inherits its permissions from its folder.
func copyOwner(_, _ string) error { return nil }
