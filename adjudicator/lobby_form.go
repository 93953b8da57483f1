package adjudicator

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/form"
	"adjutant/adjudicator/internal/journal"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/scenarios"
)

// flags gives, by the name of each flag of `adjutant new`, where its value
// goes: a string, a list, or the content of a file.
func (s *Settings) flags() map[string]any {
	return map[string]any{
		"scenario": &s.Scenario, "union": &s.Union, "confederate": &s.Confederate, "referee": &s.Referee,
		"union-key": &s.UnionKey, "confederate-key": &s.ConfederateKey, "referee-key": &s.RefereeKey,
		"signing": &s.Signing, "option": &s.Options, "seed": &s.Seed,
		"deadline": &s.Deadline, "grace": &s.Grace, "late": &s.Late, "away": &s.Away,
	}
}

func readForm(lines []string) (fields []form.Field, unread []string, err error) {
	return form.Read(lines, slices.Sorted(maps.Keys(new(Settings).flags())))
}

// readSettings reads what follows `new` in a mail. A file is an attachment, and never a path on the host.
func readSettings(lines []string, attached []mailer.Attachment) (s Settings, unread []string, err error) {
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
		switch given[f.Name] = true; into := s.flags()[f.Name].(type) {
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
	return s, unread, s.useOwnScenario(files)
}

func notAttached(name string) error {
	return fmt.Errorf("the mail has no attachment called %q; a file must be attached, and named without a folder", name)
}

// useOwnScenario lays the attachments over the built-in files, if the scenario is a file.
func (s *Settings) useOwnScenario(attached map[string][]byte) error {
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
