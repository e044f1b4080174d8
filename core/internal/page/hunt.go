//go:build !nosdk

package page

import (
	"cmp"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/hunt"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// runsPerBatch keeps each answer to well under a second, so that the page shows progress and can stop.
const runsPerBatch = 30

// huntOn takes the hunt of a scenario's type or schema one batch further.
func huntOn(e *engine.Engine, s scenario.Scenario, sofar *report.Hunt) (*protocol.Hunting, *source.Problem) {
	if s.Type == "" && s.Schema == "" {
		_, problem := e.Catalog().Sets()
		return &protocol.Hunting{Types: hunt.Types(e, s.Release)}, problem
	}
	target := hunt.Target{Release: s.Release, Catalog: s.Catalog, Type: s.Type, Schema: s.Schema}
	h, problem := hunt.Continue(e, target, *cmp.Or(sofar, &report.Hunt{}), runsPerBatch)
	if problem != nil {
		return nil, problem
	}
	for i := range h.Hazards {
		if own := &h.Hazards[i].Scenario.Schema; *own == s.Schema {
			*own = ""
		}
	}
	return &protocol.Hunting{Sofar: h}, nil
}
