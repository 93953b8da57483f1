package adjudicator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"adjutant/adjudicator/internal/backups"
	"adjutant/adjudicator/internal/lease"
	"adjutant/adjudicator/internal/notice"
)

const (
	// backupRetry is the wait after an automatic backup has failed.
	backupRetry = time.Hour
	// backupFailedNote holds the day on which the hosts were last told of that.
	backupFailedNote = "backup failed"
	// longFailure is how long the database must have been unwritable for the hosts to be told.
	longFailure = 5 * time.Minute
)

// keepUp makes the daily backup and watches the disk, once a minute until the context ends.
func (s *server) keepUp(ctx context.Context) {
	var retry, written time.Time
	for ctx.Err() == nil {
		now := s.games.Now()
		if !now.Before(retry) && s.backUpIfDue(now) != nil {
			retry = now.Add(backupRetry)
		}
		if written.IsZero() || !s.games.Stats.CannotWrite.Load() {
			written = now
		} else if now.Sub(written) >= longFailure {
			s.host.alert(ctx, alertFullDisk, "The disk may be full. No mail is obeyed or sent meanwhile, and none is lost. "+
				"Play goes on by itself once there is room. The log has the cause.", "")
		}
		select {
		case <-s.games.Until(now.Add(time.Minute)):
		case <-ctx.Done():
		}
	}
}

// backUpIfDue makes the daily backup, unless there are no games. It tells the hosts of a failure, once a day.
func (s *server) backUpIfDue(now time.Time) error {
	if s.host.Backups == "off" || !s.host.backups().Due(now) {
		return nil
	}
	if names, err := s.store.Games(); len(names) == 0 {
		return err
	}
	path := backups.StagedDaily(s.host.Data)
	defer os.Remove(path)
	err := s.games.Backup(path)
	if err == nil {
		path, err = s.host.backups().Add(path, now)
	}
	if s.games.Stats.CannotBackUp.Store(err != nil); err == nil {
		s.host.Log.Info("backup written", "file", path)
		return nil
	}
	err = withAdvice(err)
	s.host.Log.Error("the daily backup has failed", "error", err, "retry", backupRetry)
	today := now.Format(time.DateOnly)
	if told, _ := s.store.Note(backupFailedNote); string(told) != today {
		err = errors.Join(err, s.tellHosts(backupFailedNote, []byte(today), notice.Notice{
			Title: "The daily backup has failed", Quote: err.Error(),
			Text: fmt.Sprintf("The earlier backups in %s are all kept, and Adjutant tries again every hour.", s.host.backups()),
		}))
	}
	return err
}

// watchLease looks at every poll for another daemon, so that one is noticed even while no mail is sent.
func (s *server) watchLease(ctx context.Context, held *lease.Lease) {
	defer held.Close()
	for {
		select {
		case <-time.After(cmp.Or(s.host.Poll, time.Minute)):
			_ = held.Check(ctx) // A lost lease stops the daemon, and a failed write is logged by others.
		case <-ctx.Done():
			return
		}
	}
}

// takeLease makes this the mailbox's one daemon, or calls stop if another has been that since this database was copied.
func (s *server) takeLease(ctx context.Context, stop func(error)) *lease.Lease {
	held := lease.New(s.games, s.host.IMAP, func(err error) {
		stop(fmt.Errorf("%w, so this copy is out of date, and would play every game a second time; go on with the other, "+
			"or if that is gone, run `adjutant restore %s` to go on with this one as with a backup", err, s.host.database()))
	})
	_ = held.Check(ctx) // If the disk is full, the lease is taken before the first mail is sent.
	return held
}
