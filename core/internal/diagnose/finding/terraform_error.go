package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/report"
)

// terraformError stands for an error that no rule has more to say about.
func terraformError(d *diagnosis) []Finding {
	if len(d.Errors) == 0 || slices.ContainsFunc(d.found, Finding.IsError) {
		return nil
	}
	e := d.Errors[0]
	cause, _, _ := strings.Cut(e.Detail, "\n")
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact, Place: report.Place{Config: e.Range, Stage: d.FailedStage()},
		Title: e.Summary, Cause: cmp.Or(cause, "The provider gives no more detail."), Fix: "Correct the config as Terraform's message says.",
	}
	if f.Place.Stage == report.StageApply {
		f.Fix = "Change the value in `result`."
	}
	return []Finding{f}
}
