package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

const replaceWholeArray = "Send the safe patch, which replaces the whole array, and then apply again."

func wrongElement(d *diagnosis) []Finding {
	if f, ok := d.missed(report.MissOrder); ok {
		f.Cause = "The index comes from Terraform's copy of the list, but AWS applies it to its own, which is in another order."
		if f.Fix = replaceWholeArray + d.mergedFix(f.Place.Pointer); !d.byTerraform() {
			f.Cause = "The index comes from the client's copy of the list, but AWS applies it to its own, which is in another order."
			f.Fix = "Send the safe patch, which replaces the whole array."
		}
		return []Finding{f}
	}
	if !d.everyStepHits() || d.damage() != nil || d.Orders == nil || d.Orders.Wrong == 0 {
		return nil
	}
	// Whoever writes a patch by hand has the live model in front of them.
	severity := report.SeverityWarning
	if d.Author == trace.Person {
		severity = report.SeverityNote
	}
	return []Finding{{
		Severity: severity, Certainty: report.Modelled,
		Place:    d.modelPlace(d.Remote.Live, jsonv.ParsePath(d.Orders.Arrays[0]), 0),
		Title:    fmt.Sprintf("The patch goes wrong if AWS holds `%s` in another order", d.Orders.Arrays[0]),
		Cause:    "The patch uses indexes into a list that AWS may hold in any order. " + d.Orders.Summary,
		Fix:      "Check the live order with `aws cloudcontrol get-resource`, or send the safe patch, which replaces the whole array." + d.mergedFix(d.Orders.Arrays[0]),
		Remedies: []report.Remedy{{Label: "Load a failing order", Set: map[string]string{"live": d.Orders.Failing}}},
	}}
}

// mergedFix is a sentence to add where the provider's next release is to replace the array whole.
func (d *diagnosis) mergedFix(array string) string {
	if d.Author != trace.Provider || d.AWSCC.ReplacesUnordered || !d.AWSCC.HasNoOrder(jsonv.ParsePath(array), d.Translation.Desired) {
		return ""
	}
	return " A fix is merged in the provider (pull request 3275), after " + awscc.Newest + "; the release `main` runs with it."
}
