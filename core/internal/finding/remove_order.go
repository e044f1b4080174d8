package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

func removeOrder(d *diagnosis) []report.Finding {
	f, ok := d.missed("remove-order", report.MissShift)
	if !ok {
		return nil
	}
	f.Cause = "Each remove shifts the elements after it, but the later operations still use the indexes from before the patch."
	f.Fix = "Send the removes highest index first, or replace the whole array."
	if d.Patch == nil || d.PatchIsLogged {
		since := awscc.Since(func(b awscc.Behavior) bool { return b.RemovesByNumber })
		if !d.Provider.RemovesByNumber {
			f.Fix = fmt.Sprintf("Upgrade the provider: %s sends removes highest index first, and %s does so past index 9 too. Or remove one element per apply.",
				awscc.Since(func(b awscc.Behavior) bool { return b.RemovesFirst }), since)
		}
		if d.Provider.RemovesFirst && !d.Provider.RemovesByNumber {
			f.Cause = "This release sorts removes as text, so index 9 goes before 10 and shifts it."
		}
	}
	f.Candidates = func() []report.Remedy {
		patch := slices.Clone(d.Update.Patch)
		awscc.Behavior{RemovesFirst: true, RemovesByNumber: true}.SortRemoves(patch)
		return []report.Remedy{UsePatch("Reverse the removes", patch)}
	}
	return []report.Finding{f}
}
