package finding

import (
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
)

func emptyPatch(d *diagnosis) []Finding {
	if len(d.Patch()) > 0 {
		return nil
	}
	f := Finding{
		Severity: d.refusal(), Certainty: report.Modelled, Place: report.Place{Stage: report.StagePatch},
		Title: "The patch is `[]`, on which Cloud Control has been seen to hang",
		Cause: "All that the plan changes is left out in translation, and the provider sends the empty patch anyway.",
		Fix:   "Remove the false difference from the config, so that the plan is empty too.",
	}
	if d.Author == trace.Person || !d.byTerraform() {
		f.Cause, f.Fix = "The patch that was given has no operation.", "Add an operation, or send nothing."
	} else if changes := d.differences(d.Change, nil); len(changes) > len(ofKind(changes, ofOrder)) {
		first := changes[0]
		f.Place, f.Comparison = d.place(first.Translated, report.StagePatch), compare(changes...)
		f.Candidates = func() []report.Remedy {
			return d.removal(quoted(first.Path), first.ConfigPath)
		}
	} else if d.Change != nil && !d.Change.Planned.IsWhollyKnown() {
		f.Cause = "The plan changes only unset attributes to `(known after apply)`, which are never sent, and the provider sends the empty patch anyway."
		f.Fix, f.Otherwise = "Upgrade the provider, or set the attributes that turn unknown.", "Set the attributes that turn unknown."
	}
	return []Finding{f}
}
