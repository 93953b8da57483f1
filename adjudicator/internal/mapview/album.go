package mapview

import (
	"image"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"adjutant/rules"
)

// An album holds the pictures that a report may have, and draws each at most once. Which of them fit in the mail is known
// only from their sizes, one after another, so the likely ones are drawn beforehand, side by side.
type album struct {
	painter  *Painter
	scene    *scene
	closeUps []closeUp
	jobs     map[any]job
}

// A job draws a picture when it is first called, and from then on gives the same result.
type job func() (Picture, error)

func (p *Painter) newAlbum(s *scene, closeUps []closeUp) *album {
	return &album{p, s, closeUps, map[any]job{}}
}

func (a *album) once(key any, draw job) job {
	if a.jobs[key] == nil {
		a.jobs[key] = sync.OnceValues(draw)
	}
	return a.jobs[key]
}

func (a *album) closeUp(i int, way economy) job {
	type key struct {
		i   int
		way economy
	}
	return a.once(key{i, way}, func() (Picture, error) {
		c := a.closeUps[i]
		c.Plain, c.tight = way.plain, way.tight
		who, caption := a.scene.describe(c)
		return a.painter.picture(a.scene, c.frame, "close-up-"+strings.ToLower(letter(i))+".png", letter(i)+": "+who, letter(i)+": "+caption)
	})
}

// overview shows all of the focus as blocks, with a letter on each of the first few close-ups.
func (a *album) overview(marked int, closest float64, plain bool) job {
	type key struct {
		marked  int
		closest float64
		plain   bool
	}
	return a.once(key{marked, closest, plain}, func() (Picture, error) {
		s := *a.scene
		s.arrows = oneEach(s.view, s.arrows, func(arrow rules.Arrow) string { return arrow.Formation })
		f := s.fit(s.focus, closest, image.Pt(pictureWidth, maxMapHeight))
		f.Plain, f.tight = plain, plain
		for i, c := range a.closeUps[:marked] {
			f.insets = append(f.insets, inset{letter(i), middleOf(c.stacks()).centre})
		}
		caption := join(", ", "The whole field", s.view.Clock)
		if marked > 0 {
			caption += "; the letters mark the close-ups"
		}
		return a.painter.picture(&s, f, "map.png", s.view.Scenario.Title, caption)
	})
}

// mostAtOnce is how many of a report's pictures are drawn at the same time. Each takes a page and a compressor.
const mostAtOnce = 3

// drawAhead draws the first n close-ups, and the overview that marks them.
func (a *album) drawAhead(way economy, n int) {
	jobs := []job{a.overview(n, pitches[0], false)}
	for i := range n {
		jobs = append(jobs, a.closeUp(i, way))
	}
	var group errgroup.Group
	group.SetLimit(mostAtOnce)
	for _, draw := range jobs {
		group.Go(func() error {
			defer func() { _ = recover() }() // The job panics again when its picture is asked for, where the caller can recover.
			_, err := draw()
			return err
		})
	}
	_ = group.Wait() // It gives its error again too.
}
