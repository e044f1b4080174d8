package engine

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/trip"
)

// compareWithLog holds the run against what a real one sent and got back.
func compareWithLog(r *report.Report, s scenario.Scenario, t *trip.Trip) []report.Problem {
	var read reader
	patch, desired := read.patch("loggedPatch", s.LoggedPatch), read.object("loggedDesiredState", s.LoggedDesiredState)
	switch {
	case read.problems != nil, t.Config == nil:
	case patch != nil:
		r.Logged = t.ComparePatch(patch)
		if !r.Logged.Equal && t.Patch == nil {
			r.Findings = append(r.Findings, finding.LogDiffers(r.Logged, report.StagePatch, finding.UsePatch("Step through the logged patch", patch)))
		}
	case desired != nil:
		if r.Logged = t.CompareDesired(desired); !r.Logged.Equal {
			r.Findings = append(r.Findings, finding.LogDiffers(r.Logged, report.StageDesired))
		}
	}
	return read.problems
}

// matchLoggedError says whether the run reproduces the error that the user got.
func matchLoggedError(r *report.Report, s scenario.Scenario) {
	if s.LoggedError == "" {
		return
	}
	codes, advice := importer.MatchError(s.LoggedError)
	reproduced := slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return isError(f) && slices.Contains(codes, f.Code) })
	if !reproduced {
		r.Findings = append(r.Findings, finding.Unconfirmed(codes, advice))
	}
}
