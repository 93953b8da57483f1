// Package orderpad writes the order pad: one web page, needing no network, on
// which a player taps out his sheet. It works from a view, so it holds no rule
// and no secret. The page's script and style are in the folder page.
package orderpad

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"
	"sync"

	"adjutant/rules"
)

// Pad is all that goes into one order pad.
type Pad struct {
	View    *rules.View
	Prompt  *rules.Prompt // the one to be answered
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

// Print writes the page.
func (p *Printer) Print(pad Pad) ([]byte, error) {
	if pad.View == nil || pad.View.Board == nil || pad.Prompt == nil || len(pad.Colours) != len(pad.View.Counters) {
		return nil, errors.New("an order pad needs a view with a board, a prompt, and a colour for each counter")
	}
	board, err := p.board(pad.View.Board, pad.Backdrop)
	if err != nil {
		return nil, fmt.Errorf("packing the board: %w", err)
	}
	// json.Marshal escapes "<", so no name can end the element that holds it.
	position, err := json.Marshal(packPosition(pad, board.index))
	if err != nil {
		return nil, fmt.Errorf("packing the position: %w", err)
	}
	title := []byte(html.EscapeString(pad.View.Scenario.Title + ", " + pad.View.Clock))
	parts := frame()
	return bytes.Join([][]byte{parts[0], title, parts[1], board.json, parts[2], position, parts[3]}, nil), nil
}

//go:embed page/*.js page/pad.css page/pad.html
var files embed.FS

// scripts are the page's scripts, in the order in which they are joined. Each may use those before it when it loads.
var scripts = []string{
	"dom.js", "board.js", "camera.js", "ground.js", "counters.js", "marks.js",
	"sheet.js", "legalorders.js", "piece.js", "panel.js", "send.js", "pad.js",
}

// frame is the page with its style and script, cut where the title, the board and the position go.
var frame = sync.OnceValue(func() [][]byte {
	read := func(names ...string) string {
		var all strings.Builder
		for _, name := range names {
			text, _ := files.ReadFile("page/" + name) // A test holds the names to the files that are embedded.
			all.Write(text)
		}
		return all.String()
	}
	page := strings.NewReplacer("/*style*/", read("pad.css"), "/*script*/", read(scripts...)).Replace(read("pad.html"))
	return bytes.Split([]byte(page), []byte("{{}}"))
})
