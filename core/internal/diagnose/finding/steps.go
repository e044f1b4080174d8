package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/trip"
)

// UsePatch is the remedy of sending another patch.
func UsePatch(label string, patch []report.Operation) report.Remedy {
	return report.Remedy{Label: label, Set: map[string]string{"patch": trip.PatchText(patch)}}
}

// firstStep returns the number of the first step that matches, or 0.
func (d *diagnosis) firstStep(matches func(report.Step) bool) (int, report.Step) {
	if d.Outcome != nil {
		if i := slices.IndexFunc(d.Outcome.Steps, matches); i >= 0 {
			return i + 1, d.Outcome.Steps[i]
		}
	}
	return 0, report.Step{}
}

func hasFailed(s report.Step) bool { return s.Status == report.StepFailed }

// missed starts the finding for the first operation that misses its element for this reason.
func (d *diagnosis) missed(code, miss string) (report.Finding, bool) {
	number, step := d.firstStep(func(s report.Step) bool { return s.Miss == miss })
	if number == 0 {
		return report.Finding{}, false
	}
	array := jsonv.ParsePath(step.Operation.Path)
	if step.Meant != nil {
		array = jsonv.ParsePath(step.Meant.Array)
	}
	f := report.Finding{Code: code, Severity: report.SeverityError, Certainty: report.Modelled, Place: d.modelPlace(d.Live, array, number)}
	switch {
	case step.Meant != nil && step.Hit != nil:
		f.Title = fmt.Sprintf("Operation %d is meant for `%s` but hits `%s`", number, step.Meant.Label, step.Hit.Label)
	case step.Meant != nil:
		f.Title = fmt.Sprintf("Operation %d is meant for `%s`, which is not at that index", number, step.Meant.Label)
	default:
		f.Title = fmt.Sprintf("Operation %d uses an index that the array does not have", number)
	}
	if f.Comparison = d.damage(); f.Comparison == nil && d.Outcome.Applies && d.Update.Wanted != nil {
		f.Severity = report.SeverityWarning
	}
	return f, true
}

// damage shows how the patched resource differs from the plan, if it does.
func (d *diagnosis) damage() *report.Comparison {
	if d.Outcome == nil || len(d.Outcome.Damage) == 0 {
		return nil
	}
	return &report.Comparison{Left: "Planned", Right: afterwards, Rows: d.Outcome.Damage}
}

// ShowsDamage reports whether a finding is about a resource that ends up unlike what was meant.
func ShowsDamage(f report.Finding) bool {
	return f.Comparison != nil && f.Comparison.Right == afterwards || isMiss(f) && f.Severity == report.SeverityError
}

func isMiss(f report.Finding) bool { return f.Code == "remove-order" || f.Code == "wrong-element" }

const afterwards = "In AWS afterwards"
