package store

import (
	"bytes"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type countedFile struct {
	*bytes.Reader
	read atomic.Int64
}

func (f *countedFile) ReadAt(p []byte, at int64) (int, error) {
	n, err := f.Reader.ReadAt(p, at)
	f.read.Add(int64(n))
	return n, err
}

func TestOnlyASlowOpeningReadsAhead(t *testing.T) {
	const size = 9*chunkSize + 5
	for opening, want := range map[time.Duration]int64{usualOpenTime / 2: 0, 2 * usualOpenTime: size} {
		synctest.Test(t, func(t *testing.T) {
			f := &countedFile{Reader: bytes.NewReader(make([]byte, size))}
			stop := readAhead(f)
			time.Sleep(opening)
			stop()
			if got := f.read.Load(); got != want {
				t.Errorf("an opening of %v read %d bytes ahead, want %d", opening, got, want)
			}
		})
	}
}
