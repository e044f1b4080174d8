package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

func emptyPatch(d *diagnosis) []report.Finding {
	if d.Outcome == nil || len(d.Update.Patch) > 0 {
		return nil
	}
	f := report.Finding{
		Code: "empty-patch", Severity: d.refusal(), Certainty: report.Modelled, Place: report.Place{Stage: report.StagePatch},
		Title: "The patch is `[]`, on which Cloud Control has been seen to hang",
		Cause: "All that the plan changes is left out in translation, and the provider sends the empty patch anyway.",
		Fix:   "Remove the false difference from the config, so that the plan is empty too.",
	}
	if changes := d.planned; len(changes) > len(ofKind(changes, ofOrder)) {
		first := changes[0]
		f.Place, f.Comparison = d.place(first.Place, report.StagePatch), compare(changes...)
		f.Candidates = func() []report.Remedy {
			return config.Remedy(fmt.Sprintf("Remove %s", code(first.Path)))(d.Config.Remove(first.ConfigPath))
		}
	} else if d.Change != nil && !d.Change.Planned.IsWhollyKnown() {
		f.Cause = "The plan changes only unset attributes to `(known after apply)`, which are never sent, and the provider sends the empty patch anyway."
		f.Fix = "Upgrade the provider, or set the attributes that turn unknown."
	}
	return []report.Finding{f}
}
