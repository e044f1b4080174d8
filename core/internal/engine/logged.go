package engine

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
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
	if r.Problems == nil {
		r.compareWithPrinted(s)
	}
}

// compareWithPrinted holds the run against the plan and the error that a real one printed.
func (r *Result) compareWithPrinted(s scenario.Scenario) {
	t := r.Trace
	if s.LoggedPlan != "" {
		drawn, problem := plantext.Read(source.New("loggedPlan", s.LoggedPlan), r.Resource)
		if r.Problems = source.Problems(problem); problem != nil {
			return
		}
		if t.Evidence.Drawn = drawn; t.Change != nil && t.Action() != terraform.ActionError {
			t.Evidence.Plan = drawn.Compare(t.Schema, t.Change)
		}
	}
	if s.LoggedError != "" {
		e := symptom.Read(s.LoggedError)
		t.Evidence.Error, t.Evidence.GivesError = &e, t.Gives(e) || finding.Explains(r.findings, e)
	}
	r.findings = finding.AgainstEvidence(t, r.findings)
}
