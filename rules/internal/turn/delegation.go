package turn

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/setup"
)

// delegation says how long a player has left his side to the staff with "auto until". The zero value means not at all.
type delegation struct {
	Contact bool `json:"contact,omitempty"`
	Turn    int  `json:"turn,omitempty"`   // the first turn that he plays himself
	Losses  int  `json:"losses,omitempty"` // both sides' losses when he wrote "until contact"
}

// readUntil parses the words that follow "auto".
func readUntil(g *Game, words []string) (delegation, *core.Refusal) {
	if len(words) == 0 {
		return delegation{}, nil
	}
	usage := core.Refuse("", `"auto" stands alone, or has "until" and an end after it`).
		Try(`Write "auto", "auto until contact", "auto until 2pm", "auto until July 2 8am", "auto until turn 5" or "auto off".`)
	if words[0] != "until" && words[0] != "till" {
		return delegation{}, usage
	}
	text := strings.Join(words[1:], " ")
	turn, err := strconv.Atoi(strings.TrimPrefix(text, "turn "))
	when, timed := setup.MeantTime(g.Now().Time, text)
	switch {
	case text == "contact":
		return delegation{Contact: true, Losses: g.Losses(core.Union) + g.Losses(core.Confederate)}, nil
	case text == "end":
		return delegation{Turn: len(g.Track) + 1}, nil
	case timed:
		turn = g.Track.From(when)
	case err != nil || !strings.HasPrefix(text, "turn "):
		return delegation{}, usage
	}
	if turn <= g.Turn || turn > len(g.Track) {
		return delegation{}, core.Refuse("", "that is not one of the turns to come, of which the last is %s", g.Track[len(g.Track)-1].Clock()).
			Try(`Name one that is, or write "auto until end".`)
	}
	return delegation{Turn: turn}, nil
}

// isAutoOff reports whether the words that follow "auto" take the command back from the staff.
func isAutoOff(words []string) bool {
	return len(words) == 1 && slices.Contains([]string{"off", "stop", "cancel"}, words[0])
}

// Delegation says until when the staff plays for a side, or returns "" if it does not.
func (g *Game) Delegation(side core.Side) string {
	switch until := g.Sides[side.Index()].Until; {
	case until.Contact:
		return "contact"
	case until.Turn > len(g.Track):
		return "the end"
	case until.Turn > 0:
		return g.Track[until.Turn-1].Clock()
	}
	return ""
}

// letStaffPlay has the staff answer one prompt for a side that said "auto until", and
// reports whether it did. If the delegation has run out, it hands the command back instead.
func letStaffPlay(g *Game) bool {
	for _, prompt := range g.Waiting() {
		until := &g.Sides[prompt.Side.Index()].Until
		if *until == (delegation{}) {
			continue
		}
		if why := whyHandBack(g.Known(core.Viewer(prompt.Side)), prompt); why != "" {
			*until = delegation{}
			g.EmitSecret(core.Event{Kind: core.EventNote, Side: prompt.Side, Text: why + ", and the staff hands the command back."})
			continue
		}
		accept(g, checkSheet(g, &parsedSheet{side: prompt.Side}, []string{"auto"}))
		return true
	}
	return false
}

// whyHandBack says why the staff should stop playing for a side, or returns "" if it should go on.
func whyHandBack(g *Game, prompt core.Prompt) string {
	until := g.Sides[prompt.Side.Index()].Until
	switch {
	case !until.Contact && g.Turn >= until.Turn:
		return "It is " + g.Now().Clock()
	case !until.Contact:
		return ""
	case prompt.Kind == core.PromptQuestion || g.Losses(core.Union)+g.Losses(core.Confederate) > until.Losses:
		return "Fighting has begun"
	}
	for u := range g.CombatUnits(prompt.Side) {
		for enemy := range g.CombatUnits(prompt.Side.Enemy()) {
			if g.Field.Distance(u.At, enemy.At) <= g.Contact {
				return u.Name + " is in contact with " + enemy.Name
			}
		}
	}
	return ""
}
