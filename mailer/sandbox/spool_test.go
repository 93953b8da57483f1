package sandbox_test

import (
	"os"
	"path/filepath"
	"testing"

	"adjutant/mailer"
	"adjutant/mailer/sandbox"
)

func TestMailOutlastsARestart(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "post")
	run := func() mailer.Arrival {
		po, err := sandbox.StartIn(folder)
		if err != nil {
			t.Fatal(err)
		}
		defer po.Close()
		return firstMail(t, po)
	}
	first, again := run(), run()
	if again.Validity != first.Validity || again.UID != 1 || string(again.Raw) != string(first.Raw) {
		t.Errorf("the first mail was %+v, and is now %+v", first, again)
	}
	if kept, _ := filepath.Glob(filepath.Join(folder, "*.eml")); len(kept) != 2 {
		t.Errorf("two mails were sent, and the folder holds %q", kept)
	}
	if err := os.Remove(filepath.Join(folder, "00000001.eml")); err != nil {
		t.Fatal(err)
	}
	if run().Validity == first.Validity {
		t.Error("the UIDs have shifted under the same UIDVALIDITY")
	}
}
