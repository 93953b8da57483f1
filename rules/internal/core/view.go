package core

import "slices"

// Summary describes a scenario.
type Summary struct {
	ID       string   `json:"id"`
	System   string   `json:"system"`
	Title    string   `json:"title"`
	Turns    int      `json:"turns"`
	Briefing []string `json:"briefing,omitempty"` // paragraphs
	Options  []Option `json:"options,omitempty"`
}

// Option is a house rule or variant that a scenario allows.
type Option struct {
	Name string `json:"name"`
	Help string `json:"help"`
	On   bool   `json:"on"` // by default in a Summary; in this game in a View
}

// View is all that one viewer may know of a game, ready to be rendered.
type View struct {
	Scenario Summary  `json:"scenario"`
	Viewer   Viewer   `json:"viewer"`
	Turn     int      `json:"turn"`  // from 1
	Clock    string   `json:"clock"` // "July 1, 9:00am"
	Light    string   `json:"light,omitempty"`
	Outcome  *Outcome `json:"outcome,omitempty"` // set once the game is over
	Clocks   []string `json:"-"`                 // the Clock of every turn of the scenario, from turn 1

	Waiting []Side   `json:"waiting"` // who owes an answer
	Prompts []Prompt `json:"prompts"` // those that the viewer may read
	Events  []Event  `json:"events"`  // the events that the viewer may learn of

	Board *Board `json:"-"`
	// Focus holds the pieces and objectives that matter now.
	Focus    Rect      `json:"focus"`
	Counters []Counter `json:"counters"` // by command, each leader before his troops
	Markers  []Marker  `json:"markers"`
	Arrows   []Arrow   `json:"arrows"` // the events, as arrows on the map

	Scores     []Score     `json:"scores"`
	Objectives []Objective `json:"objectives"`
	Arrivals   []Arrival   `json:"arrivals"` // still to come, soonest first
	// Sections are the viewer's private lists: standing orders, formation orders, an order log.
	Sections []Section `json:"sections,omitempty"`
	Verbs    []Verb    `json:"verbs"` // the order words of this game
	// Choices are the answers to the viewer's questions, and the lines for his whole side. Game.AddChoices fills them in, and the counters' too.
	Choices []Choice `json:"-"`
}

// Counter is a piece that is on the map, is ready to enter it, or has been lost.
type Counter struct {
	Name        string `json:"name"`
	Designation string `json:"designation,omitempty"`
	Side        Side   `json:"side"`
	Kind        string `json:"kind"`            // infantry, cavalry, artillery, wagon, leader or hq
	Stars       int    `json:"stars,omitempty"` // a leader's rank, 1 and up
	Superior    string `json:"superior,omitempty"`
	Depth       int    `json:"depth"`             // how many superiors it has in this list
	Command     string `json:"command,omitempty"` // the corps, or other body, whose colour it wears
	Livery      int    `json:"-"`                 // the number of that colour on its side, from 1; it never changes
	// At is its cell, or empty off the map. Counters that share one are listed
	// in Tier order, lowest on top.
	At     string `json:"at"`
	Tier   int    `json:"tier,omitempty"`
	Centre Point  `json:"centre"`
	Faces  *Point `json:"faces,omitempty"` // a spot straight ahead, where facing counts
	// Toward is the cell that it faces, where pieces face a cell and not a point of the compass. Formation then says so too.
	Toward string `json:"toward,omitempty"`
	// Strength, Full and Morale are zero or empty where they are secret or do not apply.
	Strength  int    `json:"strength"`
	Full      int    `json:"full,omitempty"`
	Morale    string `json:"morale,omitempty"`
	Formation string `json:"formation,omitempty"` // line, column, mounted, dismounted, limbered, unlimbered
	// State holds words such as routed, shattered, paroled, out-of-command,
	// withdrawing, repl, arriving, eliminated and last-seen.
	State []string `json:"state"`
	// Level is its fire level, in a system that has them. State has a word for that too.
	Level string `json:"level,omitempty"`

	// The rest is filled in for the viewer's own pieces while he owes a turn.
	Entry   string   `json:"entry,omitempty"` // the cell where an arriving piece enters
	Reach   []string `json:"reach,omitempty"` // cells for which "NAME move CELL" is legal
	Targets []Target `json:"targets,omitempty"`
	Can     []string `json:"can,omitempty"` // verbs that it may use now
	// Threats are the enemy units in sight that could hit it from where they stand, or come up against it in one move.
	Threats []string `json:"threats,omitempty"`
	// Ways are its moves that need more than "move", as by forming column first.
	Ways []Way `json:"-"`
	// Choices are all that can be tapped for it, as if the sheet had no other line.
	Choices []Choice `json:"-"`
}

// Conditions returns State without the word for the fire level, which is routine and not a condition to point out.
func (c *Counter) Conditions() []string {
	return slices.DeleteFunc(slices.Clone(c.State), func(word string) bool { return c.Level != "" && word == levelWord+c.Level })
}

const levelWord = "level-"

// SetLevel gives a counter its fire level.
func SetLevel(c *Counter, level string) { c.Level, c.State = level, append(c.State, levelWord+level) }

// Way is a move with steps before or after it: "NAME BEFORE, move CELL, AFTER" is legal for each cell of Reach. If the
// cell is the piece's own, the "move" step is left out.
type Way struct {
	Before, After string
	Reach         []string
	Targets       []Target // the attacks that could follow
}

// Target is an attack that a piece could make this turn.
type Target struct {
	Verb string `json:"verb"`
	Unit string `json:"unit"`
	Here bool   `json:"here"` // without moving
	// From lists the cells in Reach from which it could attack after moving.
	From []string `json:"from,omitempty"`
}

// Marker is something on the map that is not a piece.
type Marker struct {
	Kind  string `json:"kind"` // objective, entry, breastworks, panic
	Label string `json:"label,omitempty"`
	Side  Side   `json:"side,omitempty"` // who holds or owns it
	Cell  string `json:"cell"`
	At    Point  `json:"at"`
}

// Arrow is a move, an attack or a retreat, through the centres of its cells.
type Arrow struct {
	Kind   EventKind `json:"kind"` // move, fire, melee, retreat or rout
	Side   Side      `json:"side"`
	Turn   int       `json:"turn"`
	Points []Point   `json:"points"`
	// Formation is the leader of the piece that acted, so that a map can show one arrow for all of his.
	Formation string `json:"-"`
	// Earlier is true if it is from before the last whole turn, and so would only crowd a map.
	Earlier bool `json:"-"`
}

// Score is one side's standing, as far as the viewer knows it.
type Score struct {
	Side   Side  `json:"side"`
	Points int   `json:"points"`
	Parts  []Mod `json:"parts"`
	// Lost counts the side's own infantry and cavalry casualties in this game,
	// in men. It is -1 where that is a secret.
	Lost int `json:"lost"`
	// History is what the side really lost in this fight, or 0 if that is not known.
	History int `json:"history,omitempty"`
}

// Objective is a place that scores.
type Objective struct {
	Name   string   `json:"name"`
	Cells  []string `json:"cells"`
	Worth  [2]int   `json:"worth"` // to each side, by Side.Index
	Holder Side     `json:"holder,omitempty"`
	// Threats are the enemy units in sight that could enter it in one move. They are filled in for its holder while he owes a turn.
	Threats []string `json:"threats,omitempty"`
}

// Arrival is a group of reinforcements.
type Arrival struct {
	Side  Side     `json:"side"`
	Turn  int      `json:"turn"`
	Clock string   `json:"clock"`
	Entry string   `json:"entry"` // "Chambersburg Pike (A1.26)"
	Units []string `json:"units"`
}

// Section is a titled list of lines.
type Section struct {
	Title string   `json:"title"`
	Lines []string `json:"lines"`
}

// Verb is an order word.
type Verb struct {
	Word string `json:"word"`
	// Subject is what stands before it: "unit", "leader", "commander", "order" if
	// it qualifies another order, or "" if it has a line to itself.
	Subject string `json:"subject,omitempty"`
	// Takes is what follows it: "" for nothing, "cell", "unit", "goal" for a
	// cell, place or unit, or "words".
	Takes string `json:"takes,omitempty"`
	// Goal is true if a cell, a place or a unit may follow it, even where Takes is "words".
	Goal bool `json:"goal,omitempty"`
	// Optional is true if what it takes may be left out, and Bare if that is the usual way.
	Optional bool `json:"optional,omitempty"`
	Bare     bool `json:"bare,omitempty"`
	// Relays is true if a formation order follows it, and it says how that order is given.
	Relays bool   `json:"relays,omitempty"`
	Form   string `json:"form"` // "UNIT move HEX...", for people to read
	Help   string `json:"help"`
	// Answer is true of a word that serves only in answer to a question.
	Answer bool `json:"answer,omitempty"`
}
