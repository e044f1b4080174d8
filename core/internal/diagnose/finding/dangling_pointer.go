package finding

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
)

// danglingPointer is for a run that looks at the schema alone. It is the schema's author who can act on it.
func danglingPointer(d *diagnosis) []Finding {
	if d.Config != nil || d.Remote.Patch != nil || d.Remote.Desired != nil {
		return nil
	}
	var found []Finding
	for _, list := range cfn.PointerLists {
		var f Finding
		var pointers []string
		for i, pointer := range cfn.Strings(d.Remote.Schema.Document[list]) {
			last, missing := d.Remote.Schema.Follow(pointer)
			if missing == "" {
				continue
			}
			if pointers = append(pointers, prose.Code(pointer)); len(pointers) == 1 {
				f = Finding{
					Severity: report.SeverityWarning, Certainty: report.Exact, Place: report.Place{Stage: report.StageNames},
					Cause:      "A list of properties in the schema has a pointer that leads to none, so the property that it meant goes unmarked.",
					Fix:        "Correct the pointer in the schema, or take it out.",
					Comparison: &report.Comparison{Left: "The schema lacks", Right: "Nearest"},
				}
				d.pointAt(&f.Place, jsonv.Path{list, strconv.Itoa(i)})
			}
			row := report.Difference{Path: pointer, Left: missing, Right: source.Nearest(missing, last.Names())}
			if !strings.HasPrefix(pointer, "/properties/") {
				row.Note = "A pointer starts with `/properties/`."
			}
			if len(f.Comparison.Rows) < mostRows {
				f.Comparison.Rows = append(f.Comparison.Rows, row)
			}
		}
		if pointers != nil {
			f.Title = fmt.Sprintf("`%s` points to nothing with %s", list, prose.List(pointers))
			found = append(found, f)
		}
	}
	return found
}
