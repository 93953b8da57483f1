package core

// Plan is what a page needs in order to show a sheet in the making, and to offer its next steps.
type Plan struct {
	Verdict Verdict   `json:"verdict,omitzero"`
	Pieces  []Planned `json:"pieces"`
	Arrows  []Arrow   `json:"arrows"`
	// Choices are the next steps of the chosen piece. At a question they are the answers.
	Choices []Choice `json:"choices"`
	// Side are the choices that concern the whole side, such as "auto".
	Side []Choice `json:"side"`
}

// Planned is one of a side's pieces as its sheet will leave it, if the dice do not interfere.
type Planned struct {
	Name      string `json:"name"`
	At        string `json:"at"`
	Faces     *Point `json:"faces,omitempty"`
	Formation string `json:"formation,omitempty"`
	Lines     []int  `json:"lines,omitempty"` // the numbers of its lines
	Order     string `json:"order,omitempty"` // all that it is to do, in the strict form
	// Kept is true if Order has steps from before a pause, which are not on the sheet.
	Kept  bool     `json:"kept,omitempty"`
	Staff bool     `json:"staff,omitempty"` // it is not its own line that moves it, but the staff or the rules
	Notes []string `json:"notes,omitempty"` // odds and warnings, as sentences
}

// Tapped stands, in a Choice's Text or Set, for the name of what was tapped or typed.
const Tapped = "{}"

// Choice is one way of changing a sheet, with the taps that make it.
type Choice struct {
	// Kind is move, attack, step, order, answer, side or undo.
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"` // the words on its button, if it has one
	Help  string `json:"help,omitempty"`
	Piece string `json:"piece,omitempty"` // the piece that an answer is for
	About string `json:"about,omitempty"` // the enemy who is to be attacked from one of Cells

	// A tap on one of Cells or Units makes the choice. With Anywhere any cell or place does, and with Typed any words.
	Cells    []string `json:"cells,omitempty"`
	Units    []string `json:"units,omitempty"`
	Anywhere bool     `json:"anywhere,omitempty"`
	Typed    bool     `json:"typed,omitempty"`
	// Ask, if set, asks for that tap, which then counts only after the button.
	Ask string `json:"ask,omitempty"`

	On      bool `json:"on,omitempty"`      // the sheet says this now
	Extra   bool `json:"extra,omitempty"`   // it adds a step that was not asked for, or is seldom wanted
	Unsure  bool `json:"unsure,omitempty"`  // only a check can tell whether the sheet is then legal
	Partial bool `json:"partial,omitempty"` // the sheet is not legal until a further choice is made

	// In a Plan, Text takes the place of the first of the lines numbered in Drop, and the others go. With no Drop it is added.
	Drop []int  `json:"drop,omitempty"`
	Text string `json:"text,omitempty"`

	// From a View, the choice writes Set into the slots of a piece's line, which are joined by commas in the order of their
	// numbers. It is open while the slots hold When, in which "*" is any text, and the piece ends its move in one of From.
	Set  map[int]string `json:"set,omitempty"`
	When map[int]string `json:"when,omitempty"`
	From []string       `json:"from,omitempty"`
}
