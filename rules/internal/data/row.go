package data

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/core"
)

// Row is one row of a table, or the value of a setting. Its readers note a
// fault and return a zero value when a field is missing or wrong, so a loader
// can read on and report every fault at once.
type Row struct {
	Fields []string

	set        *Set
	file       string
	line       int
	order      int // among the lines of all the files, as they were read
	more       []continuation
	incomplete bool // the row or one of its fields is missing; that has been reported, so further faults are dropped
}

// continuation records the line on which the fields from index first on were written.
type continuation struct{ first, line int }

func (r *Row) split(line string) []string {
	var fields []string
	for {
		line = strings.TrimLeft(line, " \t")
		if line == "" || line[0] == '#' && (fields == nil || !numberSign(line)) {
			return fields
		}
		var field string
		if line[0] == '"' {
			var closed bool
			if field, line, closed = strings.Cut(line[1:], `"`); !closed {
				r.Fault("a quotation mark is not closed")
			}
		} else if end := strings.IndexAny(line, " \t"); end >= 0 {
			field, line = line[:end], line[end:]
		} else {
			field, line = line, ""
		}
		fields = append(fields, field)
	}
}

func (r *Row) extend(with *Row) {
	r.more = append(r.more, continuation{len(r.Fields), with.line})
	r.Fields = append(r.Fields, with.Fields...)
}

// Fault notes something wrong with the row.
func (r *Row) Fault(format string, args ...any) { r.FaultAt(0, format, args...) }

// FaultAt notes something wrong with field i.
func (r *Row) FaultAt(i int, format string, args ...any) {
	if r.incomplete {
		return
	}
	line := r.line
	for _, c := range r.more {
		if i >= c.first {
			line = c.line
		}
	}
	r.set.note(fmt.Sprintf("%s line %d: %s", r.file, line, fmt.Sprintf(format, args...)))
}

// Where names the row's file and line.
func (r *Row) Where() string { return fmt.Sprintf("%s line %d", r.file, r.line) }

// Own reports whether the row is in the scenario's own file, and not in one
// that it uses and that other scenarios may share.
func (r *Row) Own() bool { return r.file == r.set.root }

// Corrects reports whether the row is in a later file than another.
func (r *Row) Corrects(other *Row) bool { return r.file != other.file && r.order > other.order }

// Replaces notes a fault if the row would replace an earlier row of the same file, which would be lost. The earlier row
// may be nil. The argument what names the thing that both rows define.
func (r *Row) Replaces(earlier *Row, what string) {
	if earlier != nil && earlier.file == r.file {
		r.Fault("%s is already given on line %d: keep one of the two", what, earlier.line)
	}
}

// Len is the number of fields.
func (r *Row) Len() int { return len(r.Fields) }

// Word returns field i.
func (r *Row) Word(i int) string {
	if i < len(r.Fields) {
		return r.Fields[i]
	}
	r.FaultAt(i, "the row ends too soon: it needs at least %d fields", i+1)
	r.incomplete = true
	return ""
}

// Rest returns the fields from i on, of which there may be none.
func (r *Row) Rest(i int) []string { return r.Fields[min(i, len(r.Fields)):] }

// Text returns the fields from i on as one string.
func (r *Row) Text(i int) string { return strings.Join(r.Rest(i), " ") }

// End notes a fault if the row has more than n fields.
func (r *Row) End(n int) {
	if len(r.Fields) > n {
		r.FaultAt(n, "%q is one field too many", r.Fields[n])
	}
}

// Int returns field i, a whole number from least to most.
func (r *Row) Int(i, least, most int) int {
	n, err := strconv.Atoi(r.Word(i))
	if err != nil || n < least || n > most {
		r.FaultAt(i, "%q should be a whole number from %d to %d", r.Word(i), least, most)
		return max(least, min(0, most))
	}
	return n
}

// Rising returns the fields after the first, as the headings of a chart's columns. They must be whole numbers that
// begin with first and rise to no more than most.
func (r *Row) Rising(first, most int) []int {
	heads := []int{r.Int(1, first, first)}
	for i := 2; i < r.Len(); i++ {
		heads = append(heads, r.Int(i, heads[i-2]+1, most))
	}
	return heads
}

// Parts returns field i, a number or a fraction such as 1/2, multiplied by per. The product must be a whole number.
func (r *Row) Parts(i, per int) int {
	top, bottom, fraction := strings.Cut(r.Word(i), "/")
	if !fraction {
		bottom = "1"
	}
	n, err1 := strconv.Atoi(top)
	d, err2 := strconv.Atoi(bottom)
	if err1 != nil || err2 != nil || n < 0 || n > 999 || d < 1 || n*per%d != 0 {
		r.FaultAt(i, "%q should be a whole number, or a fraction that is a multiple of 1/%d", r.Word(i), per)
		return per
	}
	return n * per / d
}

// OneOf returns the index of the word that field i matches, ignoring case, or -1 after a fault.
func (r *Row) OneOf(i int, words ...string) int {
	word := r.Word(i)
	n := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
	if n < 0 {
		r.FaultAt(i, "%q should be %s", word, core.List(words, "or"))
	}
	return n
}

// Side returns field i, the name of a side.
func (r *Row) Side(i int) core.Side {
	return core.Sides()[max(0, r.OneOf(i, string(core.Union), string(core.Confederate)))]
}
