package store

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// Without a list of free pages bbolt opens a file by visiting every page, in
// the order of its tree and one fault at a time. A disk gives the same pages
// many times faster when they are asked for in bulk.
const (
	usualOpenTime = 20 * time.Millisecond // With the list, an opening is over by then.
	readers       = 4
	chunkSize     = 1 << 20
)

// readAhead begins to pull a file into the system's cache, unless it is stopped
// within the usual time of an opening.
func readAhead(f io.ReaderAt) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	var next atomic.Int64
	for range readers {
		running.Go(func() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(usualOpenTime):
			}
			buffer := make([]byte, chunkSize)
			for ctx.Err() == nil {
				if _, err := f.ReadAt(buffer, next.Add(chunkSize)-chunkSize); err != nil {
					return // It is the file's end, or a fault that the opening will report.
				}
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}
