package field

// scratch is the working memory of one search. It is pooled, because a turn
// makes hundreds of searches that each touch a small part of the field.
type scratch struct {
	round   uint64
	visits  []visit // by Cell; valid only where the round matches
	offered []Stop
	heap    []uint64 // each key has its priority in the high 32 bits, and an index into offered in the low
	settled Reach
}

type visit struct {
	round uint64
	bound int32 // a path to the cell is of use only if it costs less than this
	guess int32
}

// settled is the bound of a cell to which no cheaper path can be found.
const settled = -1

func (f *Field) takeScratch() *scratch {
	s, ok := f.scratch.Get().(*scratch)
	if !ok {
		s = &scratch{visits: make([]visit, len(f.cells))}
	}
	s.round++
	s.offered, s.heap, s.settled = s.offered[:0], s.heap[:0], s.settled[:0]
	return s
}

// visit returns what this search knows of a cell.
func (s *scratch) visit(c Cell, limit int, left estimate) *visit {
	v := &s.visits[c]
	if v.round != s.round {
		v.begin(s.round, c, limit, left)
	}
	return v
}

func (v *visit) begin(round uint64, c Cell, limit int, left estimate) {
	guess, least := 0, 0
	if left != nil {
		guess, least = left(c)
	}
	*v = visit{round, int32(max(0, limit-least+1)), int32(guess)}
}

// push and pop keep a binary heap by hand, because container/heap would allocate for each key.
func (s *scratch) push(v *visit, stop Stop) {
	v.bound = int32(stop.Cost)
	key := uint64(stop.Cost+int(v.guess))<<32 | uint64(len(s.offered))
	s.offered, s.heap = append(s.offered, stop), append(s.heap, key)
	i := len(s.heap) - 1
	for ; i > 0 && s.heap[(i-1)/2] > key; i = (i - 1) / 2 {
		s.heap[i] = s.heap[(i-1)/2]
	}
	s.heap[i] = key
}

func (s *scratch) pop() Stop {
	top, n := s.heap[0], len(s.heap)-1
	key, i := s.heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && s.heap[child+1] < s.heap[child] {
			child++
		}
		if key < s.heap[child] {
			break
		}
		s.heap[i], i = s.heap[child], child
	}
	s.heap[i], s.heap = key, s.heap[:n]
	return s.offered[uint32(top)]
}
