package store

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"io"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// The first byte of a stored value says what follows. Only summed is written now. It is far from the others, so that
// no flipped bit makes one of another. A release that knows only those reads it as deflated, and ignores the sum.
const (
	plain    = 0
	deflated = 1
	summed   = 0xF6 // a deflate stream, and then the CRC-32 of the key and that stream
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

// compress encodes a value for storage under a key. It leaves a small value uncompressed.
func compress(key, value []byte) []byte {
	out := bytes.NewBuffer([]byte{summed})
	if n := len(value); n < minCompressSize {
		out.Write([]byte{1, byte(n), byte(n >> 8), ^byte(n), ^byte(n >> 8)}) // The last block, stored as it is (RFC 1951, 3.2.4).
		out.Write(value)
	} else {
		if n > largeValue {
			out.Grow(n)
		}
		w := compressors.Get().(*flate.Writer)
		defer compressors.Put(w)
		w.Reset(out)
		_, _ = w.Write(value) // Writing to a buffer cannot fail.
		w.Close()
	}
	return binary.BigEndian.AppendUint32(out.Bytes(), checksum(key, out.Bytes()))
}

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value)
}

// verify checks a stored value as far as that can be done without decoding it.
func verify(key, value []byte) error {
	switch end := len(value) - crc32.Size; {
	case bytes.HasPrefix(value, []byte{plain, 0}): // No release has stored a text that begins with a zero.
		return damaged("a value has been overwritten with zeros")
	case len(value) > 0 && (value[0] == deflated || value[0] == plain && len(value) <= minCompressSize):
	case end < 1 || value[0] != summed || checksum(key, value[:end]) != binary.BigEndian.Uint32(value[end:]):
		return damaged("a value does not match its checksum")
	}
	return nil
}

// decompress decodes a stored value. It returns a copy, which stays valid after the transaction ends.
func decompress(key, value []byte) ([]byte, error) {
	if err := verify(key, value); err != nil {
		return nil, err
	}
	if value[0] == plain {
		return bytes.Clone(value[1:]), nil
	}
	if value[0] == summed && len(value) >= storedHeader+crc32.Size && value[1] == 1 {
		return bytes.Clone(value[storedHeader : len(value)-crc32.Size]), nil // An inflater would cost 40 KB.
	}
	out, err := io.ReadAll(flate.NewReader(bytes.NewReader(value[1:])))
	if err != nil {
		return nil, damaged("a value cannot be decompressed")
	}
	return out, nil
}

// storedHeader is the length of what precedes a small value.
const storedHeader = 6

// valueAt returns the decoded value of a key, or ErrNotFound.
func valueAt(bucket *bolt.Bucket, key []byte) ([]byte, error) {
	value := bucket.Get(key)
	if value == nil {
		return nil, ErrNotFound
	}
	return decompress(key, value)
}
