package army

import "adjutant/rules/internal/data"

// Ranges is a range chart: what small arms and guns do at each distance.
type Ranges struct{ smallArms, guns []band }

// band is a weapon's effect at ranges up to upTo.
type band struct{ upTo, effect int }

// LoadRanges reads [range], whose rows are pairs of a range and its effect.
func LoadRanges(set *data.Set, farthest int, effect func(row *data.Row, i int) int) Ranges {
	rows := set.Chart("range", "small-arms", "artillery")
	read := func(row *data.Row) (bands []band) {
		for i, least := 1, 1; i < max(3, row.Len()); i += 2 {
			bands = append(bands, band{row.Int(i, least, farthest), effect(row, i+1)})
			least = bands[len(bands)-1].upTo + 1
		}
		return bands
	}
	return Ranges{read(rows["small-arms"]), read(rows["artillery"])}
}

func (r *Ranges) bands(k Kind) []band {
	if k == Artillery {
		return r.guns
	}
	return r.smallArms
}

// Longest is the longest range of a kind's weapons.
func (r *Ranges) Longest(k Kind) int {
	bands := r.bands(k)
	return bands[len(bands)-1].upTo
}

// Effect is the chart's entry for a kind's weapons at a distance, and 0 beyond their range.
func (r *Ranges) Effect(k Kind, distance int) int {
	for _, b := range r.bands(k) {
		if distance <= b.upTo {
			return b.effect
		}
	}
	return 0
}
