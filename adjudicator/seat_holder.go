package adjudicator

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/notice"
)

// mostAliases is how many other addresses one seat may write from.
const mostAliases = 5

// zoneKey notes the zone that an address chose last, for the games that it joins later.
func zoneKey(address string) string { return "zone/" + address }

func (s *sitting) setZone(st *seat, name string) (notice.Notice, error) {
	zone, err := deadline.Zone(name)
	if err != nil {
		return notice.Notice{}, err
	}
	st.Zone = zone.String()
	s.change.Notes = map[string][]byte{zoneKey(st.Address): []byte(st.Zone)}
	return notice.Notice{Title: "Time zone set", Text: fmt.Sprintf("This game now gives you its times in %s, where it is %s.", zone, st.When(s.now))}, nil
}

// alias obeys `alias ADDR` and `alias ADDR off`. Nothing is ever sent to an alias, so it needs no confirming.
func (s *sitting) alias(st *seat, rest string) (n notice.Notice, err error) {
	rest, off := strings.CutSuffix(strings.ToLower(rest), " off")
	address, err := s.readAddress(rest)
	i := slices.Index(st.Aliases, address)
	switch {
	case err != nil:
		return n, err
	case off && i < 0:
		return n, fmt.Errorf("%s is no alias of yours", address)
	case off:
		st.Aliases = slices.Delete(st.Aliases, i, i+1)
		return notice.Notice{Title: "Alias removed", Text: "Mail from " + address + " no longer counts for your seat."}, nil
	case slices.ContainsFunc(s.Seats, func(other *seat) bool { return other.Address != st.Address && other.WritesFrom(address) }):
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

func (s *sitting) away(st *seat, span string) (n notice.Notice, err error) {
	if err := s.TakeLeave(st, span, s.now); err != nil {
		return n, err
	}
	told := func(reader *seat) notice.Notice {
		who, whose := "The "+st.Title()+" is", "His"
		if reader == st {
			who, whose = "You are", "Your"
		}
		if !st.Back.After(s.now) {
			return notice.Notice{Title: who + " back", Text: "Deadlines run as usual again."}
		}
		return notice.Notice{Title: who + " away", Text: whose + " clock stands still until " + reader.When(st.Back) + "."}
	}
	s.tellOthers(st, told)
	n = told(st)
	n.Text += " You have " + deadline.Spell(s.Terms.Leave-st.Away) + " of leave left."
	return n, nil
}
