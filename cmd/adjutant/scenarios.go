package main

import (
	"fmt"
	"os"
	"path/filepath"

	"adjutant/rules"
	"adjutant/scenarios"
)

type scenariosCommand struct {
	List  listScenarios `cmd:"" default:"withargs" help:"List the built-in scenarios."`
	Check checkScenario `cmd:"" help:"Name every fault in a scenario file of your own."`
}

type listScenarios struct {
	JSON bool `help:"Write JSON."`
}

func (c *listScenarios) Run(sh *shell) error {
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		return err
	}
	if c.JSON {
		return sh.printJSON(summaries)
	}
	table := newTable(sh.out)
	fmt.Fprintln(table, "ID\tSYSTEM\tTURNS\tTITLE")
	for _, s := range summaries {
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", s.ID, s.System, s.Turns, s.Title)
	}
	return table.Flush()
}

type checkScenario struct {
	File string `arg:"" help:"The scenario file."`
}

func (c *checkScenario) Run(sh *shell) error {
	scenario, _, err := openScenario(c.File)
	if err != nil {
		return err
	}
	s := scenario.Summary()
	return sh.print(fmt.Sprintf("%s is sound: %s, %s rules, %d turns.", c.File, s.Title, s.System, s.Turns), nil)
}

// openScenario opens a built-in scenario by its id, or a user's own by its path. Files in the same folder as the user's
// override built-in files of the same name. The returned id reopens the scenario from its Files.
func openScenario(name string) (_ *rules.Scenario, id string, err error) {
	files, id := scenarios.FS(), name
	if filepath.Ext(name) != "" || filepath.Base(name) != name {
		info, err := os.Stat(name)
		if err != nil {
			return nil, "", fmt.Errorf("cannot read the scenario: %w", err)
		}
		if info.IsDir() {
			return nil, "", fmt.Errorf("%q is a folder: name the scenario's file in it, such as %s", name, filepath.Join(name, "skirmish.txt"))
		}
		if filepath.Ext(name) == "" {
			return nil, "", fmt.Errorf("%s: a scenario file's name needs an extension, such as .txt", name)
		}
		files, id = scenarios.With(os.DirFS(filepath.Dir(name))), filepath.Base(name)
	}
	scenario, err := rules.Open(files, id)
	return scenario, id, err
}
