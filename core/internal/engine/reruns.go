package engine

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// releaseRun is what is kept of a scenario's run under one release.
type releaseRun struct {
	outcome outcome
	row     report.ReleaseRange
	standIn bool
	// footprint is nil if the run says nothing of other releases.
	footprint *awscc.Footprint
}

// releaseRuns runs one scenario under many releases, but only once for all that cannot differ.
type releaseRuns struct {
	*Engine
	scenario scenario.Scenario
	thorough bool
	done     []releaseRun
}

func (runs *releaseRuns) under(release string) releaseRun {
	s := runs.scenario
	s.Release = release
	if sub, problems := runs.subject(s); problems == nil && !runs.runsEveryRelease {
		for _, run := range runs.done {
			if run.footprint != nil && run.standIn == sub.Source.StandIn && run.footprint.Fits(sub.AWSCC) {
				run.outcome.release = release
				return run
			}
		}
	}
	r := runs.diagnose(s, runs.thorough)
	r.placeStrays()
	r.conclude(s)
	runs.done = append(runs.done, r.releaseRun())
	return runs.done[len(runs.done)-1]
}

func (r *Result) releaseRun() releaseRun {
	run := releaseRun{outcome: *r.outcome(), row: r.row()}
	if t := r.Trace; r.Problems == nil && t != nil && t.AWSCC != nil && t.Author == trace.Provider && isSound(t.Config) && (t.Before == nil || isSound(t.Before)) {
		run.standIn, run.footprint = r.SchemaSource.StandIn, footprint(t)
	}
	return run
}

// isSound reports whether all that a config sets is in its value. Whatever is not might be in another release.
func isSound(c *config.Decoded) bool {
	return c != nil && len(c.Errors)+len(c.Strays)+len(c.Misshapen) == 0
}

func footprint(t *trace.Trace) *awscc.Footprint {
	objects, ignored := []cty.Value{t.Config.Value, t.State, t.Refreshed, t.NewState, t.Reread}, t.Config.Ignore
	if t.Before != nil {
		objects, ignored = append(objects, t.Before.Value), slices.Concat(ignored, t.Before.Ignore)
	}
	for _, c := range []*plan.Change{t.Change, t.Next} {
		if c.Alters() || c.Creates() {
			objects = append(objects, c.Planned)
		}
	}
	return t.AWSCC.Footprint(objects, []map[string]any{t.Remote.Live, t.Remote.Result}, ignored)
}
