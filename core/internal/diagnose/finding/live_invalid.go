package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

func liveInvalid(d *diagnosis) []Finding {
	var found []Finding
	for _, v := range d.blamed[onLive] {
		f := d.refused(v)
		f.Title = name(f) + " is invalid as AWS itself holds it"
		f.Cause = fmt.Sprintf("Cloud Control validates the whole patched model, so a value that the patch never touches fails it: `%s`.", ruleText(v))
		f.Fix = "Give the property a valid value, or remove it with a patch of your own."
		if value, ok := jsonv.Get(d.Remote.Written(), v.Subject()); ok && len(v.Subject()) > 0 {
			f.Comparison = &report.Comparison{Left: "Sent", Right: "Live", Rows: []report.Difference{{Path: f.Place.Pointer, Right: jsonv.Brief(value)}}}
			f.Candidates = func() []report.Remedy {
				remove := jsonpatch.Operation{Op: "remove", Path: f.Place.Pointer}
				return []report.Remedy{UsePatch("Add a `remove` to the patch", append(slices.Clip(d.Patch()), remove))}
			}
		}
		found = append(found, f)
	}
	return found
}
