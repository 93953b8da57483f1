package adjudicator

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"adjutant/adjudicator/internal/backups"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/notice"
	"adjutant/store"
)

// Restore checks a backup, or any other copy of a database, and makes it the database. Given no path, it takes the newest
// of the daemon's own backups that is whole. The daemon must not be running. It returns a few lines for the host to read.
func (h Host) Restore(path string) (string, error) {
	if err := cmp.Or(h.makeDataFolder(), h.refuseIfInUse()); err != nil {
		return "", err
	}
	paths := []string{path}
	if path == "" {
		if paths = h.backups().List(); paths == nil {
			return "", fmt.Errorf("%s holds no backup; name the file to restore", h.backups())
		}
	}
	var passedOver strings.Builder
	for _, path := range paths {
		said, err := h.restore(path)
		if !errors.Is(err, store.ErrDamaged) {
			return passedOver.String() + said, err
		}
		fmt.Fprintf(&passedOver, "%s cannot be restored: %v.\n", path, err)
	}
	return "", fmt.Errorf("%sNothing has been changed; name another backup", passedOver.String())
}

func (h Host) restore(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the backup: %w", err)
	}
	staged, err := backups.Copy(path, h.Data)
	if err != nil {
		return "", fmt.Errorf("cannot copy the backup to the data folder: %w", err)
	}
	defer os.Remove(staged)
	db, err := store.Open(staged, 0)
	if err != nil {
		return "", cmp.Or(errors.Unwrap(err), err) // The name of a staged copy would mean nothing to the host.
	}
	var losses string
	taken, err := games.MarkAsBackup(db, info.ModTime().Truncate(time.Second))
	if err == nil {
		s := h.withDefaults().wire(db)
		losses, err = s.findLosses()
		err = cmp.Or(err, s.games.MarkReopened(store.ReadRemains(h.database()).Records, taken))
	}
	if err := cmp.Or(err, db.Close()); err != nil {
		return "", err
	}
	kept, err := h.install(staged)
	return fmt.Sprintf("Restored %s, of %s.\n%s%sNow start the daemon. It pauses every open game, and mails each referee what to do.",
		path, notice.When(taken, time.UTC), losses, kept), err
}

// findLosses is for a server whose database is staged to replace the host's. It returns lines for the host to read.
func (s *server) findLosses() (string, error) {
	return s.lost.Find(s.host.database(), s.host.backups().List())
}

// refuseIfInUse fails if a daemon or a command has the database open.
func (h Host) refuseIfInUse() error {
	inUse := fmt.Errorf("an Adjutant is using %s; stop the daemon first", h.Data)
	if daemon, err := h.control().Dial(); err == nil {
		daemon.Close()
		return inUse
	}
	if _, err := os.Stat(h.database()); err == nil {
		if db, err := store.Open(h.database(), time.Second); err == nil {
			return db.Close()
		} else if errors.Is(err, store.ErrBusy) {
			return inUse
		}
	}
	return nil
}

// install makes a staged file the database. It returns a line on what has become of the old one, if there was one.
func (h Host) install(staged string) (string, error) {
	kept := h.database() + time.Now().UTC().Format(".replaced-2006-01-02-") + strings.ToLower(rand.Text()[:6])
	if err := cmp.Or(store.Install(staged, h.database(), kept), backups.SyncFolder(h.Data)); err != nil {
		return "", err
	}
	h.forgetAlerts()
	if _, err := os.Stat(kept); err == nil {
		return "The old database is kept as " + kept + "; delete it once all is well.\n", nil
	}
	return "", nil
}
