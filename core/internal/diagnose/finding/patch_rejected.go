package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
)

// patchRejected is for a failed operation that neither an index nor a write-only value explains.
func patchRejected(d *diagnosis) []Finding {
	number, step := d.firstStep(hasFailed)
	if number == 0 || step.Miss != "" || d.lacksWriteOnly(step) {
		return nil
	}
	f := Finding{
		Severity: d.refusal(), Certainty: report.Modelled,
		Place: d.modelPlace(d.Remote.Live, jsonv.ParsePath(step.Operation.Path), number),
		Title: fmt.Sprintf("Operation %d does not fit the live model", number),
		Cause: step.Summary,
		Fix:   "Correct the operation's path against the live model. `add` sets a member whether or not it exists, but its parent must.",
	}
	if d.Author == trace.Provider {
		f.Cause = fmt.Sprintf("The provider computes the patch from its state, and at `%s` the live model does not have what the state has.", step.Operation.Path)
		f.Fix = "Send the safe patch, and then apply again."
	}
	return []Finding{f}
}
