package doctor

import (
	"net"
	"strings"
	"testing"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/config"
)

func TestWeb(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, test := range []struct{ listen, url, mark, words string }{
		{"127.0.0.1:0", "https://club.example.test", "ok", "is free"},
		{"127.0.0.1:0", "http://localhost:8080", "ok", "is free"},
		{"127.0.0.1:0", "http://club.example.test", "note", "not https"},
		{":0", "https://club.example.test", "note", "without TLS"},
		{taken.Addr().String(), "https://club.example.test", "note", "in use"},
		{"127.0.0.1:99999", "https://club.example.test", "FAIL", "under [web]"},
	} {
		var out strings.Builder
		c := &checker{Config: &config.Config{Host: adjudicator.Host{Web: adjudicator.Web{Listen: test.listen, URL: test.url}}}, out: &out}
		if c.check(t.Context(), "web", c.web); !strings.HasPrefix(out.String(), test.mark) || !strings.Contains(out.String(), test.words) {
			t.Errorf("%+v: %s", test, &out)
		}
	}
}
