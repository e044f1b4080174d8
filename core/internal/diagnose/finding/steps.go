package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// firstStep returns the number of the first step that matches, or 0.
func (d *diagnosis) firstStep(matches func(report.Step) bool) (int, report.Step) {
	if i := slices.IndexFunc(d.Steps, matches); i >= 0 {
		return i + 1, d.Steps[i]
	}
	return 0, report.Step{}
}

func hasFailed(s report.Step) bool { return s.Status == report.StepFailed }

// missed starts the finding for the first operation that misses its element for this reason.
func (d *diagnosis) missed(miss string) (Finding, bool) {
	number, step := d.firstStep(func(s report.Step) bool { return s.Miss == miss })
	if number == 0 {
		return Finding{}, false
	}
	array := jsonv.ParsePath(step.Operation.Path)
	if step.Meant != nil {
		array = jsonv.ParsePath(step.Meant.Array)
	}
	f := Finding{Severity: report.SeverityError, Certainty: report.Modelled, Place: d.modelPlace(d.Remote.Live, array, number)}
	switch {
	case step.Meant != nil && step.Hit != nil:
		f.Title = fmt.Sprintf("Operation %d is meant for `%s` but hits `%s`", number, step.Meant.Label, step.Hit.Label)
	case step.Meant != nil:
		f.Title = fmt.Sprintf("Operation %d is meant for `%s`, which is not at that index", number, step.Meant.Label)
	default:
		f.Title = fmt.Sprintf("Operation %d uses an index that the array does not have", number)
	}
	if f.Comparison = d.damage(); f.Comparison == nil && d.Remote.Applies() && d.Intent.Wanted != nil {
		f.Severity = report.SeverityWarning
	}
	f.Damages = f.IsError()
	return f, true
}

// damage shows how the patched resource differs from the plan, if it does.
func (d *diagnosis) damage() *report.Comparison {
	if len(d.Damage) == 0 {
		return nil
	}
	return &report.Comparison{Left: "Planned", Right: "In AWS afterwards", Rows: d.Damage}
}

// everyStepHits reports whether the patch is accepted and each operation does what it meant.
func (d *diagnosis) everyStepHits() bool {
	number, _ := d.firstStep(func(s report.Step) bool { return s.Miss != "" || hasFailed(s) })
	return number == 0 && d.Remote.Refusal == nil
}
