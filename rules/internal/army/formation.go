package army

import (
	"strings"

	"adjutant/rules/internal/core"
)

// Formation is how a combat unit is drawn up.
type Formation string

// The formations. Leaders, headquarters and wagons have none.
const (
	Line       Formation = "line"
	Column     Formation = "column"
	Dismounted Formation = "dismounted"
	Mounted    Formation = "mounted"
	Unlimbered Formation = "unlimbered"
	Limbered   Formation = "limbered"
)

// Formations returns the formation in which a kind fights and that in which it marches.
func (k Kind) Formations() (fighting, marching Formation) {
	switch k {
	case Infantry:
		return Line, Column
	case Cavalry:
		return Dismounted, Mounted
	case Artillery:
		return Unlimbered, Limbered
	}
	return "", ""
}

// MayForm returns a refusal that cites the rule if the piece's kind does not have the formation, and otherwise nil.
func (p *Piece) MayForm(to Formation, rule string) *core.Refusal {
	switch fighting, marching := p.Kind.Formations(); {
	case fighting == "":
		return core.Refuse(rule, "%s has no formations", p.Name).Try("Leave that word out.")
	case to != fighting && to != marching:
		return core.Refuse(rule, "%s is %s", p.Name, p.Kind).Try("Its words are %s and %s.", fighting.Verb(), marching.Verb())
	}
	return nil
}

// Deployed reports whether the formation is one to fight in.
func (f Formation) Deployed() bool { return f == Line || f == Dismounted || f == Unlimbered }

// Marching reports whether the formation is one to march in.
func (f Formation) Marching() bool { return f == Column || f == Mounted || f == Limbered }

// FormationOf returns the formation that an order word gives: Limbered for "limber".
func FormationOf(verb string) Formation {
	if f := Formation(verb); f == Line || f == Column {
		return f
	}
	return Formation(verb + "ed")
}

// Verb is the order word that gives the formation.
func (f Formation) Verb() string { return strings.TrimSuffix(string(f), "ed") }

// Change returns the words for a unit's taking the formation: "forms line", "limbers".
func (f Formation) Change() string {
	if f == Line || f == Column {
		return "forms " + string(f)
	}
	return f.Verb() + "s"
}

// Phrase returns the formation as it follows a verb, with a leading space: " in line", " mounted".
func (f Formation) Phrase() string {
	switch f {
	case "":
		return ""
	case Line, Column:
		return " in " + string(f)
	}
	return " " + string(f)
}
