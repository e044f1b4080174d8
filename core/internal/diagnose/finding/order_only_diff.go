package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/report"
)

func orderOnlyDiff(d *diagnosis) []Finding {
	var found []Finding
	for _, diff := range d.recurring(ofOrder) {
		found = append(found, Finding{
			Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(diff.Translated, diff.stage),
			Title:      fmt.Sprintf("%s shows a change over order alone", quoted(diff.Path)),
			Cause:      "AWS returns the same elements in another order, and for as long as it does, every plan will try to put them back.",
			Fix:        "Write the list in the order that AWS returns, or use a release that reorders lists on read.",
			Otherwise:  "Write the list in the order that AWS returns.",
			Comparison: compare(diff.difference),
			Candidates: func() []report.Remedy { return d.adopt("Write it in AWS's order", diff.difference) },
		})
	}
	return found
}
