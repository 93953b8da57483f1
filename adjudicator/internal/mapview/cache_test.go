package mapview

import (
	"image"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

func TestPartWantedByManyIsMadeOnceMoreAfterAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, release := newCache(1<<20), make(chan struct{})
		var tries, served atomic.Int32
		var painters sync.WaitGroup
		for range 5 {
			painters.Go(func() {
				defer func() { _ = recover() }()
				part := cached(c, "key", func() ink.Canvas {
					if <-release; tries.Add(1) == 1 {
						panic("the first try fails")
					}
					return ink.New(image.Rect(0, 0, 1, 1), ink.Paper)
				})
				served.Add(int32(part.Bytes()))
			})
		}
		synctest.Wait()
		close(release)
		painters.Wait()
		if tries.Load() != 2 || served.Load() != 4 {
			t.Errorf("%d tries served %d painters, want 2 and 4", tries.Load(), served.Load())
		}
	})
}
