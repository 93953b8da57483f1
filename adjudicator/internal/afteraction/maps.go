package afteraction

import (
	"cmp"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/rules"
)

const (
	mapBytes = 70_000 // the most that one map is given
	mostMaps = 40
	margin   = 500 // yards around the fighting
)

// drawMaps gives maps to as many chapters as there is room for: the last, the first, and then those with the most fighting.
func (b Battle) drawMaps(chapters []*chapter, room int) error {
	const markup = 400 // bytes around a picture, with its caption
	wanted := slices.Clone(chapters)
	first, last := chapters[0], chapters[len(chapters)-1]
	rank := map[*chapter]int{first: 1, last: 2}
	slices.SortStableFunc(wanted, func(x, y *chapter) int { return cmp.Or(rank[y]-rank[x], y.fights-x.fights) })
	for _, c := range wanted[:min(len(wanted), mostMaps)] {
		view, err := b.view(c)
		if err != nil {
			return err
		}
		view.Focus = fighting(view)
		picture, err := b.Draw(view, mapBytes)
		if err != nil {
			return err
		}
		// html/template writes each "+" in an attribute as five bytes.
		encoded := base64.StdEncoding.EncodeToString(picture.PNG)
		if room -= len(encoded) + 4*strings.Count(encoded, "+") + markup; room < 0 {
			break
		}
		c.Map = &image{template.URL("data:image/png;base64," + encoded), picture.Width, picture.Height}
	}
	return nil
}

// fighting returns the ground on which a view's shots fell, or else its whole focus.
func fighting(v rules.View) rules.Rect {
	var corners []rules.Point
	for _, a := range v.Arrows {
		if a.Kind == rules.EventMove {
			continue
		}
		for _, p := range a.Points {
			corners = append(corners, rules.Point{X: p.X - margin, Y: p.Y - margin}, rules.Point{X: p.X + margin, Y: p.Y + margin})
		}
	}
	if corners == nil {
		return v.Focus
	}
	return mapview.Enclose(corners...)
}

// An image is a picture inside the page.
type image struct {
	Source        template.URL
	Width, Height int
}
