package prose

// A class is a set of the parts that a phrase can play. The files in words explain them by example.
type class uint64

// The classes that an order is made of.
const (
	verb class = 1 << iota
	manner
	reply
	terms
	direction
	filler
	article
	polite
	speaker
	intent
	can
	be
	cause
	to
	via
	from
	with
	and
	then
	after
	he
	him
	there
	same
	each
	all
	troops
	arm
	foe
	title
	of
	forWord
	comma // or another mark that parts the items of a list
	colon
	aside // a dash or a bracket

	orderWord = aside<<1 - 1                       // any of the above
	joints    = comma | colon | aside | and | then // these join the parts of a sentence
	marks     = comma | colon | aside | ending
)

// The other classes.
const (
	reason class = aside << (1 + iota)
	ifWord
	otherwise
	head
	amend
	stop
	proviso
	doubt
	pointer
	handle
	refer
	intro
	chat
	bye
	signed
	notice
	past
	state
	habit
	hope
	forbid
	asks
	topic
	common
	drill
	ground
	ing    // it ends in -ing
	ending // it ends a sentence
)

var classNames = map[string]class{
	"verb": verb, "manner": manner, "reply": reply, "terms": terms, "direction": direction, "filler": filler, "article": article,
	"polite": polite, "speaker": speaker, "intent": intent, "can": can, "be": be, "cause": cause, "to": to, "via": via, "from": from,
	"with": with, "and": and, "then": then, "after": after, "he": he, "him": him, "there": there, "same": same, "each": each, "all": all,
	"troops": troops, "arm": arm, "foe": foe, "title": title, "of": of, "for": forWord, "reason": reason, "if": ifWord, "otherwise": otherwise, "head": head,
	"amend": amend, "stop": stop, "proviso": proviso, "doubt": doubt, "pointer": pointer, "handle": handle, "refer": refer,
	"intro": intro, "chat": chat, "bye": bye, "signed": signed, "notice": notice, "past": past, "state": state, "habit": habit,
	"hope": hope, "forbid": forbid, "asks": asks, "topic": topic, "common": common, "drill": drill, "ground": ground,
}
