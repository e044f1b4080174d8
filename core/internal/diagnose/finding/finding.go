// Package finding diagnoses a run, whichever provider or client made it. Each code has an entry in
// codes.go, a file of its own, and a paragraph in docs/findings.md.
package finding

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const (
	// mostOfAKind bounds the findings of one code, so that a long list does not bury the others.
	mostOfAKind = 5
	// mostRows bounds a comparison.
	mostRows = 100
)

// Finding is a report.Finding, with what the engine needs to rank it and to prove its fixes.
type Finding struct {
	Code              Code
	Severity          report.Severity
	Title, Cause, Fix string
	// Otherwise takes the place of a Fix that advises an upgrade, if reruns show that none helps.
	Otherwise  string
	Certainty  report.Certainty
	Place      report.Place
	Comparison *report.Comparison
	// Damages is true when the resource ends up unlike what was meant, if the service accepts.
	Damages bool
	// Candidates makes the edits that might cure the finding. Remedies holds those that a rerun has
	// proven, and any that need no proof.
	Candidates func() []report.Remedy
	Remedies   []report.Remedy
}

// Report returns what a report shows of the finding.
func (f Finding) Report() report.Finding {
	return report.Finding{
		Code: string(f.Code), Severity: f.Severity, Title: f.Title, Cause: f.Cause, Certainty: f.Certainty,
		Place: f.Place, Fix: f.Fix, Remedies: f.Remedies, Comparison: f.Comparison, AboutEvidence: f.Code.IsAboutEvidence(),
	}
}

// IsError reports whether the finding has the gravest severity.
func (f Finding) IsError() bool { return f.Severity == report.SeverityError }

// All returns the findings of a run, causes before their effects.
func All(t *trace.Trace) []Finding {
	d := &diagnosis{Trace: t}
	if withAWSCC(d) {
		d.drifted, d.unsettled = d.differences(t.Change, d.agreedWithState), d.differences(t.Next, nil)
	}
	if withRequest(d) {
		d.blamed = d.assignBlame()
	}
	for _, rule := range Rules() {
		if rule.find == nil || !rule.applies(d) {
			continue
		}
		found := rule.find(d)
		if more := len(found) - mostOfAKind; more > 0 {
			found = found[:mostOfAKind]
			found[mostOfAKind-1].Title += fmt.Sprintf(" (and %d more like it)", more)
		}
		for _, f := range found {
			f.Code = rule.Code
			d.found = append(d.found, f)
		}
	}
	return d.found
}

type diagnosis struct {
	*trace.Trace
	// found holds the findings of the rules that have run.
	found []Finding
	// drifted is what an awscc plan changes though the state agreed with the config, and unsettled what
	// the next plan would change.
	drifted, unsettled []difference
	blamed             map[blame][]service.Violation
	// liveViolations is what the live model breaks by itself, once that has been asked.
	liveViolations []service.Violation
}

// refusal is the severity of what Cloud Control is modelled to refuse.
func (d *diagnosis) refusal() report.Severity {
	if d.Remote.Accepted() {
		return report.SeverityWarning
	}
	return report.SeverityError
}

// api is what prose calls the service behind the provider.
func (d *diagnosis) api() string {
	if d.Declared != nil {
		return "the API"
	}
	return "AWS"
}

// quoted writes a path as prose does.
func quoted(path cty.Path) string { return prose.Code(schema.PathText(path)) }

// BySeverity orders findings, the gravest first.
func BySeverity(a, b Finding) int {
	order := []report.Severity{report.SeverityError, report.SeverityWarning, report.SeverityNote}
	return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
}
