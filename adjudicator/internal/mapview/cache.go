package mapview

import (
	"container/list"
	"sync"
)

// cache holds parts of pictures up to a number of bytes, and drops those longest unused.
type cache struct {
	mu    sync.Mutex
	room  int // bytes still free
	order list.List
	index map[any]*list.Element
}

type entry struct {
	key, part any
	bytes     int
}

// part is anything that can be cached. It is never changed once made.
type part interface{ Bytes() int }

func newCache(bytes int) *cache { return &cache{room: bytes, index: map[any]*list.Element{}} }

// cached returns the part under a key, making it if need be. Each sort of part
// has its own type of key. Two goroutines may both make a part, and get equal ones.
func cached[K comparable, P part](c *cache, key K, create func() P) P {
	if found := c.get(key); found != nil {
		return found.(P)
	}
	p := create()
	const overhead = 400 // of a key and its place in the index
	c.put(entry{key, p, p.Bytes() + overhead})
	return p
}

func (c *cache) get(key any) any {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.index[key]
	if e == nil {
		return nil
	}
	c.order.MoveToFront(e)
	return e.Value.(entry).part
}

func (c *cache) put(e entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.index[e.key] != nil {
		return
	}
	c.index[e.key] = c.order.PushFront(e)
	for c.room -= e.bytes; c.room < 0; {
		old := c.order.Remove(c.order.Back()).(entry)
		delete(c.index, old.key)
		c.room += old.bytes
	}
}
