package prose

func keep[S ~[]E, E any](all S, wanted func(E) bool) (kept S) {
	for _, e := range all {
		if wanted(e) {
			kept = append(kept, e)
		}
	}
	return kept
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

func when(fits bool, forms ...string) []string {
	if fits {
		return forms
	}
	return nil
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}
