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
func (e *Engine) explore(s scenario.Scenario, r *report.Report) {
	// Only the finding that the search of orders raised needs that search to be seen to go.
	d := depth{orders: r.Orders != nil && r.Orders.Wrong > 0 && !slices.ContainsFunc(r.Findings, isError)}
	var later []outcome
	if s.SDK == "" && (s.Config != "" || !hasRequest(s) && len(r.Findings) > 0) {
		r.Releases, later = e.compareReleases(s, r, d)
	}
	tried := map[string]*report.Report{}
	for i := range r.Findings[:min(len(r.Findings), mostProofs)] {
		f := &r.Findings[i]
		if finding.IsAboutLog(*f) {
			continue
		}
		var proven []report.Remedy
		if from := curedFrom(*f, r, later); from != "" {
			proven = append(proven, report.Remedy{Label: "Upgrade to " + from, Set: map[string]string{"release": from}})
		}
		for _, candidate := range candidates(*f, r) {
			changed, problem := s.With(candidate.Set).Clean()
			if problem != nil {
				continue
			}
			key := string(changed.File())
			if tried[key] == nil {
				tried[key] = essence(e.once(changed, d))
			}
			if cures(*f, r, tried[key]) {
				proven = append(proven, candidate)
			}
		}
		f.Remedies = append(proven, f.Remedies...)
	}
}

func candidates(f report.Finding, r *report.Report) (all []report.Remedy) {
	// A remedy is an extra: one that cannot be made must not cost the user the report.
	defer func() { _ = recover() }()
	if f.Place.Stage == report.StagePatch && len(r.SafePatch) > 0 {
		all = append(all, finding.UsePatch("Use the safe patch", r.SafePatch))
	}
	if f.Candidates != nil {
		all = append(all, f.Candidates()...)
	}
	return all
}

// essence is what cures needs of a rerun. The rest would keep the whole run in memory.
func essence(r *report.Report) *report.Report {
	kept := &report.Report{Verdict: r.Verdict, Problems: r.Problems}
	for _, f := range r.Findings {
		kept.Findings = append(kept.Findings, report.Finding{Code: f.Code, Severity: f.Severity, Place: f.Place})
	}
	return kept
}

// cures reports whether f is gone from the second report, and no error has come in its place.
func cures(f report.Finding, before, after *report.Report) bool {
	if len(after.Problems) > 0 || after.Verdict.Status == report.StatusDamage && before.Verdict.Status != report.StatusDamage {
		return false
	}
	for _, other := range after.Findings {
		if other.Code == f.Code && other.Place.Attribute == f.Place.Attribute && finding.BySeverity(other, f) <= 0 {
			return false
		}
		isNew := !slices.ContainsFunc(before.Findings, func(old report.Finding) bool { return isError(old) && old.Code == other.Code })
		if isError(other) && isNew {
			return false
		}
	}
	return true
}

// curedFrom returns the first release from which every later one is free of f, or "". It prefers
// one that has no warning either.
func curedFrom(f report.Finding, r *report.Report, later []outcome) string {
	var cured, clean string
	for _, o := range slices.Backward(later) {
		if !cures(f, r, o.report) {
			break
		}
		if cured = o.from; o.report.Verdict.Status == report.StatusOK {
			clean = o.from
		}
	}
	return cmp.Or(clean, cured)
}
