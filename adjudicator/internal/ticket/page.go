package ticket

import (
	"crypto/rand"
	"regexp"
	"slices"
	"strings"
)

// PagesPath is the path under which all the seats' pages are served.
const PagesPath = "/seat/"

// tokenPrefix lets a token be found in any text, whichever game or seat it is for.
const tokenPrefix = "pg_"

// link matches a token, and the whole of a link that holds one. A mail filter may have wrapped ours in its own.
var link = regexp.MustCompile(`(?i)[<\[(]?https?://\S*` + token + `\S*|` + token)

const token = tokenPrefix + `[a-z2-7]{26}`

// NewToken returns the secret of a seat's page, which has 130 random bits. Unlike a ticket, it outlasts a prompt.
func NewToken() string { return tokenPrefix + strings.ToLower(rand.Text()[:26]) }

// Link returns the address of a seat's page.
func Link(url, game, secret string) string { return url + PagesPath + game + "/" + secret }

func withoutLinks(lines []string) []string {
	cut := slices.Clone(lines)
	for i, line := range cut {
		if strings.Contains(line, "_") { // A token has one and few lines do, so most need no search.
			cut[i] = strings.TrimSpace(link.ReplaceAllString(line, ""))
		}
	}
	return cut
}
