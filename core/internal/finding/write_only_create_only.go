package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/cloudcontrol"
	"github.com/ccplay/ccplay/core/internal/report"
)

func writeOnlyCreateOnly(d *diagnosis) []report.Finding {
	var found []report.Finding
	for _, v := range d.violations(cloudcontrol.CreateOnly) {
		if !d.isResent(v) {
			continue
		}
		f := d.refused("write-only-create-only", v)
		f.Title = name(f) + " is sent again, and counts as a change to a create-only property"
		f.Cause = "It is write-only, so the live model lacks it and the patch adds it; it is also create-only, so Cloud Control refuses that."
		f.Fix = "Leave it unset, replace the resource with `-replace`, or send the patch without that operation. `ignore_changes` does not help."
		p, exact := d.Find(d.model(), v.Path)
		if last := len(v.Path) - 1; d.Provider.Cloud.At(v.Path[:last]).Requires(v.Path[last]) {
			f.Fix = "It is required too, so no patch can pass. Replace the resource with `terraform apply -replace`."
		} else if exact && !p.Configured.IsNull() {
			f.Candidates = func() []report.Remedy {
				return edit(fmt.Sprintf("Remove %s", code(p.Path)))(d.Config.Remove(p.ConfigPath))
			}
		}
		found = append(found, f)
	}
	return found
}

// isResent reports whether a create-only property changes only in what is write-only.
func (d *diagnosis) isResent(v cloudcontrol.Violation) bool {
	return v.Kind == cloudcontrol.CreateOnly && (d.Provider.Cloud.WriteOnly.Covers(v.Path) ||
		!d.isUnchanged(v.Path) && sameAt(d.Live, d.Readable(d.model()), v.Path))
}
