// Package archive lays a finished game out as a zip file, which can be read
// without Adjutant. docs/host.md lists what is in it.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
)

// format changes with the layout of the record or the data. Read must then bring older archives up to date.
const format = "1"

// The names in an archive. Those with a number have one file for each entry.
const (
	formatName  = "format.txt"
	journalName = "journal.json"
	recordName  = "record.json"
	seenName    = "seen.txt"
	stateName   = "states/%04d.json"
	mailName    = "mails/%04d.eml"
	dataFolder  = "papers/"
)

// Contents are all that a host keeps of one game.
type Contents struct {
	Journal []byte            // the export, with its secrets and its scenario files
	Record  []byte            // seats, keys and terms
	States  [][]byte          // after each entry
	Mails   [][]byte          // behind each entry, or nil
	Data    map[string][]byte // what is kept with the game by key: tickets, sent mail and settings
	Seen    []string          // the keys by which repeated mails are recognised
}

// Is reports whether a file begins as an archive does.
func Is(file []byte) bool { return bytes.HasPrefix(file, []byte("PK\x03\x04")) }

// Write returns the zip file, with a date for all that is in it.
func (c Contents) Write(date time.Time) ([]byte, error) {
	files := map[string][]byte{
		formatName: []byte(format + "\n"), journalName: c.Journal, recordName: c.Record, seenName: []byte(strings.Join(c.Seen, "\n")),
	}
	for n, state := range c.States {
		if files[fmt.Sprintf(stateName, n)] = state; c.Mails[n] != nil {
			files[fmt.Sprintf(mailName, n)] = c.Mails[n]
		}
	}
	for key, data := range c.Data {
		files[dataFolder+url.QueryEscape(key)] = data
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date})
		if err == nil {
			_, err = f.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

// Read opens a zip file, and checks the checksum of everything in it.
func Read(file []byte) (Contents, error) {
	files, err := unzip(file)
	if err != nil {
		return Contents{}, fmt.Errorf("the archive is damaged, or is no zip file: %w", err)
	}
	c := Contents{Journal: files[journalName], Record: files[recordName], Data: map[string][]byte{}}
	if found := strings.TrimSpace(string(files[formatName])); found != "" && found != format {
		return c, fmt.Errorf("the archive has format %.10s and this release reads format %s; install a newer Adjutant", found, format)
	}
	if files[formatName] == nil || c.Journal == nil || c.Record == nil || files[seenName] == nil {
		return c, errors.New("this zip file is not the archive of a game")
	}
	if len(files[seenName]) > 0 {
		c.Seen = strings.Split(string(files[seenName]), "\n")
	}
	for n := 0; files[fmt.Sprintf(stateName, n)] != nil; n++ {
		c.States, c.Mails = append(c.States, files[fmt.Sprintf(stateName, n)]), append(c.Mails, files[fmt.Sprintf(mailName, n)])
	}
	for name, data := range files {
		if escaped, found := strings.CutPrefix(name, dataFolder); found {
			key, err := url.QueryUnescape(escaped)
			if err != nil {
				return c, fmt.Errorf("the archive has a stray file, %s", name)
			}
			c.Data[key] = data
		}
	}
	return c, nil
}

func unzip(file []byte) (map[string][]byte, error) {
	r, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, f := range r.File {
		if f.FileInfo().IsDir() {
			continue
		}
		if files[f.Name], err = fs.ReadFile(r, f.Name); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return files, nil
}
