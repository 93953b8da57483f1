package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"adjutant/rules"
)

// release is set by release/build.
var release string

type versionCommand struct{}

func (versionCommand) Run(sh *shell) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	return sh.print(fmt.Sprintf("adjutant %s, rules version %s, %s", cmp.Or(release, version), rules.Version, runtime.Version()), nil)
}
