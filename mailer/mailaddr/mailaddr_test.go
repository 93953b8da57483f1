package mailaddr

import "testing"

func TestSame(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"r.e.lee@gmail.com", "relee@gmail.com"}:                   true,
		{"r.e.lee@gmail.com", "re.lee@googlemail.com"}:             true,
		{"r.lee+union@gmail.com", "rlee+union@gmail.com"}:          true,
		{"lee@example.test", "lee@example.test"}:                   true,
		{"rlee+union@gmail.com", "rlee@gmail.com"}:                 false,
		{"rlee+a.b@gmail.com", "rlee+ab@gmail.com"}:                false,
		{"r.lee@gmail.com", "r-lee@gmail.com"}:                     false,
		{"r.lee@example.test", "rlee@example.test"}:                false,
		{"rlee@gmail.com", "rlee@gmail.com.example.test"}:          false,
		{"r.lee@gmail.com.example.test", "rlee@gmail.com"}:         false,
		{"rlee@gmail.com", "rlee@gmail.com@example.test"}:          false,
		{"r.lee@example.test@gmail.com", "rlee@example.test"}:      false,
		{"r.lee@gmail.com@example.test", "rlee@gmail.com@example"}: false,
		{"", "@gmail.com"}: false,
	} {
		if Same(pair[0], pair[1]) != want || Same(pair[1], pair[0]) != want {
			t.Errorf("Same(%q, %q) is not %v", pair[0], pair[1], want)
		}
	}
}
