package archive

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"
)

func TestNewerFormatIsRefused(t *testing.T) {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, name := range []string{formatName, journalName, recordName, seenName} {
		f, _ := w.Create(name)
		_, _ = f.Write([]byte("2\n"))
	}
	w.Close()
	if _, err := Read(file.Bytes()); err == nil || !strings.Contains(err.Error(), "has format 2") {
		t.Errorf("got %v", err)
	}
}
