package mapview

import (
	"container/list"
	"sync"
)

// cache holds parts of pictures up to a limit in bytes, and evicts the least recently used.
type cache struct {
	mu      sync.Mutex
	free    int // bytes still free
	order   list.List
	index   map[any]*list.Element
	pending map[any]chan struct{} // the parts being made; each channel is closed when its part is done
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

// cached returns the part stored under a key, and creates it if it is missing. Each kind of part has its own key type.
func cached[K comparable, P part](c *cache, key K, create func() P) P {
	found, pending := c.get(key)
	for ; pending != nil; found, pending = c.get(key) {
		<-pending // Both sides' maps are drawn at the same time, and often need the same part.
	}
	if found != nil {
		return found.(P)
	}
	defer c.finish(key)
	p := create()
	const overhead = 400 // bytes for the key and its index entry
	c.put(entry{key, p, p.Bytes() + overhead})
	return p
}

// get returns the cached part, or a channel to wait on if another goroutine is making it. If both are nil, the caller
// must make the part and then call finish.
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
