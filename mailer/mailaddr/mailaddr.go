// Package mailaddr compares mail addresses. It imports nothing of the project, so any package may use it.
package mailaddr

import "strings"

// Same reports whether two bare addresses in lower case are spellings of one address. Gmail ignores the dots in a
// name, and googlemail.com is gmail.com. In every other domain, even one that Google hosts, a dot can tell two people
// apart. A "+tag" always counts.
func Same(a, b string) bool { return a == b || canonical(a) == canonical(b) }

// Untagged returns a bare address without its "+tag".
func Untagged(address string) string {
	local, domain, _ := strings.Cut(address, "@")
	local, _, _ = strings.Cut(local, "+")
	return local + "@" + domain
}

func canonical(address string) string {
	local, domain, _ := strings.Cut(address, "@")
	if domain != "gmail.com" && domain != "googlemail.com" {
		return address
	}
	name, _, _ := strings.Cut(local, "+")
	return strings.ReplaceAll(name, ".", "") + local[len(name):] + "@gmail.com"
}
