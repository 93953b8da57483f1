package rules_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/rules/internal/prose"
)

var rewriteSigns = flag.Bool("weigh-signs", false, "write internal/prose/words/signs.txt anew from testdata/talk")

// caution is added to every sum: the signs of talk must outweigh the others by this much. Weights are stored in tenths.
const caution = 1.7

// A sign is stored if this many lines have it and, unless it is a word, if it weighs this much.
const leastSeen, leastWeight = 2, 0.08

// A labelledLine is a line of testdata/talk, whose README gives the form.
type labelledLine struct {
	file, text string
	bears      bool
	at         prose.Place
	side       rules.Side
	game       *rules.Game
	signs      []string
}

// counts says how many times the lines of some files count. These hold the lines that are known to matter.
var counts = map[string]int{"short.txt": 4, "phrases.txt": 2}

func labelledLines(t testing.TB) (lines []labelledLine) {
	files, _ := filepath.Glob("testdata/talk/*.txt")
	games := map[string]*rules.Game{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		l := labelledLine{file: file}
		for line := range strings.Lines(string(text)) {
			label, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if label == "in" {
				id, side, _ := strings.Cut(rest, " ")
				if games[id] == nil {
					games[id] = begin(t, id)
				}
				l.side, l.game = rules.Side(side), games[id]
			} else if label != "" {
				l.text, l.bears, l.at = rest, label[0] == 'b', prose.Place(label[1])
				lines = append(lines, slices.Repeat([]labelledLine{l}, max(1, counts[filepath.Base(file)]))...)
			}
		}
	}
	return lines
}

// findSigns fills in the lines' signs. A word is a sign if enough of the lines to be learnt from have it.
func findSigns(lines, learnFrom []labelledLine) {
	seen := map[string]int{}
	for _, l := range learnFrom {
		for _, sign := range l.game.Signs(l.side, l.text, l.at, func(string) bool { return true }) {
			seen[sign]++
		}
	}
	for i, l := range lines {
		lines[i].signs = l.game.Signs(l.side, l.text, l.at, func(word string) bool { return seen[word] >= leastSeen })
	}
}

func sumOf(l labelledLine, weights map[string]float64) (sum float64) {
	for _, sign := range l.signs {
		sum += weights[sign]
	}
	return sum
}

// A learner is a sign whose weight is being fitted.
type learner struct{ talk, bears, weight, effort float64 }

// weigh fits the weights by logistic regression. AdaGrad lets a rare sign count for as much as a common one, and a sign that
// is found mostly on one side learns faster. At each step some signs are hidden, so that no line is judged by one sign alone.
func weigh(lines []labelledLine) map[string]float64 {
	const rounds, shown = 12, 0.7
	all, rng := learner{}, rand.New(rand.NewPCG(1, 1))
	learners, ofLine := map[string]*learner{}, make([][]*learner, len(lines))
	for i, l := range lines {
		for _, sign := range l.signs {
			if learners[sign] == nil {
				learners[sign] = &learner{}
			}
			learners[sign].count(l)
			ofLine[i] = append(ofLine[i], learners[sign])
		}
		all.count(l)
	}
	for range rounds {
		for _, i := range rng.Perm(len(lines)) {
			isHidden := func(s *learner) bool { return s.talk+s.bears < leastSeen || rng.Float64() > shown }
			signs, sum := slices.DeleteFunc(slices.Clone(ofLine[i]), isHidden), 0.0
			for _, s := range signs {
				sum += s.weight / shown
			}
			miss := 1 / (1 + math.Exp(-sum))
			if lines[i].bears {
				miss--
			}
			for _, s := range signs {
				s.effort += miss * miss
				s.weight -= (0.03 + 0.07*math.Abs(math.Log(s.odds()/all.odds()))) * miss / math.Sqrt(s.effort+0.01)
			}
		}
	}
	weights := map[string]float64{}
	for sign, s := range learners {
		if isWord := sign == strings.ToLower(sign) && !strings.Contains(sign, " "); isWord || math.Abs(s.weight) >= leastWeight {
			weights[sign] = math.Round(s.weight*10) / 10
		}
	}
	weights["ANY"] += caution
	return weights
}

func (s *learner) count(l labelledLine) {
	if l.bears {
		s.bears++
	} else {
		s.talk++
	}
}

func (s *learner) odds() float64 { return (s.bears + 1) / (s.talk + 1) }

func writeSigns(t *testing.T, lines []labelledLine) {
	findSigns(lines, lines)
	weights := weigh(lines)
	out := bytes.NewBufferString("# The signs of talk and their weights; see signs.go. Do not edit: rules/testdata/talk/README.md says how this is made.\n")
	for _, sign := range slices.Sorted(maps.Keys(weights)) {
		fmt.Fprintln(out, int(math.Round(weights[sign]*10)), sign)
	}
	if err := os.WriteFile("internal/prose/words/signs.txt", out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// TestSignsAreUpToDate fails if a change to the reader's words or signs has left the stored weights behind.
func TestSignsAreUpToDate(t *testing.T) {
	t.Parallel()
	lines := labelledLines(t)
	if *rewriteSigns {
		writeSigns(t, lines)
		return
	}
	const sample, order = 300, "pass"
	wrong := map[bool]int{}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(lines))[:sample] {
		l := lines[i]
		mail := map[prose.Place]string{prose.Over: l.text + "\n" + order, prose.Above: l.text + "\n\n" + order, prose.Under: order + "\n" + l.text, prose.Below: order + "\n\n" + l.text}[l.at]
		read := l.game.Check(l.side, strings.Split(mail, "\n")).Lines
		if isTalk := slices.ContainsFunc(read, rules.Line.Unread); mail != "" && isTalk == l.bears {
			wrong[l.bears]++
			t.Logf("bears: %v, %q", l.bears, l.text)
		}
	}
	if wrong[true] > sample/100 || wrong[false] > sample/20 {
		t.Errorf("of %d lines, %d that bear on the orders are taken for talk, and %d of talk are not", sample, wrong[true], wrong[false])
	}
}

// BenchmarkSigns judges each natural file of testdata/talk by weights from all the others.
func BenchmarkSigns(b *testing.B) {
	all := labelledLines(b)
	var lines, wrong [2]float64 // of talk, and of lines that bear
	files, _ := filepath.Glob("testdata/talk/natural-*.txt")
	for _, file := range files {
		isHeldOut := func(l labelledLine) bool { return l.file == file }
		findSigns(all, slices.DeleteFunc(slices.Clone(all), isHeldOut))
		weights := weigh(slices.DeleteFunc(slices.Clone(all), isHeldOut))
		for _, l := range all {
			if i := map[bool]int{true: 1}[l.bears]; isHeldOut(l) {
				if lines[i]++; (l.signs != nil && sumOf(l, weights) >= 0) != l.bears {
					wrong[i]++
				}
			}
		}
	}
	b.ReportMetric(100*wrong[0]/lines[0], "%talk-stopped")
	b.ReportMetric(100*wrong[1]/lines[1], "%taken-for-talk")
}
