package core

// Look is what a viewer finds when he looks at a piece, a place or a cell.
type Look struct {
	Name   string // as the game spells it
	Piece  bool   // Name is a piece's
	Centre Point
	Area   Rect     // all of it, if it is a place of many cells
	Sees   []string // the cells that a piece on the map can see; otherwise nil
}
