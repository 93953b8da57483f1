package adjudicator

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/report"
)

// mostAliases is how many other addresses one seat may write from.
const mostAliases = 5

func (s *sitting) setZone(st *seat, name string) (report.Notice, error) {
	zone, err := deadline.Zone(name)
	if err != nil {
		return report.Notice{}, err
	}
	st.Zone = zone.String()
	return report.Notice{Title: "Time zone set", Text: fmt.Sprintf("This game now gives you its times in %s, where it is %s.", zone, st.when(s.now))}, nil
}

// alias obeys `alias ADDR` and `alias ADDR off`. Nothing is ever sent to an alias, so it needs no confirming.
func (s *sitting) alias(st *seat, rest string) (n report.Notice, err error) {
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
		return report.Notice{Title: "Alias removed", Text: "Mail from " + address + " no longer counts for your seat."}, nil
	case slices.ContainsFunc(s.Seats, func(other *seat) bool { return other.Address != st.Address && other.writesFrom(address) }):
		return n, fmt.Errorf("%s belongs to another seat in this game", address)
	case st.writesFrom(address):
	case len(st.Aliases) == mostAliases:
		return n, fmt.Errorf(`you have %d aliases already; remove one with "alias %s off"`, mostAliases, st.Aliases[0])
	default:
		st.Aliases = append(st.Aliases, address)
	}
	return report.Notice{
		Title: "Alias added",
		Text:  fmt.Sprintf("Mail from %s now counts for your seat, if it carries your ticket. Answers still go to %s.", address, st.Address),
	}, nil
}

// away puts a player's deadlines off, out of his allowance; `away off` gives back what is unused.
func (s *sitting) away(st *seat, rest string) (n report.Notice, err error) {
	unused := max(0, st.Back.Sub(s.now))
	span := -unused
	if rest = strings.TrimPrefix(strings.ToLower(rest), "for "); rest != "off" {
		span, err = deadline.ReadSpan(rest)
	}
	switch left := s.Terms.Leave - st.Away; {
	case err != nil:
		return n, err
	case s.Terms.Allowed == 0:
		return n, errors.New(`this game has no deadlines to put off; "say" tells your opponent`)
	case span == 0:
		return n, errors.New("you are not away")
	case span > left:
		return n, fmt.Errorf("you have %s of leave left; the referee can give you more time", deadline.Spell(left))
	}
	st.Away, st.Back = st.Away+span, s.now.Add(unused+span)
	st.Timer.Shift(s.Terms, span, s.now)
	s.tellOthers(st, func(reader *seat) report.Notice { return absence("The "+st.title()+" is", span, reader.when(st.Back)) })
	n = absence("You are", span, st.when(st.Back))
	n.Text += " You have " + deadline.Spell(s.Terms.Leave-st.Away) + " of leave left."
	return n, nil
}

func absence(who string, span time.Duration, until string) report.Notice {
	if span < 0 {
		return report.Notice{Title: who + " back", Text: "Deadlines run as usual again."}
	}
	return report.Notice{Title: who + " away", Text: "That side's deadlines are put off, and its clock runs again from " + until + "."}
}
