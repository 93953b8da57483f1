package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRestoreAndSalvageFromTheShell(t *testing.T) {
	term := newTerminal(t)
	backup, database := filepath.Join(term.dir, "backup.db"), filepath.Join(term.dir, "adjutant-data", "adjutant.db")
	term.run("new ridge --scenario mcphersons-ridge" + seats)
	term.run("backup "+backup, "adjutant restore "+backup)
	term.run("salvage", "The database is whole")
	for _, cure := range []string{"restore", "salvage"} {
		if err := os.Truncate(database, 20_000); err != nil {
			t.Fatal(err)
		}
		for _, line := range []string{"status", cure} {
			if _, err := term.try(line); err == nil || !strings.Contains(err.Error(), "backup") {
				t.Errorf("%s on a short database: %v", line, err)
			}
		}
		term.run(cure+" "+backup, "The old database is kept as", "start the daemon")
		term.run("status", "ridge", "paused")
	}
}
