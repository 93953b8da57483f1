package store

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"sync"
)

// A packed value begins with one of these.
const (
	plain    = 0
	deflated = 1
)

// minCompressSize is the size below which compression saves no page.
const minCompressSize = 1024

// largeValue is the size of a mail with pictures. That hardly shrinks, and a
// buffer that doubled as it filled would take several times its room.
const largeValue = 4 << 20

// A flate.Writer takes a megabyte to make.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // Only a bad level fails.
	return w
}}

// compress compresses a value.
func compress(value []byte) []byte {
	if len(value) < minCompressSize {
		return append([]byte{plain}, value...)
	}
	out := bytes.NewBuffer([]byte{deflated})
	if len(value) > largeValue {
		out.Grow(len(value))
	}
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(out)
	_, _ = w.Write(value) // A buffer takes everything.
	w.Close()
	return out.Bytes()
}

// decompress returns a copy, which outlives the transaction that read the value.
func decompress(value []byte) ([]byte, error) {
	if len(value) == 0 {
		return nil, ErrNotFound
	}
	if value[0] == plain {
		return bytes.Clone(value[1:]), nil
	}
	out, err := io.ReadAll(flate.NewReader(bytes.NewReader(value[1:])))
	if err != nil {
		return nil, fmt.Errorf("the database is damaged: %w", err)
	}
	return out, nil
}
