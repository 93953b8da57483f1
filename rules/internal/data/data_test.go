package data

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

// read loads a.txt from pairs of a name and a text.
func read(t *testing.T, pairs ...string) *Set {
	t.Helper()
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	set, err := Read(files, "a.txt")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func fields(rows []*Row) (all [][]string) {
	for _, row := range rows {
		all = append(all, row.Fields)
	}
	return all
}

func TestEditorsDoNotChangeAFile(t *testing.T) {
	const plain = "title: Devil's Den\n\n[places]\n# a remark\nsite \"Devil's Den\" -1 # another\n  B22.25\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"plain":        plain,
		"Notepad":      "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"old Mac":      strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":       utf16,
		"Windows-1252": strings.ReplaceAll(plain, "'", "\x92"),
		"Word":         "Title : Devil’s\u00a0Den\n[ Places ]\nsite “Devil’s Den” –1\n\tB22.25",
		"no spaces":    "title:Devil's Den\n[places]\nsite\t\"Devil's Den\"\t-1\tB22.25",
	} {
		set := read(t, "a.txt", text)
		title, rows := set.Need("title").Text(0), fields(set.Table("places"))
		if want := [][]string{{"site", "Devil's Den", "-1", "B22.25"}}; title != "Devil's Den" || !reflect.DeepEqual(rows, want) || set.Err() != nil {
			t.Errorf("%s: title %q, rows %q, faults %v", name, title, rows, set.Err())
		}
	}
}

func TestALaterFileCorrectsAnEarlier(t *testing.T) {
	set := read(t,
		"a.txt", "use: sub\\b.txt\nfirst: union\n[morale]\nGreen 6\n",
		"sub/b.txt", "first: confederate\n[morale]\ngreen 5\nelite 9\n")
	chart := set.Chart("morale", "green", "elite")
	if first, green, elite := set.Need("first").Text(0), chart["green"].Int(1, 1, 10), chart["elite"].Int(1, 1, 10); first != "union" || green != 6 || elite != 9 {
		t.Errorf("first %s, green %d, elite %d; want union, 6, 9", first, green, elite)
	}
	if got, want := set.Print("morale", "Morale").Lines, []string{"Green 6", "elite 9"}; !reflect.DeepEqual(got, want) {
		t.Errorf("the chart is printed as %q, want %q", got, want)
	}
	if set.Err() != nil || len(set.Files) != 2 {
		t.Errorf("%d files, faults %v", len(set.Files), set.Err())
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	first := func(s *Set) *Row { return s.Table("t")[0] }
	for _, c := range []struct {
		text string
		use  func(*Set)
		want string
	}{
		{"\ntitle McPherson", nil, `a.txt line 2: expected "key: value" or a [heading], but found "title"`},
		{"[t]\n\"open", nil, "a.txt line 2: a quotation mark is not closed"},
		{"use: a.txt", nil, "a.txt line 1: a.txt is used twice"},
		{"use: b.txt", nil, "a.txt line 1: b.txt: file does not exist"},
		{"use: ../b.txt", nil, "a.txt line 1: ../b.txt must lie in the scenario's own folder, or below it"},
		{"", func(s *Set) { s.Need("first").Side(0) }, `a.txt: the setting "first:" is missing`},
		{"frist: union", func(s *Set) { s.Setting("first"); s.RefuseUnread() }, `a.txt line 1: "frist" means nothing here. Did you mean first?`},
		{"[t]\n1\n\n 2\n 30", func(s *Set) { first(s).Int(2, 1, 9) }, `a.txt line 5: "30" should be a whole number from 1 to 9`},
		{"[t]\n1", func(s *Set) { first(s).Int(1, 1, 9); first(s).Word(2) }, "a.txt line 2: the row ends too soon: it needs at least 2 fields"},
		{"[t]\n1 2", func(s *Set) { first(s).End(1) }, `a.txt line 2: "2" is one field too many`},
		{"[t]\nrebel", func(s *Set) { first(s).Side(0) }, `a.txt line 2: "rebel" should be union or confederate`},
		{"[t]\n1/4", func(s *Set) { first(s).Parts(0, 6) }, `a.txt line 2: "1/4" should be a whole number, or a fraction that is a multiple of 1/6`},
		{"[t]\n1/0", func(s *Set) { first(s).Parts(0, 6) }, `a.txt line 2: "1/0" should be a whole number, or a fraction that is a multiple of 1/6`},
		{"[t]\ngreen 5", func(s *Set) { s.Chart("t", "green", "elite")["elite"].Int(1, 1, 9) }, `a.txt: [t] needs a row for "elite"`},
	} {
		set := read(t, "a.txt", c.text)
		if c.use != nil {
			c.use(set)
		}
		if err := set.Err(); err == nil || err.Error() != c.want {
			t.Errorf("%q: got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestParts(t *testing.T) {
	row := read(t, "a.txt", "[t]\n0 2 1/2 2/3 4/2").Table("t")[0]
	for i, want := range []int{0, 12, 3, 4, 12} {
		if got := row.Parts(i, 6); got != want {
			t.Errorf("%s is %d sixths, want %d", row.Word(i), got, want)
		}
	}
}
