package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"adjutant/rules/internal/mutationtest/mutant"
)

// writeOverlay writes the rewritten files to a folder, and returns the file that tells the go command of them.
func writeOverlay(dir string, targets []target) (string, error) {
	replace := map[string]string{}
	for i, s := range targets {
		replace[s.path] = filepath.Join(dir, fmt.Sprint(i, "-", filepath.Base(s.path)))
		if err := os.WriteFile(replace[s.path], []byte(s.rewritten()), 0o600); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(dir, "overlay.json")
	text, err := json.Marshal(map[string]any{"Replace": replace})
	return overlay, errors.Join(err, os.WriteFile(overlay, text, 0o600))
}

// player drives the process that plays cases, which is TestMutants in rules/mutants_test.go.
type player struct {
	binary string
	cases  []string // "FILE:LINE"

	process  *exec.Cmd
	trials   io.WriteCloser
	outcomes *json.Decoder
}

func (p *player) start() (err error) {
	p.process = exec.Command(p.binary, "-test.run", "^TestMutants$")
	p.process.Dir = "rules"
	if p.trials, err = p.process.StdinPipe(); err != nil {
		return err
	}
	out, err := p.process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := p.process.Start(); err != nil {
		return err
	}
	p.outcomes = json.NewDecoder(out)
	return p.outcomes.Decode(&p.cases)
}

func (p *player) stop() {
	_ = p.trials.Close()
	_ = p.process.Wait() // it may have died of a mutant
}

// play plays one case. If that ends the process, the case has failed, and another process is started.
func (p *player) play(t mutant.Trial) (mutant.Outcome, error) {
	var o mutant.Outcome
	if err := json.NewEncoder(p.trials).Encode(t); err != nil {
		return o, err
	}
	if p.outcomes.Decode(&o) != nil {
		p.stop()
		return mutant.Outcome{Failed: true}, p.start()
	}
	return o, nil
}

// hunter tries mutants against the cases that reach them.
type hunter struct {
	play    func(mutant.Trial) (mutant.Outcome, error)
	cases   []string
	reached map[int][]int // the cases that reach each mutant
	killers []int         // the cases that have killed, the latest last
}

// survey plays every case with no mutant, to learn what each reaches. It returns those that fail, which can kill nothing.
func (h *hunter) survey() (failing []string, err error) {
	h.reached = map[int][]int{}
	for c, name := range h.cases {
		o, err := h.play(mutant.Trial{Case: c})
		if err != nil {
			return nil, err
		}
		if o.Failed {
			failing = append(failing, name)
			continue
		}
		for _, id := range o.Reached {
			h.reached[id] = append(h.reached[id], c)
		}
	}
	return failing, nil
}

// kills reports whether some case fails with a mutant in force. Mutants that lie close together
// mostly die of the same case, so the latest killers go first.
func (h *hunter) kills(id int) (bool, error) {
	cases := h.reached[id]
	slices.SortStableFunc(cases, func(a, b int) int { return slices.Index(h.killers, b) - slices.Index(h.killers, a) })
	for _, c := range cases {
		o, err := h.play(mutant.Trial{Case: c, Mutant: id})
		if err != nil {
			return false, err
		}
		if !o.Failed {
			continue
		}
		// Mutants share a process, so one that spoiled it would seem to kill all that follow.
		if o, err = h.play(mutant.Trial{Case: c}); err == nil && o.Failed {
			err = fmt.Errorf("the case at %s now fails with no mutant in force", h.cases[c])
		}
		h.killers = append(slices.DeleteFunc(h.killers, func(k int) bool { return k == c }), c)
		return true, err
	}
	return false, nil
}
