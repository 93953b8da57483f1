package order

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adjutant/rules/internal/army"
)

// looksLikeOrder decides what becomes of a line that does not parse: it is
// refused if it was probably meant as an order, and otherwise left unread. A
// needless refusal costs one mail and a dropped order may cost the game, so
// doubt falls on the side of refusing.
func (r Reader) looksLikeOrder(tokens []token) bool {
	if slices.ContainsFunc(tokens, func(t token) bool { return t.shaped && !isNumber(t.text) }) {
		return true
	}
	words := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.filler || t.via })
	if len(words) == 0 {
		return false
	}
	first, rest := words[0], words[1:]
	hasVerb := slices.ContainsFunc(words, func(t token) bool { return t.verb != nil })
	switch {
	case first.pieces != nil && r.InPlay(first.pieces[0]):
		return r.ordersPiece(rest) || r.namesOwnPiece(first) && bids(rest)
	case hasVerb && namesAnArm(first) && len(words) <= longestBidding:
		return true
	case len(tokens) > 2 && strings.EqualFold(tokens[1].text+" "+tokens[2].text, "in advance"):
		return false
	case first.verb != nil && first.verb.Role == Sheet:
		return len(words) <= 6
	case hasVerb && slices.ContainsFunc(words, r.namesOwnPiece):
		return true
	case first.verb != nil:
		return len(rest) == 0 && len(tokens) == 1 || len(rest) > 0 && (rest[0].known && rest[0].verb == nil || r.nearName(rest[0].text) != nil)
	case len(rest) == 0:
		return r.nearSheetVerb(first.text) && !capitalised(first.text)
	case rest[0].verb != nil:
		return r.strangerOrdered(first, rest[0].verb, rest[1:])
	}
	return first.all && r.nearVerb(rest[0].text) != nil || r.nearSheetVerb(first.text) && len(words) <= 4 ||
		len(words) <= 4 && r.nearVerb(first.text) != nil && r.namesOwnPiece(rest[0])
}

// ordersPiece judges what follows a piece's name at the start of a line.
func (r Reader) ordersPiece(rest []token) bool {
	if len(rest) == 0 {
		return false
	}
	short := len(rest) <= 4
	for _, t := range rest {
		if t.verb != nil || short && (t.place != nil || t.shaped || t.pieces != nil && r.InPlay(t.pieces[0])) {
			return true
		}
	}
	word := rest[0].text
	surname := capitalised(word) && (len(word) == 1 || word != strings.ToUpper(word)) // "Lee Smith" is a signature
	return short && (r.nearVerb(word) != nil || martial(word)) || len(rest) <= 2 && !surname
}

// longestBidding is the most words of an order in a player's own phrasing.
const longestBidding = 10

// bids reports whether what follows a piece's name tells it to do something, as
// "sit tight" and "should hang back" do. Talk about it goes on with a verb in
// another mood, or an adverb, and a signature with a capital.
func bids(rest []token) bool {
	const remarks = "was were is had has did does got took seems looks fought held lost ran broke fell won made came went sure still again just too also here " +
		"sends sent thanks thank good best see wishes cheers de van von la"
	if len(rest) == 0 || len(rest) > longestBidding {
		return false
	}
	word := rest[0].text
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first) && !slices.Contains(strings.Fields(remarks), word) && !strings.HasSuffix(word, "ly") && !strings.Contains(word, "@") &&
		(!strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "eed"))
}

func namesAnArm(t token) bool {
	return slices.Contains(strings.Fields("guns artillery batteries cavalry infantry troops everyone everybody"), strings.ToLower(t.text))
}

// martial reports whether a word is one that a soldier might use for an order, though this game does not.
func martial(word string) bool {
	const words = "assault bombard charge counterattack deploy dig disengage engage entrench fight flank fortify " +
		"go guard occupy pursue rally recon regroup reinforce rest retire rout run scout screen skirmish support take wait wheel"
	return slices.Contains(strings.Fields(words), strings.ToLower(word))
}

// strangerOrdered judges a line that has an unknown word where the piece
// should be, and then a verb: "Archr column" is an order, "Your move" is not.
func (r Reader) strangerOrdered(first token, v *Verb, rest []token) bool {
	if first.all || first.pieces != nil && capitalised(first.text) || r.nearName(first.text) != nil {
		return true
	}
	if len(rest) == 0 {
		return v.Takes&^Maybe == 0 || v.Takes&Maybe != 0
	}
	return rest[0].place != nil || rest[0].pieces != nil || rest[0].shaped || rest[0].verb != nil
}

// namesOwnPiece is true only of a capitalised name, since some, like Day and
// Stone, are also common words.
func (r Reader) namesOwnPiece(t token) bool {
	return capitalised(t.text) && slices.ContainsFunc(t.pieces, func(id army.ID) bool {
		return r.InPlay(id) && r.roster.Pieces[id].Side == r.Side
	})
}

func capitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func (r Reader) nearSheetVerb(word string) bool {
	return slices.ContainsFunc(r.nearVerb(word), func(v string) bool { return r.Verb(v).Role == Sheet })
}
