package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// mostProofs bounds the findings whose remedies are tried, since each try is a run.
const mostProofs = 8

// explore reruns a scenario with changes: under other releases, and with each candidate remedy.
func (e *Engine) explore(s scenario.Scenario, r *Result) {
	// Only the finding that the search of orders raised needs that search to be seen to go.
	thorough := r.Orders != nil && r.Orders.Wrong > 0 && !slices.ContainsFunc(r.findings, finding.Finding.IsError)
	// What a real run printed is about the scenario as it was, and says nothing of a changed one.
	changeable := s.WithoutEvidence()
	var later []*outcome
	if r.Release != nil && r.Unpatched == nil && (r.Resource != "" || !hasRequest(s) && len(r.findings) > 0) {
		r.Releases, later = e.compareReleases(s, r, thorough)
		r.doubtRelease(s)
		if t := r.Trace; t != nil && (t.Evidence.LacksError() || t.Evidence.LacksPlan()) {
			r.Releases = nil // They would be compared on another run than the one that is asked about.
		}
	}
	tried := map[string]*outcome{}
	for i := range r.findings[:min(len(r.findings), mostProofs)] {
		f := &r.findings[i]
		if f.Code.IsAboutEvidence() {
			continue
		}
		proven := r.upgrade(*f, later)
		for _, candidate := range r.candidates(*f) {
			changed, problem := changeable.With(candidate.Set).Clean()
			if problem != nil {
				continue
			}
			key := fmt.Sprint(candidate.Set)
			if tried[key] == nil {
				tried[key] = e.once(changed, thorough).outcome()
			}
			if cures(*f, r, tried[key], candidate.Note != "") {
				proven = append(proven, candidate)
			}
		}
		if f.Otherwise != "" && !slices.ContainsFunc(proven, func(remedy report.Remedy) bool { return remedy.Set["release"] != "" }) {
			f.Fix = f.Otherwise
		}
		for _, remedy := range proven {
			maps.Copy(remedy.Set, s.Changes(changeable.With(remedy.Set)))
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
	if r.SchemaSource != nil && r.SchemaSource.StandIn && f.Code.RestsOnSchema() {
		// The release may well have what this schema lacks.
		all = slices.DeleteFunc(all, func(remedy report.Remedy) bool { return remedy.Deletes })
	}
	return all
}

// outcome is what is kept of a rerun. The rest would keep the whole run in memory.
type outcome struct {
	release  string
	status   report.Status
	headline string
	findings []finding.Finding
}

func (r *Result) outcome() *outcome {
	o := &outcome{status: r.Verdict.Status, headline: r.Verdict.Headline}
	if r.Release != nil {
		o.release = r.Release.Version
	}
	for _, f := range r.findings {
		o.findings = append(o.findings, finding.Finding{Code: f.Code, Severity: f.Severity, Place: f.Place})
	}
	return o
}

// cures reports whether f is gone from the second report, and nothing as bad has come in its place.
// A fix that only swaps one warning at a place for another would lead in a circle, unless it is a first
// step whose note says what comes next.
func cures(f finding.Finding, before *Result, after *outcome, isFirstStep bool) bool {
	if after.status == report.StatusUnusable || after.status == report.StatusDamage && before.Verdict.Status != report.StatusDamage {
		return false
	}
	return !slices.ContainsFunc(after.findings, func(other finding.Finding) bool {
		isNew := !slices.ContainsFunc(before.findings, func(old finding.Finding) bool { return old.Code == other.Code && finding.BySeverity(old, other) <= 0 })
		samePlace := other.Place.Attribute == f.Place.Attribute && finding.BySeverity(other, f) <= 0
		return samePlace && (other.Code == f.Code || isNew && f.Place.Attribute != "" && !isFirstStep) || isNew && other.IsError() ||
			f.Code == finding.NotInRelease && samePlace && other.Code == finding.UnknownAttribute
	})
}

// upgrade offers the first release from which every later one is free of f and of any error. It
// prefers one that has no warning either, and says what remains otherwise.
func (r *Result) upgrade(f finding.Finding, later []*outcome) []report.Remedy {
	var cured, clean *outcome
	for _, o := range slices.Backward(later) {
		if !cures(f, r, o, false) || o.status == report.StatusError || o.status == report.StatusDamage {
			break
		}
		if cured = o; o.status == report.StatusOK {
			clean = o
		}
	}
	target := cmp.Or(clean, cured)
	if target == nil {
		return nil
	}
	remedy := report.Remedy{Label: "Upgrade to " + target.release, Set: map[string]string{"release": target.release}}
	switch {
	case clean == nil:
		remedy.Note = "A warning remains there: " + prose.Uncapitalised(cured.headline) + "."
	case clean != cured:
		remedy.Note = fmt.Sprintf("From %s until %s a warning remains: %s.", cured.release, clean.release, prose.Uncapitalised(cured.headline))
	}
	return []report.Remedy{remedy}
}
