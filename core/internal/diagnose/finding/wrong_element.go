package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

const replaceWholeArray = "Send the safe patch, which replaces the whole array, and then apply again."

func wrongElement(d *diagnosis) []report.Finding {
	if f, ok := d.missed("wrong-element", report.MissOrder); ok {
		f.Cause = "The index comes from Terraform's copy of the list, but AWS applies it to its own, which is in another order."
		f.Fix = replaceWholeArray
		return []report.Finding{f}
	}
	if number, _ := d.firstStep(func(s report.Step) bool { return s.Miss != "" || hasFailed(s) }); number > 0 {
		return nil
	}
	if d.CloudError != nil {
		return nil
	}
	if damage := d.damage(); damage != nil {
		return []report.Finding{d.missesPlan(damage)}
	}
	if d.orders == nil || d.orders.Wrong == 0 {
		return nil
	}
	// Whoever writes a patch by hand has the live model in front of them.
	severity := report.SeverityWarning
	if d.Patch != nil && !d.PatchIsLogged {
		severity = report.SeverityNote
	}
	return []report.Finding{{
		Code: "wrong-element", Severity: severity, Certainty: report.Modelled,
		Place:    d.modelPlace(d.Live, jsonv.ParsePath(d.orders.Arrays[0]), 0),
		Title:    fmt.Sprintf("The patch goes wrong if AWS holds `%s` in another order", d.orders.Arrays[0]),
		Cause:    "The patch uses indexes into a list that AWS may hold in any order. " + d.orders.Summary,
		Fix:      "Check the live order with `aws cloudcontrol get-resource`, or send the safe patch, which replaces the whole array.",
		Remedies: []report.Remedy{{Label: "Load a failing order", Set: map[string]string{"live": d.orders.Failing}}},
	}}
}

// missesPlan is for a patch whose every operation does what it says, and whose result is wrong.
func (d *diagnosis) missesPlan(damage *report.Comparison) report.Finding {
	at := damage.Rows[0].Path
	f := report.Finding{
		Code: "patch-misses-plan", Severity: report.SeverityWarning, Certainty: report.Modelled,
		Place: d.modelPlace(d.model(), jsonv.ParsePath(at), len(d.Outcome.Steps)), Comparison: damage,
		Title: fmt.Sprintf("The patch leaves `%s` different from the plan", at),
		Cause: "The provider's diff only adds and removes elements when an array changes length, and never moves the ones that stay.",
		Fix:   replaceWholeArray,
	}
	if d.Patch != nil {
		f.Cause = "Every operation applies, but together they do not make the change that the plan shows."
	}
	return f
}
