package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Field is one setting and its value.
type Field struct{ Name, Value string }

// Keyboards turn two hyphens into one of the longer dashes.
const dashes = "-–—"

var (
	token = regexp.MustCompile(`(?:"[^"]*"|[^\s"])+`)
	// link is what some clients add behind an address.
	link = regexp.MustCompile(`\s*[<(\[]mailto:[^\s>)\]]*[>)\]]`)
	// named is an address behind its owner's name, as an address book pastes it.
	named = regexp.MustCompile(`(?i)(\b(?:union|confederate|referee)[ :=]+)("[^"]*"|[^<>@"]*?)\s*(<[^\s<>]+@[^\s<>]+>)`)
)

// ReadForm reads settings that are written in a mail: as flags, as on the command line, or one to a line
// with or without a colon. It returns the fields with the given names, and the lines that it took for talk.
// A value may have been wrapped on to the next line.
func ReadForm(lines, names []string) (fields []Field, unread []string, err error) {
	r := formReader{names: names}
	for _, line := range lines {
		words := slices.DeleteFunc(token.FindAllString(r.withoutNames(link.ReplaceAllString(line, "")), -1), func(word string) bool {
			return strings.Trim(word, dashes+`*•\:=,`) == ""
		})
		if len(words) > 0 && !r.open && !r.begins(words) {
			unread = append(unread, line)
			continue
		}
		for _, word := range words {
			if err := r.take(word); err != nil {
				return nil, nil, err
			}
		}
	}
	if r.open {
		return nil, nil, fmt.Errorf("%s needs a value", r.last().Name)
	}
	return r.fields, unread, nil
}

type formReader struct {
	names  []string
	fields []Field
	open   bool // the last field has yet to get its value
}

func (r *formReader) last() *Field { return &r.fields[len(r.fields)-1] }

// withoutNames removes people's names from before their addresses, unless such a name holds another setting.
func (r *formReader) withoutNames(line string) string {
	m := named.FindStringSubmatchIndex(line)
	if m == nil {
		return line
	}
	if slices.ContainsFunc(strings.Fields(line[m[4]:m[5]]), func(word string) bool {
		name, _, dashed := splitSetting(word)
		return dashed || slices.Contains(r.names, name)
	}) {
		return line[:m[3]] + r.withoutNames(line[m[3]:])
	}
	return line[:m[3]] + line[m[6]:m[7]] + r.withoutNames(line[m[7]:])
}

// splitSetting splits "--name=value" or "name:value".
func splitSetting(word string) (name, value string, dashed bool) {
	name = strings.TrimLeft(word, dashes)
	dashed = name != word
	if i := strings.IndexAny(name, "=:"); i >= 0 {
		name, value = name[:i], name[i+1:]
	}
	return strings.ToLower(name), value, dashed
}

// begins reports whether a line opens with a setting, or with a typo for one,
// which must not be ignored as talk. A single bare word is a signature.
func (r *formReader) begins(words []string) bool {
	name, _, dashed := splitSetting(words[0])
	if dashed || len(words) == 1 && !strings.ContainsAny(words[0], "=:") {
		return dashed
	}
	return nearSetting(name, r.names)
}

func (r *formReader) take(word string) error {
	name, value, dashed := splitSetting(word)
	switch {
	case r.open && dashed && slices.Contains(r.names, name):
		return fmt.Errorf("%s needs a value", r.last().Name)
	case r.open:
		value = word
	case name == "off" && r.fields != nil:
		r.last().Value += "=off"
		return nil
	case !slices.Contains(r.names, name):
		return fmt.Errorf("%q is no setting; the settings are %s", word, strings.Join(r.names, ", "))
	default:
		r.fields = append(r.fields, Field{Name: name})
	}
	r.last().Value = strings.Trim(strings.TrimRight(value, ",;."), `"<>`)
	r.open = r.last().Value == ""
	return nil
}

// NewGameIn returns the lines from `new GAME` on, without the word `new`, or nil if there is no such line.
func NewGameIn(lines []string) []string {
	for i, line := range lines {
		if verb, rest := Split(strings.TrimPrefix(line, "adjutant ")); verb == "new" && rest != "" {
			return append([]string{WordsAfter(strings.TrimPrefix(line, "adjutant "))}, lines[i+1:]...)
		}
	}
	return nil
}

var (
	plainYes  = regexp.MustCompile(`(?i)^\W*(yes|ok|okay|confirm(ed)?|create( it)?|go( ahead)?)\W*(please|thanks)?\W*$`)
	objection = regexp.MustCompile(`(?i)\b(cancel\w*|no|not|don.?t|stop|wrong|mistake|but|except|instead|change)\b`)
	proviso   = regexp.MustCompile(`(?i)^\W*(but|except|however|wait|actually)\b|\b(cancel|wrong)`)
)

// Objects reports whether a reply that should confirm a new game objects to it instead.
// Only its first lines are judged, because a disclaimer is full of such words.
func Objects(lines []string) bool {
	lines = lines[:min(len(lines), 3)]
	return slices.ContainsFunc(lines, proviso.MatchString) ||
		!slices.ContainsFunc(lines, plainYes.MatchString) && slices.ContainsFunc(lines, objection.MatchString)
}
