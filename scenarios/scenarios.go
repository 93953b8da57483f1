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

// FS returns the files that come with Adjutant. The scenario with the ID x is in the file x.txt.
func FS() fs.FS { return builtIn }

// With returns a file system that looks in a user's own files first, and then in the built-in ones. His scenario can
// therefore use our map, armies and charts, or replace them.
func With(own fs.FS) fs.FS { return overlay{own} }

type overlay struct{ own fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	f, err := o.own.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return builtIn.Open(name)
	}
	return f, err
}
