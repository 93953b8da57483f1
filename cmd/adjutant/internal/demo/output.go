package demo

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"adjutant/cmd/adjutant/internal/player"
)

const journalFile = "demo-journal.json"

// savedName matches the file names that saveMail uses.
var savedName = regexp.MustCompile(`^\d{3}-(from|to)-(union|confederate|referee)\b.*\.(eml|png)$`)

// An outputDir holds the files that the demo saves, numbered in the order of the mails.
type outputDir struct {
	dir         string
	mails, maps int
}

// openOutputDir creates the folder if need be, and deletes an earlier demo's mails and maps, but no other files.
func openOutputDir(dir string) (*outputDir, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the demo's mails: %w", err)
	}
	old, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range old {
		if savedName.MatchString(file.Name()) {
			if err := os.Remove(filepath.Join(dir, file.Name())); err != nil {
				return nil, err
			}
		}
	}
	return &outputDir{dir: dir}, nil
}

func (f *outputDir) saveMail(seat *player.Seat, sent bool, raw []byte) error {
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

func (f *outputDir) write(name string, data []byte) error {
	return os.WriteFile(filepath.Join(f.dir, name), data, 0o644)
}
