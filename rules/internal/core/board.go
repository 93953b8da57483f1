package core

// Point is a spot on the map, in yards east and north of its origin.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Rect is the part of the map between a south-west and a north-east corner.
type Rect struct {
	Min Point `json:"min"`
	Max Point `json:"max"`
}

// Board is the map as shapes, so that a renderer need not know what a hex is.
// It is shared between games and must not be changed.
type Board struct {
	ID      string   `json:"id"`   // the same for boards that draw the same
	Noun    string   `json:"noun"` // what players call a cell: "hex" or "area"
	Bounds  Rect     `json:"bounds"`
	Ground  []Patch  `json:"ground"` // relief and cover; on a hex map, one patch to a cell
	Cells   []Shape  `json:"cells"`  // the places where pieces stand
	Strokes []Stroke `json:"strokes"`
	Labels  []Label  `json:"labels"`
	Credits []string `json:"credits"` // to be printed on every picture
}

// Shape is a named polygon.
type Shape struct {
	Name    string  `json:"name"`
	Centre  Point   `json:"centre"`
	Outline []Point `json:"outline"`
	// Note is a word or two on how an area counts, where its picture cannot show that: "woods, max 10".
	Note string `json:"note,omitempty"`
}

// Patch is a piece of ground.
type Patch struct {
	Shape
	Feet  int    `json:"feet"`
	Cover string `json:"cover"` // clear, woods, orchard, town, rough, marsh or water
}

// Stroke is a line on the map.
type Stroke struct {
	// Kind is pike, road, lane, railroad, creek, run, bridge, ford, wall or sunken.
	Kind   string  `json:"kind"`
	Name   string  `json:"name,omitempty"`
	Points []Point `json:"points"`
}

// Label is a place name.
type Label struct {
	// Kind is town, village, hill, ridge, woods, orchard, field, site, building,
	// bridge, farm or entry.
	Kind string `json:"kind"`
	Name string `json:"name"`
	At   Point  `json:"at"`
}
