//go:build !unix

package store

// copyOwner has nothing to do where a new file takes its rights from its folder.
func copyOwner(_, _ string) error { return nil }
