package journal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
)

// dice rolls for one entry, and remembers what it rolled.
type dice struct {
	seed   string
	stream int
	rolled []int
	sides  []int
}

// Roll draws from HMAC-SHA256(seed, "ENTRY:ROLL:TRY"). A draw from the uneven
// top of the range is thrown away, so that every face is equally likely.
func (d *dice) Roll(sides int) int {
	n := uint64(sides)
	for try := 0; ; try++ {
		if x := draw(d.seed, fmt.Sprintf("%d:%d:%d", d.stream, len(d.rolled), try)); x < math.MaxUint64-math.MaxUint64%n {
			face := int(x%n) + 1
			d.rolled, d.sides = append(d.rolled, face), append(d.sides, sides)
			return face
		}
	}
}

func draw(seed, message string) uint64 {
	mac := hmac.New(sha256.New, []byte(seed))
	mac.Write([]byte(message))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}
