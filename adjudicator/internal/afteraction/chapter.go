package afteraction

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

// A chapter tells one turn. It tells several if they were played in one entry, as when both sides were left to the staff.
type chapter struct {
	First, Last int // its turns
	Clock       string
	Story       []string
	Map         *image
	Sides       [2]sideSecrets // by Side.Index
	Rulings     []string
	Log         []report.Line

	entry  int // the position at its end
	events []rules.Event
	scores []rules.Score
	fights int
}

// sideSecrets is what one side kept from the other in a chapter.
type sideSecrets struct {
	Side    rules.Side
	Orders  []string // as the journal has them
	Staff   []string // the orders that the staff added
	Secrets []string // what happened to it that the enemy was not told
}

// Turns names the chapter's turns.
func (c *chapter) Turns() string {
	if c.First == c.Last {
		return fmt.Sprint("Turn ", c.First)
	}
	return fmt.Sprintf("Turns %d to %d", c.First, c.Last)
}

// chapters cuts the battle at each stored position that lies in a new turn. It also returns the view at the end.
func (b Battle) chapters() (all []*chapter, now rules.View, err error) {
	var c *chapter
	var carried []rules.Event // those of the next turn, with which an entry ends
	for i, e := range b.Entries {
		if c == nil {
			c = &chapter{First: max(1, now.Turn), Clock: now.Clock, events: carried}
			c.Sides[rules.Union.Index()].Side, c.Sides[rules.Confederate.Index()].Side = rules.Union, rules.Confederate
		}
		c.entry, c.events = e.Number, append(c.events, e.Events...)
		if e.Kind == journal.Orders {
			c.Sides[e.Side.Index()].Orders = append(c.Sides[e.Side.Index()].Orders, publicOrders(e.Entry)...)
		}
		ended := i == len(b.Entries)-1
		if !ended && i > 0 && !slices.ContainsFunc(e.Events, func(e rules.Event) bool { return e.Turn > c.First }) {
			continue
		}
		if now, err = b.positionAfter(e.Number, nil); err != nil {
			return nil, now, err
		}
		if i == 0 {
			c.First, c.Clock = now.Turn, now.Clock
		}
		if c.Last, carried = now.Turn, nil; !ended && now.Turn <= c.First {
			continue
		} else if next := slices.IndexFunc(c.events, func(e rules.Event) bool { return e.Turn >= now.Turn }); !ended && next >= 0 {
			c.Last, c.events, carried = now.Turn-1, c.events[:next:next], c.events[next:]
		}
		if err := b.tell(c); err != nil {
			return nil, now, err
		}
		all, c = append(all, c), nil
	}
	return all, now, nil
}

var addressOrLink = regexp.MustCompile(`\S+@\S+|(?i:https?)://\S+`)

// publicOrders returns an entry's orders, fit to be posted. Rules version 1 kept them as they were typed, remarks and all.
func publicOrders(e *journal.Entry) []string {
	if e.Rules != "1" {
		return e.Private.Orders
	}
	text := addressOrLink.ReplaceAllString(strings.Join(e.Private.Orders, "\n"), "…")
	return ticket.Cut(strings.Split(text, "\n"), ticket.Words(text))
}

func (b Battle) positionAfter(entry int, events []rules.Event) (rules.View, error) {
	game, err := b.Position(entry)
	if err != nil {
		return rules.View{}, err
	}
	return game.View(rules.Referee, events), nil
}

// view returns the position at a chapter's end, with its events, under its own clock.
func (b Battle) view(c *chapter) (rules.View, error) {
	v, err := b.positionAfter(c.entry, c.events)
	if c.First == c.Last {
		v.Turn, v.Clock = c.First, c.Clock
	}
	return v, err
}

// tell fills in a chapter's words.
func (b Battle) tell(c *chapter) error {
	v, err := b.view(c)
	if err != nil {
		return err
	}
	c.Story, c.Log, c.scores = report.Story(&v), report.Log(&v), v.Scores
	for _, e := range c.events {
		switch {
		case !e.SeenBy(rules.Referee): // It is another wording of an event, for somebody who knew less.
		case e.Kind == rules.EventEdit:
			c.Rulings = append(c.Rulings, e.Text)
		case e.Kind == rules.EventFire || e.Kind == rules.EventMelee:
			c.fights++
		case e.Side == "" || e.SeenBy(rules.Viewer(e.Side.Enemy())):
		case e.Kind == rules.EventOrder && e.Units == nil:
			c.Sides[e.Side.Index()].Staff = append(c.Sides[e.Side.Index()].Staff, e.Text)
		default:
			c.Sides[e.Side.Index()].Secrets = append(c.Sides[e.Side.Index()].Secrets, e.Text)
		}
	}
	return nil
}
