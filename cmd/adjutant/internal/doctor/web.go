package doctor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"syscall"
)

// web tries the port of the seats' pages, and warns if their links would travel in clear.
func (c *checker) web(context.Context) (string, error) {
	port, err := net.Listen("tcp", c.Web.Listen)
	switch {
	case err == nil:
		port.Close()
	case !errors.Is(err, syscall.EADDRINUSE):
		return "", fmt.Errorf("%w; under [web], give listen an address of this machine and a port above 1023", err)
	}
	link, _ := url.Parse(c.Web.URL) // The config has checked it.
	host, _, _ := net.SplitHostPort(c.Web.Listen)
	switch {
	case link.Scheme != "https" && !isLoopback(link.Hostname()):
		return "", warning{errors.New("url is not https, so anybody on the way can take a player's seat; docs/web.md says how to set up a proxy")}
	case !isLoopback(host):
		return "", warning{fmt.Errorf("%s can be reached from other machines, without TLS; unless the proxy is on one, listen on 127.0.0.1", c.Web.Listen)}
	case err != nil:
		return "", warning{fmt.Errorf("%s is in use; unless that is by the daemon, give listen another port", c.Web.Listen)}
	}
	return fmt.Sprintf("%s is free; links begin with %s", c.Web.Listen, c.Web.URL), nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
