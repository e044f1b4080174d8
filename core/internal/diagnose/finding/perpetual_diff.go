package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/trip"
)

// perpetualDiff is for a second plan that nothing more specific explains.
func perpetualDiff(d *diagnosis) []report.Finding {
	if d.Next == nil || d.Next.Action != report.ActionUpdate && d.Next.Action != report.ActionReplace || d.damage() != nil {
		return nil
	}
	f := report.Finding{
		Code: "perpetual-diff", Severity: report.SeverityWarning, Certainty: report.Exact, Place: report.Place{Stage: report.StageNext},
		Title: "The next plan shows a change again",
		Cause: "Planning alone makes the difference: a default or an unknown value is planned where the state has something else.",
		Fix:   "Set the attributes that the next plan shows, or upgrade the provider.",
	}
	if others := ofKind(d.unsettled, otherDifference); len(others) > 0 {
		first := others[0]
		f.Title = fmt.Sprintf("The next plan changes %s again", code(first.Path))
		f.Place, f.Comparison = d.place(first.Place, report.StageNext), compare(others...)
		if !trip.Fits(first.Configured, first.prior) || first.prior.IsNull() {
			f.Cause = "What the provider reads back after the write is not what was planned."
			f.Fix = "Make the config say what AWS returns, or add the attribute to `ignore_changes`."
		}
		f.Candidates = func() []report.Remedy { return d.ignore(first.ConfigPath) }
	} else if len(d.unsettled) > 0 {
		return nil
	}
	return []report.Finding{f}
}
