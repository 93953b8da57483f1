package core

// Luck is all the dice that one side has rolled for one purpose.
type Luck struct {
	Side  Side
	What  string // "Fire", "Morale"
	Faces int    // of each die
	Low   bool   // a low roll is the good one
	Dice  int    // how many were rolled
	Total int    // and their sum
}
