package engine

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/fault"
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
		if fault.IsSmall {
			panic(fault.Omitted{})
		}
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
	isAssumed := func(input string) bool {
		return slices.ContainsFunc(s.Assumptions(), func(g scenario.Guess) bool { return g.Input == input })
	}
	if !isAssumed("state") && !isAssumed("live") {
		t.Evidence.Plan.Open = nil // What was given settles it.
	}
	r.findings = finding.AgainstEvidence(t, r.findings)
	if t.Evidence.Drawn != nil && isAssumed("result") {
		finding.UnlessEdited(r.findings)
	}
	if isAssumed("live") || isAssumed("result") {
		finding.UnlessAnotherTime(t, r.findings)
	}
}

// isSearchable reports whether a scenario has evidence to work back from. A request that no config stands
// behind, and another provider's error, state all that there is to assume, so the importer settles those.
func isSearchable(s scenario.Scenario) bool {
	hasError := s.LoggedError != "" && s.SDK == "" && (s.HasConfig() || symptom.Read(s.LoggedError).IsOfRefresh())
	return s.Planned == "" && s.Patch == "" && (s.LoggedPlan != "" || hasError)
}

// needsAccount reports whether a run lacks its evidence, or gives it only under an assumption.
func (r *Result) needsAccount(s scenario.Scenario) bool {
	return isSearchable(s) && r.Trace != nil && (r.Trace.Evidence.LacksError() || r.Trace.Evidence.LacksPlan() || s.Assumed != "")
}

// typeOfPlan lets a scenario that has only a drawn plan find its schema.
func typeOfPlan(s scenario.Scenario) string {
	if s.LoggedPlan == "" {
		return ""
	}
	if fault.IsSmall {
		panic(fault.Omitted{})
	}
	drawn, _ := plantext.Read(source.New("", s.LoggedPlan), s.Resource) // The run reports a plan that cannot be read.
	if drawn == nil {
		return ""
	}
	return drawn.Address.Type
}
