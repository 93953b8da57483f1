package adjudicator

import (
	"errors"
	"regexp"

	"adjutant/adjudicator/internal/notice"
)

// An errand is a person's command that is no order to his army.
type errand struct {
	// fits says what may follow its word. A line with anything else is talk.
	fits *regexp.Regexp
	// do changes nothing if it fails, and returns what the person is to be told.
	do func(s *sitting, st *seat, rest string) (notice.Notice, error)
	// anySeat marks one that is not for players alone, and outlasts the game.
	anySeat bool
	// alone marks one that may change the position, and so shares no mail with orders.
	alone bool
}

func fitting(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(` + pattern + `)$`) }

const aDraw = `(a |the |your )?draw( offer)?`

var errands = map[string]errand{
	"zone":    {fits: fitting(`\S*|.*[/+].*|(UTC|GMT).*`), do: (*sitting).setZone, anySeat: true},
	"alias":   {fits: fitting(`\S*|.*@.*`), do: (*sitting).alias, anySeat: true},
	"key":     {fits: fitting(`|confirm|cancel|[0-9a-f ]{16,}`), do: (*sitting).ownKey, anySeat: true},
	"encrypt": {fits: fitting(`on|off`), do: (*sitting).setEncryption, anySeat: true},
	"json":    {fits: fitting(`on|off`), do: (*sitting).switchJSON, anySeat: true},
	"pad":     {fits: fitting(`on|off`), do: (*sitting).switchPad},
	"away":    {fits: fitting(`\S*|.*(\d|day|week|month|until).*`), do: (*sitting).away},
	"appeal":  {fits: fitting(`.*`), do: (*sitting).appeal},
	"offer":   {fits: fitting(aDraw), do: (*sitting).offerDraw},
	"accept":  {fits: fitting(aDraw), do: (*sitting).acceptDraw, alone: true},
	"decline": {fits: fitting(`|` + aDraw), do: (*sitting).decline},
	"concede": {fits: fitting(`|(the )?game`), do: (*sitting).concede, alone: true},
	"resign":  {fits: fitting(`|(the )?game`), do: (*sitting).concede, alone: true},
	"confirm": {fits: fitting(`|concede`), do: (*sitting).confirmConcession, alone: true},
	"claim":   {fits: fitting(`\S*|the game`), do: (*sitting).claimGame, alone: true},
	"agree":   {fits: fitting(`\d*`), do: (*sitting).agree, alone: true},
}

// errHalfDone marks an errand that failed after it had changed something. Its mail is set aside.
var errHalfDone = errors.New("an errand failed midway")

// firstPerson is how people are apt to write the gravest of them.
var firstPerson = regexp.MustCompile(`(?i)^I (concede|resign|offer|accept)\b`)

// errandIn returns the errand that a seat's line asks for, and what follows its word.
func errandIn(st *seat, line string) (e errand, rest string, found bool) {
	verb, rest := command(firstPerson.ReplaceAllString(line, "$1"))
	if e, found = errands[verb]; verb == "appeal" {
		rest = wordsAfter(line)
	}
	return e, rest, found && e.fits.MatchString(rest) && (e.anySeat || st.Plays())
}

// runErrand does what a line asks for, and tells its writer.
func (s *sitting) runErrand(st *seat, line string) error {
	e, rest, _ := errandIn(st, line)
	if s.over() && !e.anySeat {
		return errors.New("the game is over")
	}
	n, err := e.do(s, st, rest)
	if err == nil {
		s.letterTo(st).tell(n)
	}
	return err
}

// runErrands does a player's errands, whatever becomes of his orders. One that
// must be alone comes last, and only if nothing else in the mail is wrong.
func (s *sitting) runErrands(st *seat, lines []string, sh *sheet, drafting bool) error {
	var grave []int
	for _, i := range sh.errands {
		if e, _, _ := errandIn(st, lines[i]); e.alone {
			grave = append(grave, i)
		} else if err := s.runBeside(st, lines[i], drafting); err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		}
	}
	for _, i := range grave {
		err := errors.New("this may end or change the game, so send it in a mail of its own")
		if !drafting && len(grave) == 1 && sh.refused == nil {
			err = s.runErrand(st, lines[i])
		}
		if errors.Is(err, errHalfDone) {
			return err
		} else if err != nil {
			sh.refused = append(sh.refused, refusedLine(i, lines[i], err))
		}
	}
	return nil
}

// runBeside does an errand that may share its mail with orders. A mended sheet
// is often sent again whole, so the leave that comes with it is taken only once.
func (s *sitting) runBeside(st *seat, line string, drafting bool) error {
	verb, rest := command(line)
	if verb == "away" && drafting && rest != "" && rest == st.PendingLeave {
		s.letterTo(st).tell(notice.Notice{Title: "Your leave is noted already", Text: `To take more, send "away" in a mail with no orders.`})
		return nil
	}
	if err := s.runErrand(st, line); err != nil {
		return err
	}
	s.letterTo(st).partly = true
	if verb == "away" {
		st.PendingLeave = ""
		if drafting {
			st.PendingLeave = rest
		}
	}
	return nil
}
