package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
)

// mostAliases is how many other addresses one seat may write from.
const mostAliases = 5

func setZone(m *Match, st *table.Seat, name string) (notice.Notice, error) {
	zone, err := deadline.Zone(name)
	if err != nil {
		return notice.Notice{}, err
	}
	st.Zone = zone.String()
	m.effects.Zones = map[string]string{st.Address: st.Zone}
	return notice.Notice{Title: "Time zone set", Text: fmt.Sprintf("This game now gives you its times in %s, where it is %s.", zone, st.When(m.Now))}, nil
}

// setAlias obeys `alias ADDR` and `alias ADDR off`. Nothing is ever sent to an alias, so it needs no confirming.
func setAlias(m *Match, st *table.Seat, rest string) (n notice.Notice, err error) {
	rest, off := strings.CutSuffix(strings.ToLower(rest), " off")
	address, err := command.Address(rest, m.env.Address)
	i := slices.IndexFunc(st.Aliases, func(alias string) bool { return mailaddr.Same(alias, address) })
	switch {
	case err != nil:
		return n, err
	case off && i < 0:
		return n, fmt.Errorf("%s is no alias of yours", address)
	case off:
		st.Aliases = slices.Delete(st.Aliases, i, i+1)
		return notice.Notice{Title: "Alias removed", Text: "Mail from " + address + " no longer counts for your seat."}, nil
	case slices.ContainsFunc(m.Seats, func(other *table.Seat) bool {
		return !mailaddr.Same(other.Address, st.Address) && other.WritesFrom(address)
	}):
		return n, fmt.Errorf("%s belongs to another seat in this game", address)
	case st.WritesFrom(address):
	case len(st.Aliases) == mostAliases:
		return n, fmt.Errorf(`you have %d aliases already; remove one with "alias %s off"`, mostAliases, st.Aliases[0])
	default:
		st.Aliases = append(st.Aliases, address)
	}
	return notice.Notice{
		Title: "Alias added",
		Text:  fmt.Sprintf("Mail from %s now counts for your seat, if it carries your ticket. Answers still go to %s.", address, st.Address),
	}, nil
}

// takeLeave obeys `away TIME` and `away off`.
func takeLeave(m *Match, st *table.Seat, span string) (n notice.Notice, err error) {
	if err := m.TakeLeave(st, span, m.Now); err != nil {
		return n, err
	}
	told := func(reader *table.Seat) notice.Notice {
		who, whose := "The "+st.Title()+" is", "His"
		if reader == st {
			who, whose = "You are", "Your"
		}
		if !st.Back.After(m.Now) {
			return notice.Notice{Title: who + " back", Text: "Deadlines run as usual again."}
		}
		return notice.Notice{Title: who + " away", Text: whose + " clock stands still until " + reader.When(st.Back) + "."}
	}
	m.tellOthers(st, told)
	n = told(st)
	n.Text += " You have " + deadline.Spell(m.Terms.Leave-st.Away) + " of leave left."
	return n, nil
}

// unconfirmedLeave refuses an `away` that may be the text of an automatic reply. No such reply writes a time
// as "14d", or has a good order among its other lines.
func unconfirmedLeave(m *Match, st *table.Seat, c command.Line, others []string) error {
	if !m.in.MayBeAutomatic || !c.SpellsOutLeave() || slices.ContainsFunc(m.Check(st.Name, others).Lines, isGoodOrder) {
		return nil
	}
	example := "5d"
	if span, err := deadline.ReadSpan(strings.TrimPrefix(strings.ToLower(c.Rest), "for ")); err == nil && span%(24*time.Hour) == 0 {
		example = fmt.Sprintf("%dd", span/(24*time.Hour))
	}
	return fmt.Errorf(`this reads like an automatic reply, so no leave was taken; to take it, write the time short, as in "away %s"`, example)
}

// Attachments says which files a person wants with his mail, and how long he wants it. They are kept under
// his address, so whoever takes over his seat begins with the defaults.
type Attachments struct {
	Pad   bool `json:"pad"`
	JSON  bool `json:"json"`
	Brief bool `json:"brief,omitempty"`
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
	return switched("The order pad", "pad", on), changeAttachments(m, st, func(a *Attachments) { a.Pad = on })
}

func switchJSON(m *Match, st *table.Seat, rest string) (notice.Notice, error) {
	on := strings.EqualFold(rest, "on")
	return switched("The JSON copy", "json", on), changeAttachments(m, st, func(a *Attachments) { a.JSON = on })
}

// setReports obeys `reports brief` and `reports full`.
func setReports(m *Match, st *table.Seat, rest string) (notice.Notice, error) {
	brief := strings.EqualFold(rest, "brief")
	n := notice.Notice{Title: "Reports are full", Text: `Send "reports brief" for short ones.`}
	if brief {
		n = notice.Notice{Title: "Reports are brief", Text: `Send "reports full" to have every roll and reach again.`}
	} else if !strings.EqualFold(rest, "full") {
		return n, errors.New(`write "reports brief" or "reports full"`)
	}
	return n, changeAttachments(m, st, func(a *Attachments) { a.Brief = brief })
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
