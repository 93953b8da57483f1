package core

// PromptKind tells a turn from a handshake.
type PromptKind string

// The kinds of prompt, as they stand in JSON and in the Adjutant-Kind header.
const (
	PromptTurn     PromptKind = "turn"
	PromptQuestion PromptKind = "question"
)

// Prompt is something that the game waits for from one side.
type Prompt struct {
	// ID counts up through a game. A prompt keeps it until it is answered or
	// withdrawn, whatever the other side does meanwhile.
	ID   int        `json:"id"`
	Side Side       `json:"side"`
	Kind PromptKind `json:"kind"`
	// Title is a few words that fit in a subject: "Your orders", "Retreat or stand?".
	Title     string     `json:"title"`
	Notes     []string   `json:"notes,omitempty"` // sentences to read before answering
	Questions []Question `json:"questions,omitempty"`
	// Examples are lines that make a valid answer together. Only a View fills them in.
	Examples []string `json:"examples,omitempty"`
}

// Question is one choice within a handshake.
type Question struct {
	Unit string `json:"unit"`
	Kind string `json:"kind"` // the standing order that would answer it
	Rule string `json:"rule"`
	Text string `json:"text"`
	// Answers are the legal answers, each a whole line. With only one, the
	// question is there for information and need not be answered.
	Answers []string `json:"answers"`
}

// Outcome is how a game ended.
type Outcome struct {
	Winner Side   `json:"winner,omitempty"` // empty for a draw
	Text   string `json:"text"`
}
