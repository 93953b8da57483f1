package main

const (
	red = 1 << iota
	blue
)

func within(n int) bool { return n > 0 && n < 3 }

func cost(n int) int { return min(n*2, 5) + 1 }

func colours(n int) int { return n & (red | blue) }

func odds(n int) (count int) {
	for i := range n {
		if i&1 == 0 {
			continue
		}
		count++
	}
	return count
}
