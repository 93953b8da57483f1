package play

import (
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// Attachments says which files a person wants with his mail. They are kept under
// his address, so whoever takes over his seat begins with the defaults.
type Attachments struct {
	Pad  bool `json:"pad"`
	JSON bool `json:"json"`
}

func attachmentsKey(st *table.Seat) string { return "enclosures/" + string(st.Name) + "/" + st.Address }

func attachmentsOf(m *Match, st *table.Seat) (Attachments, error) {
	wanted := Attachments{Pad: true}
	err := m.getData(attachmentsKey(st), &wanted)
	return wanted, err
}

// switchPad obeys `pad on` and `pad off`. A pad that is switched on comes at once.
func switchPad(m *Match, st *table.Seat, rest string) (notice.Notice, error) {
	on := strings.EqualFold(rest, "on")
	m.messageTo(st).PadAsked = on
	return switched("The order pad", "pad", on), changeAttachments(m, st, func(e *Attachments) { e.Pad = on })
}

func switchJSON(m *Match, st *table.Seat, rest string) (notice.Notice, error) {
	on := strings.EqualFold(rest, "on")
	return switched("The JSON copy", "json", on), changeAttachments(m, st, func(e *Attachments) { e.JSON = on })
}

func switched(name, word string, on bool) notice.Notice {
	if on {
		return notice.Notice{Title: name + " is on", Text: fmt.Sprintf(`Send "%s off" to do without it.`, word)}
	}
	return notice.Notice{Title: name + " is off", Text: fmt.Sprintf(`Send "%s on" to have it again.`, word)}
}

func changeAttachments(m *Match, st *table.Seat, change func(*Attachments)) error {
	wanted, err := attachmentsOf(m, st)
	if err != nil {
		return err
	}
	change(&wanted)
	return m.putData(attachmentsKey(st), wanted)
}
