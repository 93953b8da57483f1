package deadline

import (
	"strings"
	"testing"
	"time"
)

var noon = time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)

func hour(n int) time.Time { return noon.Add(time.Duration(n) * time.Hour) }

func TestReadSpan(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"3d": 72 * time.Hour, "1D12H": 36 * time.Hour, "90m": 90 * time.Minute, "2 weeks": 14 * day, "1.5 days": 36 * time.Hour,
		"1 week and 2 days": 9 * day, "2s": 2 * time.Second,
		"": 0, "3": 0, "0d": 0, "-1h": 0, "d": 0, "1d1d": 0, "1h1d": 0, "2 months": 0, "9999w": 0, "3d or so": 0,
	} {
		if got, err := ReadSpan(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("ReadSpan(%q) = %v, %v", text, got, err)
		}
	}
}

func TestSpell(t *testing.T) {
	for d, want := range map[time.Duration]string{0: "no time", day: "1 day", 21 * day: "21 days", 36*time.Hour + time.Minute: "1 day 12 hours"} {
		if got := Spell(d); got != want {
			t.Errorf("Spell(%v) = %q, want %q", d, got, want)
		}
	}
}

func TestRead(t *testing.T) {
	for settings, want := range map[[4]string]Terms{
		{}:                          {Late: Wait, Leave: 21 * day},
		{"3d"}:                      {3 * day, day, Wait, 21 * day},
		{"9d"}:                      {9 * day, day, Wait, 21 * day},
		{"6h"}:                      {6 * time.Hour, 2 * time.Hour, Wait, 21 * day},
		{"3d", "0", "Staff", "off"}: {3 * day, 0, Staff, 0},
	} {
		if got, err := Read(settings[0], settings[1], settings[2], settings[3]); got != want || err != nil {
			t.Errorf("%q: %+v, %v", settings, got, err)
		}
	}
	for settings, want := range map[[4]string]string{
		{"", "", "staff"}: "without a deadline", {"3d", "", "never"}: "wait or staff", {"3d", "soon"}: "not a time", {"0"}: "not a time",
	} {
		if _, err := Read(settings[0], settings[1], settings[2], settings[3]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", settings, err)
		}
	}
}

func TestZone(t *testing.T) {
	for name, want := range map[string]string{
		"America/New_York": "08:00", "america/new york": "08:00", "UTC-5": "07:00", "+05:30": "17:30", "utc": "12:00", "gmt+2": "14:00",
		"": "", "Local": "", "Mars/Olympus": "", "../etc/passwd": "", "+25": "",
	} {
		zone, err := Zone(name)
		if (err != nil) != (want == "") {
			t.Fatalf("Zone(%q): %v", name, err)
		}
		if err != nil {
			continue
		}
		if again, err := Zone(zone.String()); err != nil || noon.In(again).Format("15:04") != want {
			t.Errorf("Zone(%q) is %v: %v", name, zone, err)
		}
	}
}

var terms = Terms{Allowed: 3 * day, Grace: day}

func running3d() Timer {
	timer := terms.Start(noon)
	timer.Sent(noon)
	return timer
}

func TestAdvance(t *testing.T) {
	type tick struct {
		at    int // hours
		event Event
		next  int // 0 for no alarm
	}
	for name, ticks := range map[string][]tick{
		"on time":            {{48, Reminder, 72}, {72, Overdue, 96}, {96, Miss, 168}, {168, SecondMiss, 0}},
		"a jump at once":     {{900, Reminder, 924}, {924, Overdue, 948}},
		"a jump in grace":    {{48, Reminder, 72}, {72, Overdue, 96}, {900, Reprieve, 924}, {924, Overdue, 948}},
		"a jump after miss":  {{48, Reminder, 72}, {72, Overdue, 96}, {96, Miss, 168}, {900, Reprieve, 924}, {924, SecondMiss, 0}},
		"a host seldom runs": {{50, Reminder, 74}, {80, Reprieve, 104}, {110, Overdue, 134}, {140, Miss, 212}},
	} {
		timer := running3d()
		for _, r := range ticks {
			want := time.Time{}
			if r.next > 0 {
				want = hour(r.next)
			}
			if event := timer.Advance(terms, hour(r.at)); event != r.event || !timer.Alarm(terms).Equal(want) {
				t.Errorf("%s, hour %d: event %d, then the alarm at %v", name, r.at, event, timer.Alarm(terms))
			}
		}
	}
}

func TestTimeNotAtThePlayersDisposalIsGivenBack(t *testing.T) {
	for name, test := range map[string]struct {
		do  func(*Timer)
		due int
	}{
		"sent late": {func(t *Timer) { t.Sent(hour(10)); t.Sent(hour(20)) }, 82},
		"held": {func(t *Timer) {
			t.Sent(noon)
			t.Hold(terms, true, hour(5))
			t.Hold(terms, true, hour(9))
			t.Hold(terms, false, hour(105))
		}, 172},
		"sent while held":  {func(t *Timer) { t.Hold(terms, true, hour(5)); t.Sent(hour(10)); t.Hold(terms, false, hour(20)) }, 92},
		"held at the last": {func(t *Timer) { t.Sent(noon); t.Hold(terms, true, hour(71)); t.Hold(terms, false, hour(100)) }, 124},
		"held while away": {func(t *Timer) {
			*t = terms.Start(hour(50))
			t.Sent(noon)
			t.Hold(terms, true, hour(1))
			t.Hold(terms, false, hour(9))
		}, 122},
		"moved too far":     {func(t *Timer) { t.Sent(noon); t.Move(terms, -3*day, hour(1)) }, 25},
		"shifted by a mite": {func(t *Timer) { t.Sent(noon); t.Shift(terms, time.Hour, hour(71)) }, 73},
	} {
		timer := terms.Start(noon)
		if test.do(&timer); !timer.Shown(terms).Equal(hour(test.due)) {
			t.Errorf("%s: due %v, want %v", name, timer.Shown(terms), hour(test.due))
		}
	}
}
