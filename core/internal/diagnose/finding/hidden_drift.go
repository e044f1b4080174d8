package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

func hiddenDrift(d *diagnosis) []report.Finding {
	if !d.Provider.ReordersOnRead || d.Refreshed.IsNull() {
		return nil
	}
	var found []report.Finding
	jsonv.Walk(d.Provider.Desired(d.Refreshed), func(path jsonv.Path, v any) bool {
		seen, isArray := v.([]any)
		if !isArray {
			return true
		}
		live, _ := jsonv.Get(d.Live, path)
		held, _ := live.([]any)
		place, _ := d.At(path)
		// A JSON string's arrays have no order of their own to go by, and tags seldom declare theirs.
		property := d.Provider.Cloud.At(path)
		if len(held) == 0 || place.Attribute == nil || place.Shape.Schemaless || property.Unordered() ||
			isKeyed(held) && property.Keyword("insertionOrder") == nil || !isReordered(seen, held) {
			return false
		}
		found = append(found, report.Finding{
			Code: "hidden-drift", Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(place, report.StageRefresh),
			Title: fmt.Sprintf("%s is in another order in AWS, and the plan does not show it", code(place.Path)),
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

func isKeyed(array []any) bool {
	_, ok := jsonv.Get(array, jsonv.Path{"0", "Key"})
	return ok
}

// isReordered reports whether the refresh changed an array that it had nothing to leave out of.
func isReordered(seen, held []any) bool {
	known := map[string]bool{}
	for _, element := range seen {
		known[jsonv.Key(element)] = true
	}
	for _, element := range held {
		if !known[jsonv.Key(element)] {
			return false
		}
	}
	return !jsonv.Equal(seen, held)
}
