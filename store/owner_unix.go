//go:build unix

package store

import (
	"errors"
	"os"
	"syscall"
)

// copyOwner copies a file's owner and mode, so that compacting as root does not lock out the daemon's user.
func copyOwner(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if owner, known := info.Sys().(*syscall.Stat_t); known && os.Geteuid() == 0 {
		err = os.Chown(to, int(owner.Uid), int(owner.Gid))
	}
	return errors.Join(err, os.Chmod(to, info.Mode()))
}
