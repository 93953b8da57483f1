package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// obstruction is what blocks a line of sight.
type obstruction struct {
	rule, what string
	at         field.Cell
}

// blocked returns what stands between a firer, supposed to be in from, and a
// target's hex; its rule is empty if nothing does (B-8.0a, B-8.0b, B-8.0c).
func (b battle) blocked(firer *army.Unit, from, to field.Cell) obstruction {
	// Between level ends only higher ground blocks; otherwise so does ground as high as the higher end.
	ceiling := max(b.level(from), b.level(to))
	if b.level(from) == b.level(to) {
		ceiling++
	}
	blocks := func(c field.Cell) obstruction {
		switch cover := b.Field.At(c).Cover; {
		case c == field.Nowhere:
		case cover == field.Woods:
			return obstruction{"B-8.0d", "woods", c}
		case cover == field.Town:
			return obstruction{"B-8.0d", "the town", c}
		case b.level(c) >= ceiling:
			return obstruction{"B-8.0f", "the ground", c}
		case b.Holds(firer.Side, c) && b.Holder(c).ID != firer.ID && b.Field.Distance(c, to) == 1:
			return obstruction{"B-8.0e", b.Holder(c).Name, c}
		}
		return obstruction{}
	}
	var found obstruction
	b.Field.Between(from, to, func(one, other field.Cell) bool {
		if found = blocks(one); other != one && found.rule != "" && blocks(other).rule == "" {
			found = obstruction{}
		}
		return found.rule == ""
	})
	return found
}
