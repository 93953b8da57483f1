// Package help holds the texts that list the commands of each kind of reader, and the scenarios.
package help

import (
	"fmt"
	"strings"
	"sync"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
	"adjutant/scenarios"
)

// Players lists what a player can write besides orders.
var Players = notice.Notice{
	Title: "Your mail",
	Text:  "Besides orders, any of these may stand on a line of its own.",
	Lines: []string{
		"check         a dry run; the good lines are kept as a draft",
		"go            run the draft as it is",
		"clear [UNIT]  empty the draft, or drop one unit's lines",
		"status        the position, and what is wanted",
		"map [PLACE]   the map, or a close-up; map clean has no arrows",
		"map UNIT      where he can move, and what he can see",
		"los A B       whether one hex or unit can see another",
		"map turn N    the map after that turn, as you knew it",
		"report turn N that turn again, with every roll",
		"reports brief short reports from now on; or full",
		"help [TOPIC]  this, or more on one thing",
		"rule ID       the text of a rule",
		"say TEXT      a word to your opponent",
		"appeal TEXT   a word to the referee; it stops the clocks",
		"away TIME     put your deadlines off by 5d, say; or off",
		"zone NAME     your time zone, such as Europe/London",
		"alias ADDR    let your mail from that address count too",
		"key           register the OpenPGP key that you attach",
		"encrypt on    have your mail encrypted to it; or off",
		"offer draw    and the answers: accept draw, decline draw",
		"concede       give up; you are asked to confirm",
		"claim [staff] when your opponent has missed two deadlines",
		"games         all your games, and their open prompts again",
		"pad off|on    the order pad, attached to each prompt",
		"page reset    void the link to your page, and get a new one",
		"json on|off   a copy of each mail, for programs",
	},
}

// Referees lists the referee's commands.
var Referees = notice.Notice{
	Title: "The referee's commands",
	Text: `One to a line; if one is wrong, none is carried out. End a line with "because" and a reason for the players. ` +
		`Add "check" to see what they would do.`,
	Lines: []string{
		"set UNIT at PLACE | set UNIT strength N | set UNIT STATE [off]",
		"remove UNIT | restore UNIT at PLACE | vp SIDE +N",
		"option NAME [off] | end SIDE|draw",
		"rollback ENTRY [keep dice]",
		"force [SIDE] | as SIDE ORDER; ORDER...",
		"pause | resume | announce TEXT",
		"deadline +2d [SIDE] | deadline 3d | deadline off",
		"replace SEAT ADDR|staff | key SEAT [FINGERPRINT|off]",
		"observer add|remove ADDR",
		"history [ENTRY] | show ENTRY | resend SEAT | retry",
		"status | map [PLACE] | los A B | help [TOPIC] | rule ID | games",
		"map turn N | report turn N | reports brief|full",
		"zone NAME | alias ADDR | key | encrypt on|off | page reset",
	},
}

// byMailOnly is how many of the last lines of Referees are of no use on the command line.
const byMailOnly = 3

// Observers tells an observer what he can ask.
var Observers = notice.Notice{
	Title: "You are watching this game",
	Text:  `You need never reply. You may send "status", "map", "report turn 2", "rule" and a rule's id, or "zone" and your time zone. To stop watching, send "leave".`,
}

// Lobby answers a fresh mail.
var Lobby = notice.Notice{
	Title: "How to write to Adjutant",
	Text: "To play, reply to a game's latest mail: its ticket signs for you, and \"help\" there explains that game.\n" +
		`A fresh mail may say "games", for a list of yours, or "scenarios", for the battles on offer. ` +
		"Each also brings you again the prompts that you have yet to answer.",
}

// Hosts shows how to create a game by mail.
var Hosts = notice.Notice{
	Title: "To create a game",
	Text: "Write its name and settings, and then confirm. Only the first four lines are needed, and a side may be \"staff\". " +
		"A scenario of your own or a key is the name of a file that you attach.",
	Lines: []string{
		"new GAME",
		"scenario ID|FILE",
		"union ADDR",
		"confederate ADDR",
		"referee ADDR",
		"deadline TIME | grace TIME | late wait|staff | away TIME",
		"option NAME[=off] | signing METHOD | seed TEXT",
		"union-key FILE | confederate-key FILE | referee-key FILE",
	},
}

// Shell lists the referee's commands for the command line.
func Shell() string {
	return strings.Join(Referees.Lines[:len(Referees.Lines)-byMailOnly], "\n") + "\ncheck COMMAND"
}

// Scenarios lists the built-in scenarios.
var Scenarios = sync.OnceValue(func() notice.Notice {
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		return notice.Notice{Title: "The scenarios cannot be listed", Text: err.Error(), Alert: true}
	}
	n := notice.Notice{Title: "Scenarios"}
	for _, s := range summaries {
		n.Text += fmt.Sprintf("%s: %s (%s rules, %d turns).\n", s.ID, s.Title, s.System, s.Turns)
	}
	return n
})
