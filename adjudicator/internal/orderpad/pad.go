// Package orderpad writes the page on which a player taps out his sheet: as one file
// to attach to a mail, and in parts for a server. It works from a view, so it holds no rule
// and no secret. The page's script and style are in the folder page.
package orderpad

import (
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"sync"

	"adjutant/rules"
)

// Pad is all that goes into one order pad.
type Pad struct {
	View    *rules.View
	Prompt  *rules.Prompt // the one to be answered, or nil if nothing is wanted
	Colours []string      // of each counter's command, as CSS writes them
	Reply   Reply
	// Backdrop is called only for a board that the Printer has not kept.
	Backdrop func(*rules.Board) (Backdrop, error)
}

// Backdrop is what the page needs to draw a board as the report's map does.
type Backdrop struct {
	Relief  []byte     // a JPEG
	Covers  rules.Rect // the part of the map that it shows
	Strokes []rules.Stroke
	Berth   float64 // the width of the ground that one counter stands on, in yards
	Roomy   bool    // counters stand side by side in a cell
}

// Reply is the mail in which the sheet goes back.
type Reply struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
	Ticket  string `json:"ticket"`
	Signed  bool   `json:"signed"` // the player must sign it with his key
}

// Printer writes pads. Its zero value is ready, and it is safe for concurrent use.
type Printer struct {
	mu     sync.Mutex
	boards map[string]*packedBoard // by Board.ID
}

// boardsKept bounds the memory of a host whose users bring maps of their own.
const boardsKept = 16

func (p *Printer) board(b *rules.Board, prepare func(*rules.Board) (Backdrop, error)) (*packedBoard, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if packed := p.boards[b.ID]; packed != nil {
		return packed, nil
	}
	if p.boards == nil || len(p.boards) >= boardsKept {
		p.boards = map[string]*packedBoard{}
	}
	backdrop, err := prepare(b)
	if err != nil {
		return nil, err
	}
	packed, err := packBoard(b, backdrop)
	if err == nil {
		p.boards[b.ID] = packed
	}
	return packed, err
}

func (pad Pad) check() error {
	if pad.View == nil || pad.View.Board == nil || len(pad.Colours) != len(pad.View.Counters) {
		return errors.New("an order pad needs a view with a board, and a colour for each counter")
	}
	return nil
}

// pack checks a pad, and packs its board.
func (p *Printer) pack(pad Pad) (*packedBoard, error) {
	if err := pad.check(); err != nil {
		return nil, err
	}
	board, err := p.board(pad.View.Board, pad.Backdrop)
	if err != nil {
		return nil, fmt.Errorf("packing the board: %w", err)
	}
	return board, nil
}

// Board returns the map as the page's script reads it, in JSON.
func (p *Printer) Board(pad Pad) ([]byte, error) {
	board, err := p.pack(pad)
	if err != nil {
		return nil, err
	}
	return board.json, nil
}

// Position returns the pieces and the prompt as the page's script reads them.
func (p *Printer) Position(pad Pad) (json.RawMessage, error) {
	if err := pad.check(); err != nil {
		return nil, err
	}
	return json.Marshal(packPosition(pad))
}

// Print writes the attached pad, which holds all that it needs.
func (p *Printer) Print(pad Pad) ([]byte, error) {
	if pad.Prompt == nil {
		return nil, errors.New("an attached pad needs a prompt")
	}
	board, err := p.pack(pad)
	if err != nil {
		return nil, err
	}
	packed := packPosition(pad)
	packed.Arrows = nil // The mail's own pictures have them.
	if packed.Choices, err = packChoices(pad.View, board.index); err != nil {
		return nil, fmt.Errorf("packing the choices: %w", err)
	}
	position, err := json.Marshal(packed)
	if err != nil {
		return nil, fmt.Errorf("packing the position: %w", err)
	}
	// json.Marshal escapes "<", so no name can end the element that holds it.
	return page{
		Title: "Order pad: " + pad.View.Scenario.Title + ", " + pad.View.Clock,
		Style: template.CSS(style()), Script: template.JS(attachedScript()), Board: template.JS(board.json), Position: template.JS(position),
	}.write(), nil
}
