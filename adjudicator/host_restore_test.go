package adjudicator

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBackupAndRestore(t *testing.T) {
	w := newTown(t)
	w.create("ridge")
	w.create("over")
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	stop := w.serve()
	prompt := w.next(rebel, "turn")
	must(w.Referee("over", "end draw"))
	w.until(umpire, "final")
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(nil, w.Backup(backup))
	if w.Backup(w.database()) == nil {
		t.Error("a backup was written over the database")
	}
	notes := filepath.Join(t.TempDir(), "notes.txt")
	must(nil, os.WriteFile(notes, []byte("mine"), 0o600))
	if err := w.Backup(notes); err == nil || !strings.Contains(err.Error(), "is no backup") {
		t.Errorf("a backup over another file: %v", err)
	}
	must(nil, w.Backup(backup))
	w.send(prompt.answer("Archer move A11.19"))
	w.until(union, "turn")
	stop()

	must(nil, os.Rename(backup, w.database()))
	defer w.serve()()
	if told := w.until(umpire, "Restored from a backup"); !told.has("newer than the backup") || !told.has("UTC "+rebel) {
		t.Errorf("the referee was told:\n%s", told.text)
	}
	w.until(rebel, "Restored from a backup")
	for game, entry := range map[string]int{"ridge": 1, "over": 1} {
		if status, err := w.Status(game); err != nil || status.Entry != entry || status.Paused != (game == "ridge") {
			t.Errorf("%s: %+v, %v", game, status, err)
		}
	}

	w.send(prompt.answer(charge + "\n# once more"))
	w.until(rebel, "kept as a draft")
	must(w.Referee("ridge", "resume"))
	fresh := w.next(rebel, "turn")
	if fresh.ticket == prompt.ticket || !fresh.has("the game has a new seed") {
		t.Errorf("the prompt after the restore:\n%s", fresh.text)
	}
	w.send(prompt.answer("pass"))
	w.next(rebel, "refusal")
	w.send(fresh.answer("go"))
	w.next(rebel, "result")
	must(w.Referee("ridge", "end draw"))
	journal, err := w.Export("ridge")
	must(nil, err)
	must(Verify(journal, ""))
	if commitments := strings.Count(string(journal), `"commitment"`); commitments != 2 {
		t.Errorf("the journal commits to %d seeds, want 2", commitments)
	}
}
