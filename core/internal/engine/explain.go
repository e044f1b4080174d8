//go:build !nosdk

package engine

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/diagnose/evidence"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Explain returns s with the smallest assumptions under which it gives its logged error and plan, in
// place of any that an earlier search made. Where none does, it assumes nothing.
func (e *Engine) Explain(s scenario.Scenario) scenario.Scenario {
	clean, problem := s.Clean()
	if problem != nil || !isSearchable(clean) {
		return s
	}
	s = evidence.Bare(clean)
	// The run that follows an import meets the same fault, and reports it.
	fault.Catch(func() {
		if found := e.search(s); len(found.Fits) > 0 {
			s = found.Fits[0].Scenario
		}
	})
	return s
}

func (e *Engine) search(s scenario.Scenario) evidence.Outcome {
	return evidence.Search(s, evidence.Env{Run: e.rerun, Releases: e.olderReleases})
}

func (e *Engine) rerun(s scenario.Scenario) evidence.Run {
	s, problem := s.Clean()
	if problem != nil {
		return evidence.Run{}
	}
	r := e.once(s, false)
	if r.Problems != nil {
		return evidence.Run{}
	}
	return evidence.Run{Trace: r.Trace, Verdict: r.Verdict, Findings: r.findings}
}

func (e *Engine) olderReleases(s scenario.Scenario) (releases []string) {
	sub, _ := e.subject(s)
	for _, b := range slices.Backward(e.boundaries(sub)[1:]) {
		if b.from != awscc.Main {
			releases = append(releases, awscc.Previous(b.from))
		}
	}
	return releases
}

// account adds what a search finds to the findings of a full run.
func (e *Engine) account(s scenario.Scenario, r *Result) {
	bare, env, evident := evidence.Bare(s), evidence.Env{Run: e.rerun, Releases: e.olderReleases}, r.Trace.Evidence
	// Where the release has been settled, other causes are looked for in that one alone.
	if !evident.LacksError() && !evident.LacksPlan() && (s.Release != "" || s.LoggedPlan != "") {
		env.Releases = func(scenario.Scenario) []string { return nil }
		bare = evidence.Bare(s, "release")
	}
	r.findings = evidence.Search(bare, env).Account(s, evident, r.findings)
	r.conclude(s)
}
