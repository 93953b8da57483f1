package mapview

import (
	"container/list"
	"sync"
)

// cache holds parts of pictures up to a number of bytes, and drops those longest unused.
type cache struct {
	mu     sync.Mutex
	room   int // bytes still free
	order  list.List
	index  map[any]*list.Element
	making map[any]chan struct{} // each is closed when its part is made
}

type entry struct {
	key, part any
	bytes     int
}

// part is anything that can be cached. It is never changed once made.
type part interface{ Bytes() int }

func newCache(bytes int) *cache {
	return &cache{room: bytes, index: map[any]*list.Element{}, making: map[any]chan struct{}{}}
}

// cached returns the part under a key, making it if need be. Each sort of part has its own type of key.
func cached[K comparable, P part](c *cache, key K, create func() P) P {
	found, making := c.get(key)
	for ; making != nil; found, making = c.get(key) {
		<-making // Both sides' maps are drawn at once, and lack the same parts.
	}
	if found != nil {
		return found.(P)
	}
	defer c.made(key)
	p := create()
	const overhead = 400 // of a key and its place in the index
	c.put(entry{key, p, p.Bytes() + overhead})
	return p
}

// get returns a part, or what to wait for if another is making it. Given neither, the caller must make it.
func (c *cache) get(key any) (found any, making chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.index[key]; e != nil {
		c.order.MoveToFront(e)
		return e.Value.(entry).part, nil
	}
	if making = c.making[key]; making == nil {
		c.making[key] = make(chan struct{})
	}
	return nil, making
}

func (c *cache) made(key any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.making[key])
	delete(c.making, key)
}

func (c *cache) put(e entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.index[e.key] = c.order.PushFront(e)
	for c.room -= e.bytes; c.room < 0; {
		old := c.order.Remove(c.order.Back()).(entry)
		delete(c.index, old.key)
		c.room += old.bytes
	}
}
