package demo

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"adjutant/cmd/adjutant/internal/player"
)

const journalFile = "demo-journal.json"

// keptName matches the names that keep gives.
var keptName = regexp.MustCompile(`^\d{3}-(from|to)-(union|confederate|referee)\b.*\.(eml|png)$`)

// A folder holds what the demo leaves behind, numbered in the order of the mails.
type folder struct {
	dir         string
	mails, maps int
}

// openFolder clears away an earlier demo's files, and nothing else.
func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the demo's mails: %w", err)
	}
	old, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range old {
		if keptName.MatchString(file.Name()) {
			if err := os.Remove(filepath.Join(dir, file.Name())); err != nil {
				return nil, err
			}
		}
	}
	return &folder{dir: dir}, nil
}

func (f *folder) keep(seat *player.Seat, sent bool, raw []byte) error {
	f.mails++
	if sent {
		return f.write(fmt.Sprintf("%03d-from-%s.eml", f.mails, seat.Name), raw)
	}
	stem := fmt.Sprintf("%03d-to-%s-%s", f.mails, seat.Name, seat.Latest.Kind)
	for _, file := range seat.Latest.Attachments {
		if file.Type != "image/png" {
			continue
		}
		f.maps++
		if err := f.write(stem+"-"+filepath.Base(file.Name), file.Data); err != nil {
			return err
		}
	}
	return f.write(stem+".eml", raw)
}

func (f *folder) write(name string, data []byte) error {
	return os.WriteFile(filepath.Join(f.dir, name), data, 0o644)
}
