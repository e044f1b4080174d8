package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

// refreshRewrites is for a difference that AWS has no part in.
func refreshRewrites(d *diagnosis) []Finding {
	var found []Finding
	since := awscc.Since(func(b awscc.Behavior) bool { return b.ReordersOnRead })
	for _, diff := range d.recurring(ofRefresh) {
		f := Finding{
			Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(diff.Translated, diff.stage), Comparison: compare(diff.difference),
			Title: fmt.Sprintf("The provider's refresh sorts an array inside %s, so the plan never settles", quoted(diff.Path)),
			Cause: fmt.Sprintf("AWS holds the value as it was sent. From %s the refresh sorts the arrays of a JSON string that lie inside another array's elements.", since),
			Fix:   fmt.Sprintf("Write those arrays sorted, or use a release before %s.", since),
			Candidates: func() []report.Remedy {
				return append(d.adopt("Write it sorted", diff.difference), report.Remedy{Label: "Use " + awscc.Previous(since), Set: map[string]string{"release": awscc.Previous(since)}})
			},
		}
		if f.Comparison.Right = "Refreshed"; !diff.Shape.JSON {
			f.Title = fmt.Sprintf("The provider's refresh sorts %s, so the plan never settles", quoted(diff.Path))
			f.Cause = fmt.Sprintf("AWS holds the list as it was sent. From %s the refresh sorts a list that lies inside another list's elements.", since)
			f.Fix = fmt.Sprintf("Write it sorted, or use a release before %s.", since)
		}
		if planned, read := d.sizes(diff.difference); read < planned {
			f.Title = fmt.Sprintf("The provider's refresh drops repeats from %s, so the plan never settles", quoted(diff.Path))
			f.Cause = fmt.Sprintf("AWS holds the list as it was sent. From %s the refresh keeps only one of each equal value or key, so the state lacks the others.", since)
			f.Fix = fmt.Sprintf("Use a release before %s. If the repeats mean nothing, remove them.", since)
			f.Candidates = func() []report.Remedy {
				return []report.Remedy{{Label: "Use " + awscc.Previous(since), Set: map[string]string{"release": awscc.Previous(since)}}}
			}
		}
		found = append(found, f)
	}
	return found
}

// sizes counts the values on each side of a difference.
func (d *diagnosis) sizes(diff difference) (planned, read int) {
	planned, _ = model.Measure(d.AWSCC.Document(diff.Shape, diff.Value))
	read, _ = model.Measure(d.AWSCC.Document(diff.Shape, diff.prior))
	return planned, read
}

// isRewrittenByRefresh reports whether live has the planned value, which the state then lacks.
func (d *diagnosis) isRewrittenByRefresh(diff difference, live any) bool {
	if !d.AWSCC.ReordersOnRead || diff.prior.IsNull() || !diff.Shape.JSON && !values.IsArray(diff.Value) {
		return false
	}
	held, _ := jsonv.Get(live, diff.Pointer)
	planned, read := d.AWSCC.Document(diff.Shape, diff.Value), d.AWSCC.Document(diff.Shape, diff.prior)
	if jsonv.Equal(held, planned) {
		return !jsonv.Equal(held, read)
	}
	// In another order too, repeats are lost by the refresh alone.
	heldList, _ := held.([]any)
	plannedList, _ := planned.([]any)
	readList, _ := read.([]any)
	return len(readList) < len(plannedList) && len(heldList) == len(plannedList) && equalInAnyOrder(jsonv.Compact(held), jsonv.Compact(planned))
}
