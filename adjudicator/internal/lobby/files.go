package lobby

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/scenarios"
)

// attachments are the files of a mail, by their names in lower case.
type attachments map[string][]byte

func attachmentsOf(files []mailer.Attachment) attachments {
	a := attachments{}
	for _, file := range files {
		a[strings.ToLower(file.Name)] = file.Data
	}
	return a
}

func (a attachments) file(name string) ([]byte, error) {
	if data := a[strings.ToLower(name)]; data != nil {
		return data, nil
	}
	return nil, fmt.Errorf("the mail has no attachment called %q; a file must be attached, and named without a folder", name)
}

// Open finds a file that a scenario uses. An attachment has lost its folder,
// so it stands for a file of its name in any folder, except for one of ours.
func (a attachments) Open(name string) (fs.File, error) {
	key := strings.ToLower(name)
	if _, err := fs.Stat(scenarios.FS(), name); err != nil && a[key] == nil {
		key = path.Base(key)
	}
	if a[key] == nil {
		return nil, fs.ErrNotExist
	}
	return journal.Folder(a).Open(key)
}

// useOwnScenario fills in the Files of a scenario that is attached. The attachments may refer to the built-in files.
func (a attachments) useOwnScenario(s *play.Settings) error {
	if path.Ext(s.Scenario) == "" && !strings.ContainsAny(s.Scenario, `/\`) {
		if s.Scenario = strings.ToLower(s.Scenario); a[s.Scenario+".txt"] == nil {
			return nil
		}
		s.Scenario += ".txt"
	}
	if _, err := a.file(s.Scenario); err != nil {
		return err
	}
	scenario, err := rules.Open(scenarios.With(a), s.Scenario)
	if err == nil {
		s.Files = scenario.Files()
	}
	return err
}
