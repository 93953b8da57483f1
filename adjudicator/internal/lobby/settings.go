package lobby

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/scenarios"
)

// flags returns where the value of each flag of `adjutant new` goes: into a string, a list, or the content of a file.
func flags(s *play.Settings) map[string]any {
	return map[string]any{
		"scenario": &s.Scenario, "union": &s.Union, "confederate": &s.Confederate, "referee": &s.Referee,
		"union-key": &s.UnionKey, "confederate-key": &s.ConfederateKey, "referee-key": &s.RefereeKey,
		"signing": &s.Signing, "option": &s.Options, "seed": &s.Seed,
		"deadline": &s.Deadline, "grace": &s.Grace, "late": &s.Late, "away": &s.Away,
	}
}

func readForm(lines []string) (fields []command.Field, unread []string, err error) {
	return command.ReadForm(lines, slices.Sorted(maps.Keys(flags(new(play.Settings)))))
}

// readSettings reads what follows `new` in a mail. A file's name means an attachment, and never a path on the host's machine.
func readSettings(lines []string, attached []mailer.Attachment) (s play.Settings, unread []string, err error) {
	game, rest, _ := strings.Cut(lines[0], " ")
	s.Game = strings.TrimRight(game, ",:.")
	fields, unread, err := readForm(append([]string{rest}, lines[1:]...))
	if err != nil {
		return s, nil, err
	}
	files := map[string][]byte{}
	for _, file := range attached {
		files[file.Name] = file.Data
	}
	given := map[string]bool{}
	for _, f := range fields {
		if given[f.Name] && f.Name != "option" {
			return s, nil, fmt.Errorf("%s is given twice", f.Name)
		}
		switch given[f.Name] = true; into := flags(&s)[f.Name].(type) {
		case *string:
			*into = f.Value
		case *[]string:
			*into = append(*into, f.Value)
		case *[]byte:
			if *into = files[f.Value]; *into == nil {
				return s, nil, notAttached(f.Value)
			}
		}
	}
	if !given["scenario"] || !given["union"] || !given["confederate"] {
		return s, nil, errors.New("a new game needs its scenario, union and confederate")
	}
	return s, unread, useOwnScenario(&s, files)
}

func notAttached(name string) error {
	return fmt.Errorf("the mail has no attachment called %q; a file must be attached, and named without a folder", name)
}

// useOwnScenario fills in the Files of a scenario that is attached. The attachments may refer to the built-in files.
func useOwnScenario(s *play.Settings, attached map[string][]byte) error {
	if path.Ext(s.Scenario) == "" && !strings.ContainsAny(s.Scenario, `/\`) {
		s.Scenario = strings.ToLower(s.Scenario)
		return nil
	}
	if attached[s.Scenario] == nil {
		return notAttached(s.Scenario)
	}
	scenario, err := rules.Open(scenarios.With(journal.Folder(attached)), s.Scenario)
	if err == nil {
		s.Files = scenario.Files()
	}
	return err
}
