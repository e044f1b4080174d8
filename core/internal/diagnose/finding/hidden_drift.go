package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

func hiddenDrift(d *diagnosis) []Finding {
	if !d.AWSCC.ReordersOnRead || d.Refreshed.IsNull() {
		return nil
	}
	var found []Finding
	jsonv.Walk(d.AWSCC.Desired(d.Refreshed), func(path jsonv.Path, v any) bool {
		seen, isArray := v.([]any)
		if !isArray {
			return true
		}
		live, _ := jsonv.Get(d.Remote.Live, path)
		held, _ := live.([]any)
		if len(held) == 0 || !isReordered(seen, held) {
			return false
		}
		place, _ := d.Translation.At(path)
		// A JSON string's arrays have no order of their own to go by, and tags seldom declare theirs.
		property := d.Remote.Schema.At(path)
		if place.Attribute == nil || place.Shape.Schemaless || property.Unordered() ||
			model.TagKey(held[0]) != "" && property.Keyword("insertionOrder") == nil {
			return false
		}
		found = append(found, Finding{
			Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(place, report.StageRefresh),
			Title: fmt.Sprintf("%s is in another order in AWS, and the plan does not show it", quoted(place.Path)),
			Cause: "The schema says that this list is ordered, but the refresh puts every list of strings, numbers or Key objects into the state's order.",
			Fix:   "If the order matters, restore it with a patch that replaces the whole list.",
			Comparison: &report.Comparison{Left: "Refreshed state", Right: "Live", Rows: []report.Difference{
				{Path: path.String(), Left: jsonv.Compact(seen), Right: jsonv.Compact(held)},
			}},
		})
		return false
	})
	return found
}

// isReordered reports whether the refresh changed an array that it had nothing to leave out of.
func isReordered(seen, held []any) bool {
	if len(seen) != len(held) || jsonv.Equal(seen, held) {
		return false
	}
	known := map[string]bool{}
	for _, element := range seen {
		known[jsonv.Key(element)] = true
	}
	for _, element := range held {
		if !known[jsonv.Key(element)] {
			return false
		}
	}
	return true
}
