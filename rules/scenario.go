package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/prose"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Version changes whenever the same orders and dice could give other events or another stored
// state, since a replay compares both whole. So a changed rule or staff needs a new version, and so do
// a reworded event and a new field in an event or a state. It is raised once between two releases.
const Version = "2"

// Scenario is a battle ready to be fought: its map, armies, charts and rule system.
type Scenario struct {
	names   func() *prose.Names
	summary Summary
	files   map[string][]byte
	rules   *turn.Rules
	staff   *staff.Staff
}

// List describes the scenarios at the top of a file system, by rule system and then by length.
func List(files fs.FS) ([]Summary, error) {
	names, err := fs.Glob(files, "*.txt")
	if err != nil {
		return nil, err
	}
	var all []Summary
	for _, name := range names {
		s, err := Open(files, strings.TrimSuffix(name, ".txt"))
		if err != nil {
			return nil, err
		}
		all = append(all, s.summary)
	}
	slices.SortFunc(all, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(a.System, b.System), a.Turns-b.Turns, cmp.Compare(a.ID, b.ID))
	})
	return all, nil
}

// Open loads a scenario: the file id if it has an extension, and otherwise
// id.txt. The error names the file, line and cause of each fault, one to a line.
func Open(files fs.FS, id string) (*Scenario, error) { return open(files, id, frozenWordList) }

func open(files fs.FS, id, wordList string) (*Scenario, error) {
	name := id
	if path.Ext(id) == "" {
		name += ".txt"
	}
	set, err := data.Read(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unknownScenario(files, id)
	} else if err != nil {
		return nil, err
	}
	if err := set.Err(); err != nil {
		return nil, err
	}
	s := &Scenario{files: set.Files, summary: Summary{ID: id}}
	if s.load(set, wordList); set.Err() != nil {
		return nil, set.Err()
	}
	return s, nil
}

func unknownScenario(files fs.FS, id string) error {
	ids, _ := fs.Glob(files, "*.txt") // the pattern is valid, so there is no error
	for i := range ids {
		ids[i] = strings.TrimSuffix(ids[i], ".txt")
	}
	if near := core.Nearest(id, ids); near != nil {
		return fmt.Errorf("there is no scenario %q; did you mean %s?", id, core.List(near, "or"))
	}
	return fmt.Errorf("there is no scenario %q", id)
}

// load reads the scenario from its files. It returns early wherever the next step would build on a fault.
func (s *Scenario) load(set *data.Set, wordList string) {
	known := systems()
	names := slices.Sorted(maps.Keys(known))
	named := set.Need("system")
	i := named.OneOf(0, names...)
	if named.End(1); i < 0 {
		return
	}
	base := setup.Load(set, known[names[i]].tags)
	if base == nil {
		return
	}
	var traits []army.Trait
	for _, name := range names {
		traits = append(traits, known[name].traits...)
	}
	base.Roster.CheckTraits(known[names[i]].traits, traits)
	base.Roster.FrozenWords = frozenWords(wordList, names[i], "verb", "filler", "answer")
	system, doctrine := known[names[i]].load(base, set)
	s.staff = staff.New(doctrine)
	s.names = sync.OnceValue(func() *prose.Names { return prose.NewNames(base.Field, base.Roster) })
	s.rules = turn.NewRules(base, system, s.staff.Adviser)
	checkNames(s.rules, frozenWords(wordList, names[i], "verb"), frozenWords(wordList, names[i], "filler"))
	s.staff.LoadPlans(s.rules, set)
	for _, row := range set.Table("plans") {
		base.Track.RefuseLate(row)
	}
	if row := set.Setting("options"); row != nil {
		var err error
		if s.rules.Defaults, err = s.rules.Switch(s.rules.Defaults, row.Rest(0)); err != nil {
			row.Fault("%v", err)
		}
	}
	if set.RefuseUnread(); set.Err() != nil {
		return
	}
	tactics.CheckSetUp(s.rules)
	s.summary.System, s.summary.Title, s.summary.Turns, s.summary.Briefing = names[i], base.Title, len(base.Track), base.Briefing
	s.summary.Options = s.options(s.rules.Defaults)
}

func (s *Scenario) options(on []string) []core.Option {
	var options []core.Option
	for _, o := range s.rules.Allowed {
		options = append(options, core.Option{Name: o.Name, Help: o.Help, On: slices.Contains(on, o.Name)})
	}
	return options
}

// Summary describes the scenario.
func (s *Scenario) Summary() Summary { return s.summary }

// Files returns every file that Open read, by name. They must not be changed.
// A file system of just these opens the same scenario.
func (s *Scenario) Files() map[string][]byte { return s.files }

// Rule quotes the rule with an id, or all the rules of a section, one to a line.
func (s *Scenario) Rule(id string) (string, error) { return s.rules.Rulebook.Lookup(id) }

// Luck adds up each side's dice in a game's events, by what they were rolled for. It counts secret rolls too.
func (s *Scenario) Luck(events []Event) []Luck { return turn.Luck(s.rules.System, events) }

// Start begins a game, and plays it up to its first prompt. Each option is
// "NAME" or "NAME=off"; the rest keep the scenario's defaults.
func (s *Scenario) Start(options []string, d Dice) (*Game, []Event, error) {
	g, events, err := s.rules.Start(options, d)
	if err != nil {
		return nil, nil, err
	}
	return &Game{s, g}, events, nil
}

// Resume goes on from a state that MarshalBinary returned for this scenario.
func (s *Scenario) Resume(state []byte) (*Game, error) {
	g, err := s.rules.Resume(state)
	if err != nil {
		return nil, fmt.Errorf("the stored game cannot be read: %w", err)
	}
	return &Game{s, g}, nil
}
