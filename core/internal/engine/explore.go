package engine

import (
	"cmp"
	"slices"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// mostProofs bounds the findings whose remedies are tried, since each try is a run.
const mostProofs = 8

// explore reruns a scenario with changes: under other releases, and with each candidate remedy.
func (e *Engine) explore(s scenario.Scenario, r *Result) {
	// Only the finding that the search of orders raised needs that search to be seen to go.
	tryOrders := r.Orders != nil && r.Orders.Wrong > 0 && !slices.ContainsFunc(r.findings, finding.Finding.IsError)
	var later []*outcome
	if r.Release != nil && (s.Config != "" || !hasRequest(s) && len(r.findings) > 0) {
		r.Releases, later = e.compareReleases(s, r, tryOrders)
	}
	tried := map[string]*outcome{}
	for i := range r.findings[:min(len(r.findings), mostProofs)] {
		f := &r.findings[i]
		if f.Code.IsAboutEvidence() {
			continue
		}
		var proven []report.Remedy
		if from := curedFrom(*f, r, later); from != "" {
			proven = append(proven, report.Remedy{Label: "Upgrade to " + from, Set: map[string]string{"release": from}})
		}
		for _, candidate := range r.candidates(*f) {
			changed, problem := s.With(candidate.Set).Clean()
			if problem != nil {
				continue
			}
			key := string(changed.File())
			if tried[key] == nil {
				tried[key] = e.once(changed, tryOrders).outcome()
			}
			if cures(*f, r, tried[key]) {
				proven = append(proven, candidate)
			}
		}
		f.Remedies = append(proven, f.Remedies...)
	}
}

func (r *Result) candidates(f finding.Finding) (all []report.Remedy) {
	if f.Place.Stage == report.StagePatch && len(r.SafePatch) > 0 {
		all = append(all, finding.UsePatch("Use the safe patch", r.SafePatch))
	}
	if f.Candidates != nil {
		all = append(all, f.Candidates()...)
	}
	return all
}

// outcome is what is kept of a rerun. The rest would keep the whole run in memory.
type outcome struct {
	release  string
	status   report.Status
	findings []finding.Finding
}

func (r *Result) outcome() *outcome {
	o := &outcome{status: r.Verdict.Status}
	if r.Release != nil {
		o.release = r.Release.Version
	}
	for _, f := range r.findings {
		o.findings = append(o.findings, finding.Finding{Code: f.Code, Severity: f.Severity, Place: f.Place})
	}
	return o
}

// cures reports whether f is gone from the second report, and no error has come in its place.
func cures(f finding.Finding, before *Result, after *outcome) bool {
	if after.status == report.StatusUnusable || after.status == report.StatusDamage && before.Verdict.Status != report.StatusDamage {
		return false
	}
	for _, other := range after.findings {
		if other.Code == f.Code && other.Place.Attribute == f.Place.Attribute && finding.BySeverity(other, f) <= 0 {
			return false
		}
		isNew := !slices.ContainsFunc(before.findings, func(old finding.Finding) bool { return old.IsError() && old.Code == other.Code })
		if other.IsError() && isNew {
			return false
		}
	}
	return true
}

// curedFrom returns the first release from which every later one is free of f, or "". It prefers
// one that has no warning either.
func curedFrom(f finding.Finding, r *Result, later []*outcome) string {
	var cured, clean string
	for _, o := range slices.Backward(later) {
		if !cures(f, r, o) {
			break
		}
		if cured = o.release; o.status == report.StatusOK {
			clean = o.release
		}
	}
	return cmp.Or(clean, cured)
}
