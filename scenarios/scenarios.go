// Package scenarios holds Adjutant's maps, armies, charts and scenarios as
// data. docs/scenarios.md describes the files.
package scenarios

import (
	"embed"
	"errors"
	"io/fs"
)

//go:embed *.txt */*.txt
var builtIn embed.FS

// FS returns the files that come with Adjutant. The scenario ID is ID.txt.
func FS() fs.FS { return builtIn }

// With returns a user's own files laid over the built-in ones, so that a
// scenario of his can use our map, armies and charts, or replace them.
func With(own fs.FS) fs.FS { return overlay{own} }

type overlay struct{ own fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	f, err := o.own.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return builtIn.Open(name)
	}
	return f, err
}
