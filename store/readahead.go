package store

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// A check visits every page in tree order, one read at a time, and so does bbolt if a file has no list of free pages.
// A disk delivers the same pages many times faster when they are read in bulk.
const (
	usualOpenTime = 20 * time.Millisecond // A small file is checked within this time.
	readers       = 4
	chunkSize     = 1 << 20
)

// readAhead reads a file into the operating system's cache in the background, until stop is called. It waits for
// usualOpenTime first, so a normal open reads nothing extra.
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
					return // This is the end of the file, or an error that the check will report.
				}
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}
