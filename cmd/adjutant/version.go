package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"adjutant/rules"
)

type versionCommand struct{}

func (versionCommand) Run(sh *shell) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	return sh.say(fmt.Sprintf("adjutant %s, rules version %s, %s", version, rules.Version, runtime.Version()), nil)
}
