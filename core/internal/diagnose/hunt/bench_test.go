package hunt_test

import (
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/diagnose/hunt"
	"github.com/ccplay/ccplay/core/internal/engine"
)

// BenchmarkSample hunts in every fiftieth type.
func BenchmarkSample(b *testing.B) {
	for b.Loop() {
		e, runs := engine.New(fixture.Catalog), 0
		for i, name := range hunt.Types(e, "") {
			if i%50 != 0 {
				continue
			}
			h, problem := hunt.Type(e, hunt.Target{Type: name})
			if problem != nil {
				b.Fatal(problem)
			}
			runs += h.Runs
		}
		b.ReportMetric(float64(runs), "runs")
	}
}
