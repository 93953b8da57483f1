package mapview

import (
	"container/list"
	"sync"
)

// cache holds parts of pictures up to a number of bytes, and drops those longest unused.
type cache struct {
	mu      sync.Mutex
	free    int // bytes still free
	order   list.List
	index   map[any]*list.Element
	pending map[any]chan struct{} // each is closed when its part is made
}

type entry struct {
	key, part any
	bytes     int
}

// part is anything that can be cached. It is never changed once made.
type part interface{ Bytes() int }

func newCache(bytes int) *cache {
	return &cache{free: bytes, index: map[any]*list.Element{}, pending: map[any]chan struct{}{}}
}

// cached returns the part under a key, making it if need be. Each sort of part has its own type of key.
func cached[K comparable, P part](c *cache, key K, create func() P) P {
	found, pending := c.get(key)
	for ; pending != nil; found, pending = c.get(key) {
		<-pending // Both sides' maps are drawn at once, and lack the same parts.
	}
	if found != nil {
		return found.(P)
	}
	defer c.finish(key)
	p := create()
	const overhead = 400 // of a key and its place in the index
	c.put(entry{key, p, p.Bytes() + overhead})
	return p
}

// get returns a part, or what to wait for if another is making it. Given neither, the caller must make it.
func (c *cache) get(key any) (found any, pending chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.index[key]; e != nil {
		c.order.MoveToFront(e)
		return e.Value.(entry).part, nil
	}
	if pending = c.pending[key]; pending == nil {
		c.pending[key] = make(chan struct{})
	}
	return nil, pending
}

func (c *cache) finish(key any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.pending[key])
	delete(c.pending, key)
}

func (c *cache) put(e entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.index[e.key] = c.order.PushFront(e)
	for c.free -= e.bytes; c.free < 0; {
		old := c.order.Remove(c.order.Back()).(entry)
		delete(c.index, old.key)
		c.free += old.bytes
	}
}
