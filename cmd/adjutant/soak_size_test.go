//go:build postoffice && soak

package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"adjutant/mailer"
)

// TestLargestMail times a daemon from the moment that it has fetched a mail of
// 25 MB until all the reports are sent, and reads the daemon's peak memory.
func TestLargestMail(t *testing.T) {
	const limit = 25<<20 - 8<<10 // Postfix adds its own headers.
	for name, shape := range map[string]struct{ files, lines int }{"a photo": {1, 0}, "190 photos": {190, 0}, "a photo and 1.9 MB of text": {1, 1900}} {
		t.Run(name, func(t *testing.T) {
			newPostOffice(t)
			host, table := install(t), realTable(t)
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			host.newGame("ridge", "mcphersons-ridge")
			d := host.start()
			// busy is the processor time that the daemon has used, which other work on the machine does not stretch.
			busy := func() time.Duration {
				stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", d.Process.Pid))
				fields := strings.Fields(string(stat))
				user, _ := strconv.Atoi(fields[13])
				system, _ := strconv.Atoi(fields[14])
				return time.Duration(user+system) * 10 * time.Millisecond
			}
			if err := table.AwaitOpening(ctx); err != nil {
				t.Fatal(err)
			}
			rebel := table.Seat("confederate")
			out := mailer.Outgoing{
				From: rebel.Address, To: rebel.Latest.From, Subject: "Re: " + rebel.Latest.Subject, ID: "1@example.test",
				Text: "Archer move A11.19\n\n" + strings.Repeat("> "+strings.Repeat("older talk ", 90)+"\n", shape.lines),
			}
			text, _ := out.Bytes()
			for i := range shape.files {
				photo := make([]byte, ((limit-len(text))/shape.files-400)*57/78)
				rand.Read(photo)
				out.Attachments = append(out.Attachments, mailer.Attachment{Name: fmt.Sprint(i, ".jpg"), Type: "image/jpeg", Data: photo})
			}
			raw, _ := out.Bytes()
			if err := rebel.Send(ctx, out.To, raw); err != nil {
				t.Fatal(err)
			}
			before := busy()
			eventually(ctx.Done(), func() bool { return d.count("mail fetched") > 0 })
			fetched := time.Now()
			eventually(ctx.Done(), func() bool { return d.count("mail sent") >= 6 })
			took, used := time.Since(fetched), busy()-before
			if answer, err := rebel.Next(ctx); err != nil || answer.Kind != "result" {
				t.Fatalf("%v; the daemon's log:\n%s", err, d.logged())
			}
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.Process.Pid))
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			var kB int
			if _, err := fmt.Sscan(peak, &kB); err != nil {
				t.Fatal(err)
			}
			t.Logf("%.2f MB: %.2f s from fetched to all sent (%.2f s of processor time, the fetch included), at a peak of %d MB", float64(len(raw))/(1<<20), took.Seconds(), used.Seconds(), kB>>10)
			if took > 2*time.Second || kB > 256<<10 {
				t.Error("that is over 2 s or 256 MB")
			}
		})
	}
}
