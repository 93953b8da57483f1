package mapview

import (
	"image"
	"image/png"
	"io"
	"testing"
	"time"

	"adjutant/rules"
)

// BenchmarkDraw times a report's pictures with a warm cache and a cold one. It also times a floor for comparison, which
// is just to encode the finished pictures at best speed.
func BenchmarkDraw(b *testing.B) {
	great := battle(gettysburg(b), 200, 1)
	great.Prompts = []rules.Prompt{{Side: rules.Union, Kind: rules.PromptTurn}}
	for name, v := range map[string]rules.View{"mcphersons-ridge": ridge(b)[4], "200-pieces": great} {
		pictures, err := shared.Draw(v, largeBudget)
		if err != nil {
			b.Fatal(err)
		}
		var finished []image.Image
		bytes := 0
		for _, p := range pictures {
			finished, bytes = append(finished, decode(b, p)), bytes+len(p.PNG)
		}
		b.Run(name+"/warm", func(b *testing.B) {
			encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)}
			var floor time.Duration
			for b.Loop() {
				_, _ = shared.Draw(v, largeBudget)
				b.StopTimer()
				start := time.Now()
				for _, m := range finished {
					_ = encoder.Encode(io.Discard, m)
				}
				floor += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(floor)/float64(b.N), "floor-ns/op")
			b.ReportMetric(float64(b.Elapsed())/float64(floor), "x-floor")
			b.ReportMetric(float64(bytes)/1000, "KB")
		})
		b.Run(name+"/cold", func(b *testing.B) {
			for b.Loop() {
				_, _ = New().Draw(v, largeBudget)
			}
		})
	}
}
