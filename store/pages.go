package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"os"
)

// This file reads bbolt's pages without bbolt, which trusts its file: on a damaged one it faults, or follows a circle
// of pages for ever, and it does both in goroutines of its own, even in its own check.

// The layout of version 2 of bbolt's file. All numbers are in the machine's byte order.
const (
	boltMagic        = 0xED0CDAED
	pageHeaderSize   = 16 // number, kind, count of elements, count of further pages
	elementSize      = 16
	bucketHeaderSize = 16 // root page, sequence
	metaSize         = 64
	noFreeList       = ^uint64(0)

	branchPage   = 0x01
	leafPage     = 0x02
	freeListPage = 0x10
)

var native = binary.NativeEndian

// A meta is one of the two headers of the file, which commits write in turn.
type meta struct {
	pageSize            int64
	root                []byte // the header of the bucket that holds all others
	freeList, pages, tx uint64
}

// readMetas returns the newer of the file's sound headers, and how many are sound.
func readMetas(f *os.File) (newest meta, sound int) {
	newest.pageSize = int64(os.Getpagesize())
	for page := range int64(2) {
		b := make([]byte, metaSize)
		_, err := f.ReadAt(b, page*newest.pageSize+pageHeaderSize)
		sum := fnv.New64a()
		sum.Write(b[:56])
		if err != nil || native.Uint32(b) != boltMagic || native.Uint64(b[56:]) != sum.Sum64() {
			continue
		}
		m := meta{int64(native.Uint32(b[8:])), b[16:32], native.Uint64(b[32:]), native.Uint64(b[40:]), native.Uint64(b[48:])}
		if sound++; m.tx >= newest.tx {
			newest = m
		}
	}
	return newest, sound
}

// checkLength finds a file that has lost its end.
func (m meta) checkLength(size int64) error {
	if want := int64(m.pages) * m.pageSize; size < want {
		return damaged("it has been cut short, to %d of its %d bytes", size, want)
	}
	return nil
}

// A pageReader reads a file that nobody is writing.
type pageReader struct {
	meta
	file       *os.File
	size       int64
	soundMetas int
	visited    map[uint64]bool // A sound file leads to no page twice.
}

func newPageReader(f *os.File) (*pageReader, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	r := &pageReader{file: f, size: info.Size(), visited: map[uint64]bool{}}
	r.meta, r.soundMetas = readMetas(f)
	return r, nil
}

// anew returns a reader that has visited no page.
func (r pageReader) anew() *pageReader {
	r.visited = map[uint64]bool{}
	return &r
}

// page returns a page together with those that it overflows into.
func (r *pageReader) page(n uint64) ([]byte, error) {
	page, inFile := make([]byte, r.pageSize), uint64(r.size/r.pageSize)
	if n >= inFile {
		return nil, damaged("page %d lies beyond its end", n)
	}
	if _, err := r.file.ReadAt(page, int64(n)*r.pageSize); err != nil {
		return nil, damaged("page %d cannot be read: %v", n, err)
	}
	more := uint64(native.Uint32(page[12:]))
	if native.Uint64(page) != n || n < 2 || n+more >= inFile {
		return nil, damaged("page %d has been overwritten", n)
	}
	for i := n; i <= n+more; i++ {
		if r.visited[i] {
			return nil, damaged("page %d is used twice", i)
		}
		r.visited[i] = true
	}
	page = append(page, make([]byte, int64(more)*r.pageSize)...)
	if _, err := r.file.ReadAt(page[r.pageSize:], int64(n+1)*r.pageSize); err != nil {
		return nil, damaged("page %d cannot be read: %v", n, err)
	}
	return page, nil
}

// An item is an element of a page: a key with a value or a bucket's header, or in a branch with a further page.
type item struct {
	key, value []byte
	isBucket   bool
	child      uint64
}

// sequence returns a bucket's sequence.
func (it item) sequence() uint64 { return native.Uint64(it.value[8:]) }

// itemsOf decodes a branch or a leaf. Its keys must ascend, and its keys and values must follow one another without a gap.
func itemsOf(page []byte) (items []item, sound bool) {
	if len(page) < pageHeaderSize {
		return nil, false
	}
	kind, count := native.Uint16(page[8:]), uint64(native.Uint16(page[10:]))
	next := pageHeaderSize + count*elementSize
	if kind != leafPage && (kind != branchPage || count == 0) || next > uint64(len(page)) {
		return nil, false
	}
	for i := range count {
		at := pageHeaderSize + i*elementSize
		field := func(n uint64) uint64 { return uint64(native.Uint32(page[at+4*n:])) }
		it, flags, offset, keySize, valueSize := item{}, field(0), field(1), field(2), field(3)
		if kind == branchPage {
			it.child, flags, offset, keySize, valueSize = native.Uint64(page[at+8:]), 0, field(0), field(1), 0
		}
		end := next + keySize + valueSize
		if at+offset != next || end > uint64(len(page)) || flags > 1 || flags == 1 && valueSize < bucketHeaderSize {
			return nil, false
		}
		it.key, it.value, it.isBucket, next = page[next:next+keySize], page[next+keySize:end], flags == 1, end
		if i > 0 && bytes.Compare(items[i-1].key, it.key) >= 0 {
			return nil, false
		}
		items = append(items, it)
	}
	return items, true
}

// each visits a bucket's items in order. It goes on past any damage, and returns the first.
func (r *pageReader) each(bucket item, visit func(item) error) error {
	if !bucket.isBucket {
		return damaged("%q is no bucket", bucket.key)
	}
	if root := native.Uint64(bucket.value); root != 0 {
		return r.eachBelow(root, nil, nil, visit)
	}
	items, sound := itemsOf(bucket.value[bucketHeaderSize:]) // A small bucket has its one page inline.
	if !sound {
		return damaged("the bucket %q has been overwritten", bucket.key)
	}
	var first error
	for _, it := range items {
		first = cmp.Or(first, visit(it))
	}
	return first
}

// eachBelow visits the items below a page, whose keys must be at least low and less than high.
func (r *pageReader) eachBelow(n uint64, low, high []byte, visit func(item) error) error {
	page, first := r.page(n)
	if first != nil {
		return first
	}
	items, sound := itemsOf(page)
	if !sound || len(items) > 0 && (low != nil && !bytes.Equal(items[0].key, low) || high != nil && bytes.Compare(items[len(items)-1].key, high) >= 0) {
		return damaged("page %d has been overwritten", n)
	}
	for i, it := range items {
		switch {
		case native.Uint16(page[8:]) == leafPage:
			first = cmp.Or(first, visit(it))
		case i+1 < len(items):
			first = cmp.Or(first, r.eachBelow(it.child, it.key, items[i+1].key, visit))
		default:
			first = cmp.Or(first, r.eachBelow(it.child, it.key, high, visit))
		}
	}
	return first
}

// children returns the items of a bucket that has few, by key.
func (r *pageReader) children(bucket item) (map[string]item, error) {
	found := map[string]item{}
	return found, r.each(bucket, func(it item) error { found[string(it.key)] = it; return nil })
}

// topBuckets returns the buckets that hold everything else.
func (r *pageReader) topBuckets() (map[string]item, error) {
	if r.soundMetas == 0 {
		return nil, damaged("its header has been overwritten")
	}
	return r.children(item{value: r.root, isBucket: true})
}

// checkFreeList demands that no free page be in use, since the next commit would overwrite it. Call it after all buckets have been read.
func (r *pageReader) checkFreeList() error {
	if r.freeList == noFreeList {
		return nil
	}
	page, err := r.page(r.freeList)
	if err != nil {
		return err
	}
	list, count := page[pageHeaderSize:], uint64(native.Uint16(page[10:]))
	if count == 0xFFFF {
		list, count = list[8:], native.Uint64(list)
	}
	if native.Uint16(page[8:]) != freeListPage || count > uint64(len(list)/8) {
		return damaged("its list of free pages has been overwritten")
	}
	for i := range count {
		n := native.Uint64(list[8*i:])
		if n < 2 || n >= r.pages || r.visited[n] {
			return damaged("page %d is listed as free, and is not", n)
		}
		r.visited[n] = true
	}
	return nil
}
