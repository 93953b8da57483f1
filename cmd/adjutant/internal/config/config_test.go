package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = `address = "Referee@example.test"
data = "games"
hosts = ["Admin <admin@example.test>"]
poll = "30s"
[imap]
server = "imap.example.test:993"
password = "secret"
ca_file = "ca.pem"
[smtp]
server = "127.0.0.1:25"
security = "none"
`

func load(t *testing.T, text string) (*Config, string, error) {
	dir := t.TempDir()
	path := filepath.Join(dir, "adjutant.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	return c, dir, err
}

func TestLoad(t *testing.T) {
	windows := strings.ReplaceAll(sample, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{"Unix": sample, "Notepad": "\ufeff" + windows, "PowerShell": wide, "capitals": strings.Replace(sample, "none", "NONE", 1)} {
		c, dir, err := load(t, text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := fmt.Sprintln(c.Address, c.Hosts, c.Poll, c.IMAP.Security, c.IMAP.User, c.SMTP.User == "")
		if want := "referee@example.test [admin@example.test] 30s tls referee@example.test true\n"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		if c.Data != filepath.Join(dir, "games") || c.IMAP.CAFile != filepath.Join(dir, "ca.pem") {
			t.Errorf("%s: %s and %s are not beside the file", name, c.Data, c.IMAP.CAFile)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, test := range []struct{ from, to, want string }{
		{"password =", "pasword =", `line 7: unknown key "imap.pasword"`},
		{"[smtp]", "[smpt]", `line 9: unknown key "smpt"`},
		{`"secret"`, `secret`, "line 7: "},
		{` "games"`, "\u00a0\"games\"", "line 2: there is a curled quote or a non-breaking space"},
		{`"games"`, "“games”", "line 2: there is a curled quote"},
		{`"games"`, `"C:\games"`, "line 2: a backslash"},
		{`["Admin <admin@example.test>"]`, `"admin@example.test"`, "line 3: the value is of the wrong kind"},
		{`address = "Referee@example.test"`, "", "address is missing"},
		{"Referee@example.test", "referee", `"referee" is not a mail address`},
		{"admin@", "referee@", "own mailbox"},
		{"30s", "often", `poll "often"`},
		{":993", "", "under [imap], server"},
		{`password = "secret"`, "", "under [imap], give exactly one of"},
		{`ca_file = "ca.pem"`, `password_env = "X"`, "under [imap], give exactly one of"},
		{"127.0.0.1", "smtp.example.test", `under [smtp], security "none" would send the password`},
		{`poll = "30s"`, `monitor = "9463"`, `monitor "9463" must be a host and a port`},
		{`poll = "30s"`, `pgp_key = "adjutant.toml"`, "pgp_key: that is not one OpenPGP secret key"},
		{`security = "none"`, "per_day = -1", "per_minute and per_day must be"},
		{`ca_file = "ca.pem"`, "per_day = 1", `unknown key "imap.per_day"`},
		{"[smtp]", "[oauth]\n[smtp]", "under [oauth], client_id is missing"},
		{"[smtp]", "[oauth]\nclient_id = 'a'\nauth_url = 'http://login.example.test'\n[smtp]", "auth_url must be an https:// address"},
		{`"none"`, `"ssl"`, `security "ssl" must be`},
	} {
		_, _, err := load(t, strings.Replace(sample, test.from, test.to, 1))
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(strings.ReplaceAll(strings.ReplaceAll(err.Error(), "secret key", ""), "secret-keys", ""), "secret") {
			t.Errorf("%s: error = %v, want %q and no password", test.to, err, test.want)
		}
	}
}

func TestPasswords(t *testing.T) {
	t.Setenv("ADJUTANT_TEST_PASSWORD", "from the environment")
	for setting, want := range map[string]string{
		`password = "secret"`:                       "secret",
		`password_env = "ADJUTANT_TEST_PASSWORD"`:   "from the environment",
		`password_env = "ADJUTANT_TEST_UNSET"`:      "password_env names ADJUTANT_TEST_UNSET, which is not set",
		`password_command = "echo one&& echo two"`:  "one",
		`password_command = "echo secret&& exit 3"`: "password_command failed (exit status 3); run it by hand to see why",
		`password_command = "exit 0"`:               "password_command printed no password on its first line",
	} {
		c, _, err := load(t, strings.Replace(sample, `password = "secret"`, setting, 1))
		if err != nil {
			t.Fatal(err)
		}
		got, err := c.IMAP.Password(t.Context())
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", setting, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	_, dir, _ := load(t, sample)
	for _, test := range []struct{ dir, flag, env, want string }{
		{dir, "flag.toml", "env.toml", "flag.toml"},
		{dir, "", "env.toml", "env.toml"},
		{dir, "", "", "adjutant.toml"},
		{t.TempDir(), "", "", ""},
	} {
		t.Chdir(test.dir)
		t.Setenv("ADJUTANT_CONFIG", test.env)
		if got := Find(test.flag); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
