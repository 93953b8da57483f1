package config

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"

	"adjutant/adjudicator"
)

// webTable is the [web] table as written.
type webTable struct {
	Listen string `toml:"listen"`
	URL    string `toml:"url"`
}

// plainURL matches an address that a path can be added to, and that no mail header or mail program will alter.
var plainURL = regexp.MustCompile(`^(?i:https?)://([\w.-]+|\[[0-9A-Fa-f:.]+\])(:\d+)?(/[\w~-][\w.~-]*)*$`)

const longestURL = 200

// check returns the settings of the seats' pages, which are off if there is no table.
func (t *webTable) check(monitor string) (web adjudicator.Web, err error) {
	if t == nil {
		return web, nil
	}
	web.Listen, web.URL = strings.TrimSpace(t.Listen), strings.TrimRight(strings.TrimSpace(t.URL), "/")
	host, port, _ := net.SplitHostPort(web.Listen)
	number, err := strconv.ParseUint(port, 10, 16)
	monitorsHost, monitorsPort, _ := net.SplitHostPort(monitor)
	switch {
	case err != nil:
		return web, fmt.Errorf(`listen %q must be a host and a port, such as "127.0.0.1:8080"`, t.Listen)
	case number > 0 && port == monitorsPort && (host == monitorsHost || host == "" || monitorsHost == ""):
		return web, errors.New("listen has the monitor's port; the pages are public and the monitor is not, so give each its own")
	case web.URL == "":
		return web, errors.New(`url is missing; give the address at which players reach that port, such as "https://club.example.org"`)
	case !plainURL.MatchString(web.URL) || len(web.URL) > longestURL:
		return web, fmt.Errorf(`url must be such as "https://club.example.org" or "https://example.org/club": up to %d ASCII characters, with no login, "?" or "#"`, longestURL)
	}
	return web, nil
}
