package rules

import "adjutant/rules/internal/core"

// What the engine is given, and what it gives back.
type (
	// Side is one of the two armies.
	Side = core.Side
	// Viewer is Viewer(side), Referee or Observer.
	Viewer = core.Viewer
	// Audience is a set of viewers. Event.SeenBy reads it.
	Audience = core.Audience
	// Dice is the engine's only source of chance.
	Dice = core.Dice
	// Event is one thing that happened.
	Event = core.Event
	// EventKind says what sort of thing it was.
	EventKind = core.EventKind
	// Prompt is something that the game waits for.
	Prompt = core.Prompt
	// PromptKind tells a turn from a handshake.
	PromptKind = core.PromptKind
	// Question is one choice within a handshake.
	Question = core.Question
	// Verdict is the result of a dry run of a sheet.
	Verdict = core.Verdict
	// Line is the verdict on one line.
	Line = core.Line
	// Refusal says why an order cannot be carried out.
	Refusal = core.Objection
	// Outcome is how a game ended.
	Outcome = core.Outcome
	// Summary describes a scenario.
	Summary = core.Summary
	// Luck is the dice that a side has rolled for one purpose.
	Luck = core.Luck
)

// What a renderer works from.
type (
	// View is all that one viewer may know of a game.
	View = core.View
	// Counter is a piece in a View.
	Counter = core.Counter
	// Target is an attack that a piece could make.
	Target = core.Target
	// Way is a move with steps before or after it.
	Way = core.Way
	// Marker is something on the map that is not a piece.
	Marker = core.Marker
	// Arrow is a move, an attack or a retreat.
	Arrow = core.Arrow
	// Score is one side's standing.
	Score = core.Score
	// Mod is a modifier to a roll, or a part of a score.
	Mod = core.Mod
	// Objective is a place that scores.
	Objective = core.Objective
	// Arrival is a group of reinforcements.
	Arrival = core.Arrival
	// Section is a titled list of lines.
	Section = core.Section
	// Verb is an order word.
	Verb = core.Verb
	// Option is a house rule or variant.
	Option = core.Option
	// Board is the map as shapes.
	Board = core.Board
	// Shape is a named polygon.
	Shape = core.Shape
	// Patch is a piece of ground.
	Patch = core.Patch
	// Stroke is a line on the map.
	Stroke = core.Stroke
	// Label is a place name.
	Label = core.Label
	// Point is a spot on the map, in yards.
	Point = core.Point
	// Rect is a part of the map.
	Rect = core.Rect
)

// The sides, and the viewers who hold no seat.
const (
	Union       = core.Union
	Confederate = core.Confederate
	Referee     = core.Referee
	Observer    = core.Observer
)

// The kinds of prompt.
const (
	PromptTurn     = core.PromptTurn
	PromptQuestion = core.PromptQuestion
)

// The kinds of event.
const (
	EventTurn       = core.EventTurn
	EventOrder      = core.EventOrder
	EventArrival    = core.EventArrival
	EventMove       = core.EventMove
	EventFormation  = core.EventFormation
	EventFire       = core.EventFire
	EventMelee      = core.EventMelee
	EventMorale     = core.EventMorale
	EventRetreat    = core.EventRetreat
	EventRout       = core.EventRout
	EventLoss       = core.EventLoss
	EventEliminated = core.EventEliminated
	EventLeader     = core.EventLeader
	EventRally      = core.EventRally
	EventSurrender  = core.EventSurrender
	EventObjective  = core.EventObjective
	EventDecision   = core.EventDecision
	EventSkipped    = core.EventSkipped
	EventEdit       = core.EventEdit
	EventNote       = core.EventNote
	EventEnd        = core.EventEnd
)
