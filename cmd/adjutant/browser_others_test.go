//go:build browser

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// Firefox and WebKit are driven by the two forms of the WebDriver standard, of which these tests need only a few commands.

type object = map[string]any

// launch starts a browser with a home of its own, and ends it and its children with the test.
func launch(t *testing.T, home, program string, args ...string) io.Reader {
	t.Helper()
	cmd := exec.Command(program, args...) //nolint:noctx // The whole group is ended below.
	// Whatever it might ask of the network goes to a port where nothing listens.
	cmd.Env = append(os.Environ(), "HOME="+home, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "http_proxy=http://127.0.0.1:1", "https_proxy=http://127.0.0.1:1", "no_proxy=127.0.0.1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	said, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
	})
	return said
}

// home is a folder for a browser, whose children may still write in it as it is removed.
func home(t *testing.T) string {
	dir, err := os.MkdirTemp("", "browser") //nolint:usetesting // A file left behind must not fail the test.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func pointerActions(spots []spot) []object {
	var actions []object
	for i, s := range spots {
		if actions = append(actions, object{"type": "pointerMove", "x": int(s.X), "y": int(s.Y), "duration": 0}); i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	return []object{{"type": "pointer", "id": "mouse", "actions": append(actions, object{"type": "pointerUp", "button": 0})}}
}

func keyActions(text string) []object {
	var actions []object
	for _, r := range strings.ReplaceAll(text, "\n", "\ue007") {
		actions = append(actions, object{"type": "keyDown", "value": string(r)}, object{"type": "keyUp", "value": string(r)})
	}
	return []object{{"type": "key", "id": "keys", "actions": actions}}
}

type firefox struct {
	socket *websocket.Conn
	tab    string
	last   int
}

// firefoxSettings add to those of Firefox's remote agent, which switch off its updates and its background traffic.
const firefoxSettings = `user_pref("app.update.disabledForTesting", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", 1);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", 1);
user_pref("ui.prefersReducedMotion", 1);
`

func openFirefox(t *testing.T) browser {
	t.Parallel()
	const origin = "http://127.0.0.1"
	f, dir := &firefox{}, home(t)
	b := browser{startSandbox(t, t.TempDir()), f}
	b.must(os.WriteFile(filepath.Join(dir, "user.js"), []byte(firefoxSettings), 0o600))
	said := launch(t, dir, "firefox-esr", "--headless", "--no-remote", "--profile", dir, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	for lines := bufio.NewScanner(said); f.socket == nil; {
		if !lines.Scan() {
			t.Fatal("Firefox ended before it listened")
		}
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			socket, err := websocket.Dial(address+"/session", "", origin)
			b.must(err)
			f.socket = socket
		}
	}
	go io.Copy(io.Discard, said) //nolint:errcheck // It ends with Firefox.
	var tree struct{ Contexts []struct{ Context string } }
	b.must(f.call("session.new", object{"capabilities": object{}}, nil))
	b.must(f.call("browsingContext.getTree", object{}, &tree))
	f.tab = tree.Contexts[0].Context
	b.must(f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 390, "height": 720}}, nil))
	return b
}

func (f *firefox) call(method string, params object, result any) error {
	f.last++
	err := websocket.JSON.Send(f.socket, object{"id": f.last, "method": method, "params": params})
	answer := struct {
		ID      int
		Message string
		Result  any
	}{Result: result}
	for err == nil && answer.ID != f.last {
		err = websocket.JSON.Receive(f.socket, &answer)
	}
	if answer.Message != "" {
		return fmt.Errorf("%s: %s", method, answer.Message)
	}
	return err
}

func (f *firefox) visit(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) run(script string) (string, error) {
	var got struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": script, "target": object{"context": f.tab}, "awaitPromise": true}, &got)
	if got.ExceptionDetails != nil {
		return "", fmt.Errorf("the script threw %s", got.ExceptionDetails.Text)
	}
	return got.Result.Value, err
}

func (f *firefox) stroke(spots ...spot) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": pointerActions(spots)}, nil)
}

func (f *firefox) keys(text string) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": keyActions(text)}, nil)
}

// A webKit is the address of its session.
type webKit string

func openWebKit(t *testing.T) browser {
	t.Parallel()
	b := browser{runningSandbox: startSandbox(t, t.TempDir())}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	b.must(err)
	_, port, _ := net.SplitHostPort(free.Addr().String())
	free.Close()
	go io.Copy(io.Discard, launch(t, home(t), "xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", "--port="+port)) //nolint:errcheck // It ends with WebKit.
	driver := webKit("http://127.0.0.1:" + port)
	for start := time.Now(); driver.call("/status", nil, nil) != nil && time.Since(start) < time.Minute; {
		time.Sleep(100 * time.Millisecond)
	}
	var session struct{ SessionID string }
	b.must(driver.call("/session", object{"capabilities": object{}}, &session))
	b.engine = driver + webKit("/session/"+session.SessionID)
	return b
}

func (w webKit) call(path string, params object, result any) (err error) {
	var response *http.Response
	client := http.Client{Timeout: time.Minute}
	if body, _ := json.Marshal(params); params == nil {
		response, err = client.Get(string(w) + path) //nolint:noctx // The client has a timeout.
	} else {
		response, err = client.Post(string(w)+path, "application/json", bytes.NewReader(body)) //nolint:noctx // The same.
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		said, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s: %s", path, said)
	}
	return json.NewDecoder(response.Body).Decode(&struct{ Value any }{result})
}

func (w webKit) visit(url string) error { return w.call("/url", object{"url": url}, nil) }

func (w webKit) run(script string) (got string, err error) {
	err = w.call("/execute/sync", object{"script": "return " + script, "args": []any{}}, &got)
	return got, err
}

func (w webKit) stroke(spots ...spot) error {
	return w.call("/actions", object{"actions": pointerActions(spots)}, nil)
}

func (w webKit) keys(text string) error {
	return w.call("/actions", object{"actions": keyActions(text)}, nil)
}
