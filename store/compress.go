package store

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"sync"
)

// The first byte of a stored value says whether the rest is compressed.
const (
	plain    = 0
	deflated = 1
)

// minCompressSize is the size below which compression saves no page.
const minCompressSize = 1024

// largeValue is the size of a mail with pictures. Such a value hardly shrinks, so its buffer is allocated up front. A
// buffer that doubled as it filled would use several times as much memory.
const largeValue = 4 << 20

// compressors is a pool because each new flate.Writer allocates a megabyte.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // Only a bad level fails.
	return w
}}

// compress encodes a value for storage. It leaves a small value uncompressed.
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
	_, _ = w.Write(value) // Writing to a buffer cannot fail.
	w.Close()
	return out.Bytes()
}

// decompress decodes a stored value. It returns a copy, which stays valid after the transaction ends.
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
