package adjudicator

import (
	"adjutant/adjudicator/internal/archive"
	"adjutant/adjudicator/internal/journal"
)

func (d *desk) exportGame(name string) ([]byte, error) {
	s, err := d.load(name)
	if err != nil {
		return nil, err
	}
	return s.export()
}

// Verify checks an exported journal or an archive, and that it ends at the head printed in a
// report if one is given. It returns a few lines on what it was able to check.
func Verify(export []byte, head string) (string, error) {
	export, err := journalIn(export)
	if err != nil {
		return "", err
	}
	f, err := journal.Verify(export, head)
	if err != nil {
		return "", err
	}
	return f.Describe(head != ""), nil
}

// journalIn returns the journal in a sound archive. Any other file is taken for a journal itself.
func journalIn(file []byte) ([]byte, error) {
	if !archive.Is(file) {
		return file, nil
	}
	if _, _, err := unpack(file); err != nil {
		return nil, err
	}
	c, err := archive.Read(file)
	return c.Journal, err
}
