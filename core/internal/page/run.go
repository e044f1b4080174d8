package page

import (
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/page/view"
	"github.com/ccplay/ccplay/core/internal/report"
)

// run gives a request that has a position only what the page reads. Unless that is full or whole, it
// draws only what the position shows.
func run(e *engine.Engine, request protocol.Request) *report.Report {
	s, at, isLean := request.Scenario, request.Position, request.Position != nil
	r := e.Run(s, engine.Options{Quick: !request.Full, Full: request.Full, NoSchema: true, NoDocuments: isLean})
	if len(r.Problems) > 0 {
		return r.Report
	}
	if request.Full || request.Whole {
		at = nil
	}
	s, _ = s.Clean() // The run has accepted it.
	r.View = view.DrawAt(r.Trace, r.Report, s, at)
	r.View.SchemaKey = r.Subject.Key
	if isLean {
		r.Steps, r.View.SafeSteps = view.ForStepper(r.Steps), view.ForStepper(r.View.SafeSteps)
		r.DesiredState, r.Patch, r.Patched, r.SafePatch = nil, nil, nil, nil
	}
	return r.Report
}
