package report

import (
	"html"
	"strings"
)

func (d *document) html() string {
	var w strings.Builder
	w.WriteString("<!DOCTYPE html>\n<html><body>\n")
	for _, b := range d.blocks {
		if b.style == stylePicture {
			w.WriteString(`<img style="max-width:100%" src="cid:` + html.EscapeString(b.picture.CID) + `">`)
		}
		for _, line := range append([]string{b.words()}, b.notes...) {
			w.WriteString("<div>" + html.EscapeString(line) + "</div>\n")
		}
	}
	return w.String() + "</body></html>\n"
}
