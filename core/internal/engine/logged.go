package engine

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// compareWithLog holds the run against what a real one sent and got back.
func (r *Result) compareWithLog(s scenario.Scenario) {
	t, d := r.Trace, &documents{}
	patch, desired := d.patch("loggedPatch", s.LoggedPatch), d.object("loggedDesiredState", s.LoggedDesiredState)
	switch r.Problems = d.problems; {
	case r.Problems != nil, t.Config == nil, t.AWSCC == nil:
	case patch != nil:
		if r.Logged = t.ComparePatch(patch); !r.Logged.Equal && t.Author == trace.Provider {
			r.findings = append(r.findings, finding.DiffersFromLog(r.Logged, report.StagePatch, finding.UsePatch("Step through the logged patch", patch)))
		}
	case desired != nil:
		if r.Logged = t.CompareDesired(desired); !r.Logged.Equal {
			r.findings = append(r.findings, finding.DiffersFromLog(r.Logged, report.StageDesired))
		}
	}
	if s.LoggedError == "" {
		return
	}
	codes, advice := importer.MatchError(s.LoggedError)
	if !slices.ContainsFunc(r.findings, func(f finding.Finding) bool { return f.IsError() && slices.Contains(codes, string(f.Code)) }) {
		r.findings = append(r.findings, finding.Unconfirmed(codes, advice))
	}
}
