package games_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/games/gamestest"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// queueAll stands in for mailout, and queues a mail for each message.
func queueAll(tx *games.Tx, fx play.Effects) error {
	for _, msg := range fx.Messages {
		tx.Change.Outgoing = append(tx.Change.Outgoing, store.Mail{Game: "ridge", To: msg.To.Address, Raw: []byte(msg.Kind), Starts: msg.To.Ticket})
	}
	return nil
}

func shell(s *games.Service, line string) error {
	_, err := s.Update("Ridge", func(tx *games.Tx) (play.Effects, error) { return tx.Match.Submit(play.Input{Lines: []string{line}}) })
	return err
}

// wantStored demands the number of the last entry, and how many mails are queued. A new game has three.
func wantStored(t *testing.T, s *games.Service, entry, mails int) {
	t.Helper()
	m, err := s.Read("ridge")
	gamestest.Must(t, err)
	if queued, _ := s.Store.Waiting(); m.Tip.Last() != entry || queued != mails {
		t.Errorf("the game is at entry %d with %d mails, want %d and %d", m.Tip.Last(), queued, entry, mails)
	}
}

func TestEntryAndItsMailsAreStoredTogetherOrNotAtAll(t *testing.T) {
	s := gamestest.Open(t, queueAll)
	for _, render := range []func(*games.Tx, play.Effects) error{
		func(*games.Tx, play.Effects) error { return errors.New("a fault") },
		func(*games.Tx, play.Effects) error { panic("a fault") },
	} {
		s.Render = render
		if err := shell(s, "force"); err == nil || errors.Is(err, games.ErrUnsaved) {
			t.Errorf("a fault in rendering gives %v", err)
		}
	}
	s.Render, s.Fault = queueAll, func(string) error { return errors.New("the disk is full") }
	if err := shell(s, "force"); !errors.Is(err, games.ErrUnsaved) {
		t.Errorf("a full disk gives %v", err)
	}
	wantStored(t, s, 0, 3)
	s.Fault = func(string) error { return nil }
	gamestest.Must(t, errors.Join(shell(s, "force"), shell(s, "check force")))
	wantStored(t, s, 1, 6)
}

func TestWorkOnOneGameIsSerial(t *testing.T) {
	s := gamestest.Open(t, queueAll)
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if err := shell(s, "announce Hello"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	wantStored(t, s, 8, 3+8*2)
}

func TestClockStartsWhenThePromptIsSent(t *testing.T) {
	s := gamestest.Open(t, queueAll)
	if alarms, _ := s.Store.Alarms(1); alarms != nil {
		t.Fatalf("an unsent prompt has the alarm %v", alarms)
	}
	sentAt := s.Now().Add(time.Hour)
	s.Now = func() time.Time { return sentAt }
	for m, err := s.Store.NextMail(0); err == nil; m, err = s.Store.NextMail(m.Place) {
		gamestest.Must(t, s.MailSent(m))
	}
	if alarms, _ := s.Store.Alarms(1); len(alarms) != 1 || !alarms[0].At.Equal(sentAt.Add(48*time.Hour)) {
		t.Errorf("the alarms are %v, want a reminder after two days", alarms)
	}
}

func TestArchivedGameComesBack(t *testing.T) {
	s := gamestest.Open(t, func(*games.Tx, play.Effects) error { return nil })
	if _, _, err := s.Pack("ridge"); err == nil {
		t.Error("a game that is not over has been packed")
	}
	gamestest.Must(t, shell(s, "end draw"))
	file, revision, err := s.Pack("ridge")
	gamestest.Must(t, err)
	_, err = s.RemoveArchived("ridge", revision, map[string]string{"game": "ridge"})
	gamestest.Must(t, err)
	if _, err := s.Read("ridge"); !errors.Is(err, games.ErrArchived) {
		t.Errorf("reading an archived game gives %v", err)
	}
	_, err = s.Unarchive(file)
	gamestest.Must(t, err)
	wantStored(t, s, 1, 0)
}
