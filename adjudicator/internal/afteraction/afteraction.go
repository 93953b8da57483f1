// Package afteraction writes the after-action report of a finished game: one web page, with no script and nothing to
// fetch, that a player can post to his club. It lays both sides' secrets open, and holds nothing about the people.
package afteraction

import (
	"bytes"
	_ "embed"
	"errors"
	"html/template"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// A Battle is what the report is written from.
type Battle struct {
	Scenario *rules.Scenario
	Entries  []journal.EntryEvents // those that no rollback has undone, oldest first
	Position func(entry int) (*rules.Game, error)
	Draw     func(v rules.View, maxBytes int) (mapview.Picture, error)
}

// A page is the data that the template is given.
type page struct {
	Title, From, To  string
	Outcome          *rules.Outcome
	Scores           []rules.Score
	Options, Credits []string
	Charts           []chart
	Luck             []sideLuck
	Chapters         []*chapter
	Detail           detail
}

// A detail says how much of each turn the page tells. Each leaves out more than the one before.
type detail int

const (
	everything detail = iota
	noLog             // no blow-by-blow account
	noStaff           // nor the staff's orders
	noSecrets         // only the story and the players' own orders
	onlyStory
)

func (d detail) Log() bool     { return d < noLog }
func (d detail) Staff() bool   { return d < noStaff }
func (d detail) Secrets() bool { return d < noSecrets }
func (d detail) Orders() bool  { return d < onlyStory }

//go:embed page.html
var source string

var layout = template.Must(template.New("").Funcs(template.FuncMap{"thousands": report.Thousands}).Parse(source))

// textShare is the percentage of the room that the words may take.
const textShare = 50

// Write returns the report, in at most room bytes.
func Write(b Battle, room int) ([]byte, error) {
	chapters, last, err := b.chapters()
	if err != nil {
		return nil, err
	}
	var events []rules.Event
	for _, e := range b.Entries {
		events = append(events, e.Events...)
	}
	p := page{
		Title: last.Scenario.Title, From: chapters[0].Clock, To: last.Clock, Outcome: last.Outcome, Scores: last.Scores,
		Charts: charts(chapters), Luck: luckOf(b.Scenario.Luck(events)), Chapters: chapters, Credits: last.Board.Credits,
	}
	for _, o := range last.Scenario.Options {
		if o.On {
			p.Options = append(p.Options, o.Name)
		}
	}
	text, err := p.render()
	for ; err == nil && len(text) > room*textShare/100 && p.Detail < onlyStory; text, err = p.render() {
		p.Detail++
	}
	if err != nil {
		return nil, err
	}
	if len(text) > room {
		return nil, errors.New("the story alone is too long for the mail")
	}
	if err := b.drawMaps(chapters, room-len(text)); err != nil {
		return nil, err
	}
	return p.render()
}

func (p page) render() ([]byte, error) {
	var out bytes.Buffer
	err := layout.Execute(&out, p)
	return out.Bytes(), err
}
