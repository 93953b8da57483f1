package config

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/adjudicator"
)

func TestWebIsOffUnlessItsTableIsThere(t *testing.T) {
	for table, want := range map[string]adjudicator.Web{
		"": {},
		"[web]\nlisten = '127.0.0.1:8080'\nurl = 'https://club.example.test'":   {Listen: "127.0.0.1:8080", URL: "https://club.example.test"},
		"[web]\nlisten = ':8080'\nurl = ' https://example.test:8443/~ann/war/'": {Listen: ":8080", URL: "https://example.test:8443/~ann/war"},
		"[web]\nlisten = '[::1]:8080'\nurl = 'http://[::1]:8080/'":              {Listen: "[::1]:8080", URL: "http://[::1]:8080"},
	} {
		if c, _, err := load(t, sample+table); err != nil || c.Web != want {
			t.Errorf("%q: got %+v, %v", table, c, err)
		}
	}
}

func TestMistakesUnderWeb(t *testing.T) {
	const listen, url = "127.0.0.1:8080", "https://club.example.test"
	for _, test := range []struct{ listen, url, want string }{
		{"", url, "listen"}, {"8080", url, "a host and a port"}, {"127.0.0.1:http", url, "a host and a port"}, {":70000", url, "a host and a port"},
		{"127.0.0.1:9463", url, "the monitor's port"}, {":9463", url, "the monitor's port"},
		{listen, "", "url is missing"}, {listen, "club.example.test", "url must be"}, {listen, "ftp://club.example.test", "url must be"},
		{listen, url + "/?a=b", "url must be"}, {listen, url + "/#a", "url must be"}, {listen, url + "/../a", "url must be"}, {listen, url + "/a b", "url must be"},
		{listen, "https://ann:hunter2@club.example.test", "no login"}, {listen, "https://klüb.example.test", "ASCII"}, {listen, url + strings.Repeat("/a", 100), "200"},
	} {
		_, _, err := load(t, fmt.Sprintf("monitor = '127.0.0.1:9463'\n%s[web]\nlisten = %q\nurl = %q\n", sample, test.listen, test.url))
		if err == nil || !strings.Contains(err.Error(), "under [web], ") || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
