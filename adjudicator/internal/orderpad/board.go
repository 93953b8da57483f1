package orderpad

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"adjutant/rules"
)

// A packedBoard is a board as page/board.js unpacks it.
type packedBoard struct {
	json  []byte
	index map[string]int // of each cell, by name
}

type packedStroke struct {
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	Points []int  `json:"points"`
}

// packedShapes are polygons, column by column. Each name is a stem and a
// number, and each outline is one of a few, set about the centre.
type packedShapes struct {
	Stems    []string `json:"stems"`
	Stem     runs     `json:"stem"`
	Number   runs     `json:"number"` // -1 for a name that is all stem
	X        runs     `json:"x"`
	Y        runs     `json:"y"`
	Outlines [][]int  `json:"outlines"`
	Outline  runs     `json:"outline"`
}

func packBoard(b *rules.Board, backdrop Backdrop) (*packedBoard, error) {
	packed := &packedBoard{index: map[string]int{}}
	notes := map[string]string{}
	for i, c := range b.Cells {
		if packed.index[c.Name] = i; c.Note != "" {
			notes[c.Name] = c.Note
		}
	}
	var patches []rules.Shape
	var covers []string
	var feet, cover []int
	for _, p := range b.Ground {
		patches, feet, cover = append(patches, p.Shape), append(feet, p.Feet), append(cover, intern(&covers, p.Cover))
	}
	strokes := make([]packedStroke, len(backdrop.Strokes))
	for i, s := range backdrop.Strokes {
		strokes[i] = packedStroke{s.Kind, s.Name, yards(rules.Point{}, s.Points...)}
	}
	labels := make([]packedStroke, len(b.Labels))
	for i, l := range b.Labels {
		labels[i] = packedStroke{l.Kind, l.Name, yards(rules.Point{}, l.At)}
	}
	var err error
	packed.json, err = json.Marshal(map[string]any{
		"noun": b.Noun, "credits": b.Credits, "berth": backdrop.Berth, "roomy": backdrop.Roomy,
		"relief": backdrop.Relief, "bounds": yards(rules.Point{}, backdrop.Covers.Min, backdrop.Covers.Max),
		"cells": packShapes(b.Cells), "patches": packShapes(patches), "feet": feet, "covers": covers, "cover": toRuns(cover),
		"strokes": strokes, "labels": labels, "notes": notes,
	})
	return packed, err
}

// numbered parts a name from the number that ends it; any leading zeros stay with the stem.
var numbered = regexp.MustCompile(`^(.*?)([1-9][0-9]{0,8})$`)

func packShapes(shapes []rules.Shape) packedShapes {
	packed := packedShapes{Stems: []string{}, Outlines: [][]int{}}
	var stems, numbers, xs, ys, outlines []int
	var known []string
	for _, s := range shapes {
		stem, number := s.Name, -1
		if parts := numbered.FindStringSubmatch(s.Name); parts != nil {
			stem = parts[1]
			number, _ = strconv.Atoi(parts[2]) // It is at most nine digits.
		}
		stems, numbers = append(stems, intern(&packed.Stems, stem)), append(numbers, number)
		centre, outline := yards(rules.Point{}, s.Centre), yards(s.Centre, s.Outline...)
		xs, ys = append(xs, centre[0]), append(ys, centre[1])
		if outlines = append(outlines, intern(&known, fmt.Sprint(outline))); len(known) > len(packed.Outlines) {
			packed.Outlines = append(packed.Outlines, outline)
		}
	}
	packed.Stem, packed.Number, packed.X, packed.Y, packed.Outline = toRuns(stems), toRuns(numbers), toRuns(xs), toRuns(ys), toRuns(outlines)
	return packed
}

// intern returns a word's place in a list, to which it is added if need be.
func intern(list *[]string, word string) int {
	if i := slices.Index(*list, word); i >= 0 {
		return i
	}
	*list = append(*list, word)
	return len(*list) - 1
}

// yards gives points as whole yards east and north of an origin, in turn.
func yards(origin rules.Point, points ...rules.Point) []int {
	flat := make([]int, 0, 2*len(points))
	for _, p := range points {
		flat = append(flat, int(math.Floor(p.X-origin.X+0.501)), int(math.Floor(p.Y-origin.Y+0.501))) // so that halves all go one way
	}
	return flat
}

// runs is a list of numbers as pairs: a step from the last number, or from
// zero, and how often it is taken. A grid's columns shrink to almost nothing.
type runs []int

func toRuns(numbers []int) runs {
	packed, last := runs{}, 0
	for _, n := range numbers {
		if end := len(packed); end > 0 && packed[end-2] == n-last {
			packed[end-1]++
		} else {
			packed = append(packed, n-last, 1)
		}
		last = n
	}
	return packed
}
