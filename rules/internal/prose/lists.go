package prose

import (
	"cmp"
	"slices"
)

func keep[S ~[]E, E any](all S, wanted func(E) bool) (kept S) {
	for _, e := range all {
		if wanted(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// narrowed is keep, except that it keeps all if none is wanted.
func narrowed[S ~[]E, E any](all S, wanted func(E) bool) S {
	if kept := keep(all, wanted); kept != nil {
		return kept
	}
	return all
}

// product returns each head joined to each tail.
func product(heads []string, between string, tails []string) (all []string) {
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+between+tail)
		}
	}
	return all
}

// when returns some values if a condition holds, or else nil.
func when[E any](holds bool, values ...E) []E {
	if holds {
		return values
	}
	return nil
}

func some[E any](all []E, fits func(E) bool) bool { return slices.ContainsFunc(all, fits) }

func every[E any](all []E, fits func(E) bool) bool {
	return !some(all, func(e E) bool { return !fits(e) })
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// nth returns an element, or the zero value if the index is out of range.
func nth[E any](all []E, i int) (e E) {
	if i >= 0 && i < len(all) {
		e = all[i]
	}
	return e
}

func lastOf[E any](all []E) E { return nth(all, len(all)-1) }

func distinct[E cmp.Ordered](all []E) []E { return slices.Compact(slices.Sorted(slices.Values(all))) }
