package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
)

// patchMissesPlan is for a patch whose every operation does what it says, and whose result is wrong.
func patchMissesPlan(d *diagnosis) []Finding {
	damage := d.damage()
	if damage == nil || !d.everyStepHits() {
		return nil
	}
	at := damage.Rows[0].Path
	f := Finding{
		Severity: report.SeverityWarning, Certainty: report.Modelled, Damages: true,
		Place: d.modelPlace(d.Remote.Written(), jsonv.ParsePath(at), len(d.Steps)), Comparison: damage,
		Title: fmt.Sprintf("The patch leaves `%s` different from the plan", at),
		Cause: "The provider's diff only adds and removes elements when an array changes length, and never moves the ones that stay.",
		Fix:   replaceWholeArray,
	}
	if d.Author != trace.Provider {
		f.Cause = "Every operation applies, but together they do not make the change that the plan shows."
	}
	return []Finding{f}
}
