package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"adjutant/adjudicator/internal/backups"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/scenarios"
	"adjutant/store"
)

// Salvage checks the database, and if it is damaged replaces it by one with every game that can be saved. A game that
// is not whole comes from the backup: the newest whole one of the daemon's, if none is named. The daemon must not be running.
// It returns a few lines for the host to read, which name each game.
func (h Host) Salvage(backup string) (string, error) {
	if err := h.refuseIfInUse(); err != nil {
		return "", err
	}
	damaged, err := os.Open(h.database())
	if err != nil {
		return "", fmt.Errorf("there is no database to salvage: %w", err)
	}
	defer damaged.Close()
	if err := h.checkDatabase(); !errors.Is(err, store.ErrDamaged) {
		return "The database is whole, so nothing has been changed.", err
	}
	if backup, err = h.backupToSalvageFrom(backup); err != nil {
		return "", err
	}
	staged, err := backups.Stage(h.Data)
	if err != nil {
		return "", err
	}
	defer os.Remove(staged)
	said, err := h.salvageInto(staged, damaged, backup)
	if err != nil {
		return "", err
	}
	damaged.Close() // Windows cannot rename an open file.
	kept, err := h.install(staged)
	return said + kept + "Now start the daemon.", err
}

// backupToSalvageFrom returns the backup that is named, or else the newest daily one that is whole, or else the newest, or "".
func (h Host) backupToSalvageFrom(named string) (string, error) {
	if named != "" {
		if is, err := beginsAsDatabase(named); !is {
			return "", fmt.Errorf("%s cannot be read as a backup, so nothing has been changed: %w", named, cmp.Or(err, errors.New("it is no database")))
		}
		return named, nil
	}
	daily := h.backups().List()
	if i := slices.IndexFunc(daily, holdsGames); i >= 0 {
		return daily[i], nil
	}
	return cmp.Or(daily...), nil
}

// checkDatabase checks all of the database, by making a backup and throwing it away.
func (h Host) checkDatabase() error {
	db, err := store.Open(h.database(), 0)
	if err != nil {
		return err
	}
	defer db.Close()
	staged, err := h.withDefaults().wire(db).stageBackup()
	if err == nil {
		err = os.Remove(staged)
	}
	return err
}

func (h Host) salvageInto(path string, damaged *os.File, backup string) (said string, err error) {
	var earlier *os.File
	if backup != "" {
		if earlier, err = os.Open(backup); err != nil {
			return "", fmt.Errorf("cannot read the backup: %w", err)
		}
		defer earlier.Close()
	}
	os.Remove(path) // An empty file would count as damaged.
	db, err := store.Open(path, 0)
	if err != nil {
		return "", err
	}
	s, unstored := h.withDefaults().wire(db), storeBuiltInFiles(db)
	fates, incomplete, err := s.games.Salvage(damaged, earlier)
	losses, unrecorded := s.findLosses()
	if err := cmp.Or(unstored, err, unrecorded, db.Close()); err != nil {
		return "", fmt.Errorf("cannot write the new database, so nothing has been changed: %w", err)
	}
	if len(fates) == 0 {
		return "", fmt.Errorf("no game can be found, so nothing has been changed; name a backup, or move %s away to begin anew, "+
			"and tell the players yourself, since they cannot be known", h.database())
	}
	said = describeFates(fates)
	for _, part := range incomplete {
		said += consequences[part]
	}
	return said + losses, nil
}

// storeBuiltInFiles stores the files of our own scenarios. Games share them, so the loss of one would cost every game.
func storeBuiltInFiles(db *store.Store) error {
	change := store.Change{Files: map[string][]byte{}}
	err := fs.WalkDir(scenarios.FS(), ".", func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := fs.ReadFile(scenarios.FS(), path)
		change.Files[journal.Sum(content)] = content
		return err
	})
	return cmp.Or(err, db.Commit(change))
}

// consequences say what it means that a part of the database is incomplete. That of a scenario's file is a game's damage.
var consequences = map[string]string{
	"header": "The very last change may be lost. If that was a command from the shell, give it again.\n",
	"games":  "The list of games was damaged. Any game that is not named here is lost.\n",
	"outbox": "Some mail that waited to be sent may be lost. The people of each game are told so, and are sent their tickets again.\n",
	"inbox":  "The place in the mailbox was damaged, so recent mail will be read again. What a game has obeyed, it will not obey twice.\n",
	"notes":  "Some hosts' requests for new games, and the time zones for new seats, may be lost.\n",
}

// describeFates gives each game a line.
func describeFates(fates map[string]*games.Fate) (said string) {
	for _, name := range slices.Sorted(maps.Keys(fates)) {
		switch fate := fates[name]; {
		case fate.Damage == nil:
			said += fmt.Sprintf("%q is whole.\n", name)
		case fate.Saved:
			said += fmt.Sprintf("%q is not whole (%v). It goes on from a copy that ends at entry %d, as after a restore.\n", name, fate.Damage, fate.Entry)
		default:
			said += fmt.Sprintf("%q is lost (%v).\n", name, fate.Damage)
		}
	}
	return said
}

// withAdvice adds to an error what the host can do about it, if that is damage.
func withAdvice(err error) error {
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	return fmt.Errorf("%w; stop the daemon, and run `adjutant salvage` to save the games that are whole, or `adjutant restore` to go back to a backup", err)
}
