package report

import (
	"fmt"
	"strings"
	"unicode"

	"adjutant/rules"
)

// maxArrivals is how many bodies of reinforcements are named for each side.
const maxArrivals = 6

func (w writer) score() {
	w.section(styleHeading, "Score", func() {
		for _, side := range w.sides() {
			for _, s := range where(w.view.Scores, func(s rules.Score) bool { return s.Side == side }) {
				var parts []string
				for _, part := range s.Parts {
					parts = append(parts, pointsAndReason(part.By, part.Why))
				}
				b := w.add(styleItem, side.Title()+": "+count(s.Points, "point")+".", w.menLost(s))
				b.note(strings.Join(parts, ", ")).side = side
			}
		}
		for _, side := range append(w.sides(), "") {
			w.objectives(side)
		}
	})
}

// pointsAndReason gives points and their reason. It puts "for" before a reason that begins with a number.
func pointsAndReason(points int, why string) string {
	if strings.IndexFunc(why, unicode.IsDigit) == 0 {
		why = "for " + why
	}
	return fmt.Sprintf("%+d %s", points, why)
}

// menLost gives a side's casualties. History's are added only at the end, when the two can be compared.
func (w writer) menLost(s rules.Score) string {
	switch {
	case s.Lost < 0:
		return "Losses not known."
	case w.view.Outcome != nil && s.History > 0:
		return fmt.Sprintf("Lost %s, against %s in history.", men(s.Lost), Thousands(s.History))
	case s.Lost > 0:
		return "Lost " + men(s.Lost) + "."
	}
	return ""
}

func (w writer) objectives(holder rules.Side) {
	var held []string
	for _, o := range w.view.Objectives {
		switch {
		case o.Holder != holder:
		case o.Worth == [2]int{}: // It counts in some other way.
			held = append(held, o.Name)
		default:
			held = append(held, fmt.Sprintf("%s (%s)", o.Name, w.worth(o)))
		}
	}
	if held == nil {
		return
	}
	who := "nobody"
	if holder != "" {
		who = w.sideName(holder, "you")
	}
	w.add(styleItem, "", "Held by "+who+": "+list(held, "and")+".").side = holder
}

func (w writer) worth(o rules.Objective) string {
	if o.Worth[0] == o.Worth[1] {
		return count(o.Worth[0], "point")
	}
	sides := where(w.sides(), func(s rules.Side) bool { return o.Worth[s.Index()] != 0 })
	says := count(o.Worth[sides[0].Index()], "point") + " to " + w.sideName(sides[0], "you")
	if len(sides) > 1 && w.side != "" {
		says += fmt.Sprintf(", %d to them", o.Worth[sides[1].Index()])
	} else if len(sides) > 1 {
		says += fmt.Sprintf(", %d to %s", o.Worth[sides[1].Index()], w.sideName(sides[1], ""))
	}
	return says
}

func (w writer) arrivals() {
	w.section(styleHeading, "Arrivals due", func() {
		for _, side := range w.sides() {
			due := where(w.view.Arrivals, func(a rules.Arrival) bool { return a.Side == side })
			whose := side.Title()
			if side == w.side {
				whose = "Yours"
			}
			for _, a := range due[:min(len(due), maxArrivals)] {
				// The banner has given today's date.
				when := a.Clock
				if day, _, ok := strings.Cut(w.view.Clock, ", "); ok {
					when = strings.TrimPrefix(when, day+", ")
				}
				b := w.add(styleItem, whose+", "+when+":", list(a.Units, "and")+" by "+a.Entry+".")
				b.mark(side, keepOwnPiece)
			}
			if later := due[min(len(due), maxArrivals):]; len(later) > 0 {
				pieces := 0
				for _, a := range later {
					pieces += len(a.Units)
				}
				w.add(styleItem, whose+", later:", count(pieces, "more piece")+" by "+later[len(later)-1].Clock+".").side = side
			}
		}
	})
}
