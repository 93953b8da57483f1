package setup

import "testing"

func TestMeantTime(t *testing.T) {
	now, _ := parseDateTime("July 1 9:00am")
	for text, want := range map[string]string{
		"2:00": "July 1, 2:00pm", "11:00": "July 1, 11:00am", "12:30": "July 1, 12:30pm", "8:00": "July 1, 8:00pm",
		"02:00": "July 2, 2:00am", "2:00am": "July 2, 2:00am", "14:00": "July 1, 2:00pm", "noon": "July 1, 12:00pm",
		"July 2 11:00": "July 2, 11:00am", "July 2 2:00pm": "July 2, 2:00pm", "July 2 2:00": "", "soon 2:00": "",
	} {
		got := ""
		if when, ok := MeantTime(now, text); ok {
			got = Turn{Time: when}.Clock()
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}
