//go:build mutation && unix

package rules_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"adjutant/rules/internal/mutationtest/mutant"
)

// TestMutants serves internal/mutationtest. It writes the list of cases, and then answers each trial that it reads.
func TestMutants(t *testing.T) {
	cases := readCases(t)
	var names []string
	for _, c := range cases {
		names = append(names, fmt.Sprint(c.file, ":", c.line))
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	if err := out.Encode(names); err != nil {
		t.Fatal(err)
	}
	debug.SetMaxStack(32 << 20)
	debug.SetGCPercent(800)
	var played atomic.Int64
	go exitWhenStuck(&played)
	for trial := (mutant.Trial{}); in.Decode(&trial) == nil; played.Add(1) {
		mutant.Active = trial.Mutant
		clear(mutant.Reached)
		failed := fails(cases[trial.Case])
		if err := out.Encode(mutant.Outcome{Failed: failed, Reached: slices.Collect(maps.Keys(mutant.Reached))}); err != nil {
			t.Fatal(err)
		}
	}
}

func fails(c ruleCase) (failed bool) {
	defer func() { failed = recover() != nil || failed }()
	return (&caseRun{ruleCase: c}).play() != nil
}

// exitWhenStuck ends the process when one case takes too long. It counts processor time, so that a busy machine kills no mutant.
func exitWhenStuck(played *atomic.Int64) {
	const limit = 3 * time.Second
	last, since := int64(-1), time.Duration(0)
	for range time.Tick(100 * time.Millisecond) {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
		used := time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		if n := played.Load(); n != last {
			last, since = n, used
		} else if used-since > limit {
			os.Exit(1)
		}
	}
}
