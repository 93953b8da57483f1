package army

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// ID numbers a piece from 1, in the order of the army file. Stored games hold IDs.
type ID int16

// Nobody is the ID of no piece.
const Nobody ID = 0

// Kind is a piece's arm.
type Kind uint8

// The kinds of piece. Those up to Wagon are combat units.
const (
	Infantry Kind = iota
	Cavalry
	Artillery
	Wagon
	HQ
	Leader
)

func kindNames() []string {
	return []string{"infantry", "cavalry", "artillery", "wagon", "hq", "leader"}
}

func (k Kind) String() string { return kindNames()[k] }

// Rank is what a leader commands. Other pieces have rank 0.
type Rank uint8

// The ranks.
const (
	Brigade Rank = 1 + iota
	Division
	Corps
	Commander
)

// Piece is what is printed on a counter.
type Piece struct {
	ID                ID
	Name, Designation string
	Side              core.Side
	Kind              Kind
	Rank              Rank
	Superior          ID
	Full              int    // printed strength
	Quality           string // a word that the rule system's charts explain
	// Row is where the piece was listed. Its fields from traitsFrom on are
	// traits, "word" or "word=value", for rule systems to read.
	Row *data.Row
}

// IsCombatUnit reports whether the piece is a combat unit.
func (p *Piece) IsCombatUnit() bool { return p.Kind <= Wagon }

// IsTroops reports whether the piece is infantry or cavalry.
func (p *Piece) IsTroops() bool { return p.Kind <= Cavalry }

// Qualities lists the qualities, worst first, for the systems that do not grade a unit by a letter.
func Qualities() []string { return []string{"green", "regular", "elite"} }

// CheckQuality notes a fault unless the piece's quality is one of some words.
func (p *Piece) CheckQuality(words ...string) { p.Row.OneOf(3, words...) }
