package web

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"adjutant/rules"
)

func TestSeatIsHeldToItsRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, began := newLimits(), time.Now()
		for range 400 {
			if err := l.of("ridge", "union").pace(t.Context()); err != nil {
				t.Fatalf("one request after another is slowed, and not refused: %v", err)
			}
		}
		if took := time.Since(began).Round(time.Second); took != 10*time.Second {
			t.Errorf("200 at once and 200 at 20 a second took %v", took)
		}
		var flood sync.WaitGroup
		var refused atomic.Int32
		for range 100 {
			flood.Go(func() {
				if errors.Is(l.of("ridge", "union").pace(t.Context()), errTooFast) {
					refused.Add(1)
				}
			})
		}
		began = time.Now()
		if err := l.of("ridge", "confederate").pace(t.Context()); err != nil || time.Since(began) > 0 {
			t.Errorf("the opponent is held up: %v", err)
		}
		if flood.Wait(); refused.Load() < 80 || refused.Load() > 81 {
			t.Errorf("%d of 100 were refused; a second has room for 20", refused.Load())
		}
	})
}

func TestNoSeatOrGameHoldsUpAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		stuck, free := context.WithCancel(t.Context())
		var working atomic.Int32
		flood := func(game string, seat rules.Viewer) {
			for range 30 {
				go func() {
					_ = l.of(game, seat).inTurn(stuck, func() error { working.Add(1); <-stuck.Done(); return stuck.Err() })
				}()
			}
			synctest.Wait()
		}
		want := func(game string, seat rules.Viewer, want error, atWork int32) {
			t.Helper()
			if err := l.of(game, seat).inTurn(t.Context(), func() error { return nil }); !errors.Is(err, want) || working.Load() != atWork {
				t.Errorf("%s in %s: got %v with %d at work, want %v with %d", seat, game, err, working.Load(), want, atWork)
			}
		}
		flood("ridge", "union")
		want("ridge", "union", errBusy, 1)
		want("ridge", "confederate", nil, 1)
		for i := range 20 {
			flood("ridge", rules.Viewer(fmt.Sprint("observer ", i)))
		}
		want("other", "union", nil, 2)
		free()
		synctest.Wait()
		if err := l.of("ridge", "union").inTurn(t.Context(), func() error { return nil }); err != nil {
			t.Errorf("afterwards: %v", err)
		}
	})
}
