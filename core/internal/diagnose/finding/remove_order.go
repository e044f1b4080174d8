package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

func removeOrder(d *diagnosis) []Finding {
	f, ok := d.missed(report.MissShift)
	if !ok {
		return nil
	}
	f.Cause = "Each remove shifts the elements after it, but the later operations still use the indexes from before the patch."
	f.Fix = "Send the removes highest index first, or replace the whole array."
	f.Otherwise = f.Fix
	const upgrade = "Upgrade the provider, which from %s %s, or remove one element per apply."
	switch {
	case !d.byAWSCC(), d.AWSCC.RemovesByNumber:
	case d.AWSCC.RemovesFirst:
		f.Cause = "This release sorts removes as text, so index 9 goes before 10 and shifts it."
		f.Fix = fmt.Sprintf(upgrade, awscc.Since(func(b awscc.Behavior) bool { return b.RemovesByNumber }), "sorts removes by number")
	default:
		f.Fix = fmt.Sprintf(upgrade, awscc.Since(func(b awscc.Behavior) bool { return b.RemovesFirst }), "sends later removes first")
	}
	f.Candidates = func() []report.Remedy {
		patch := slices.Clone(d.Patch())
		awscc.Behavior{RemovesFirst: true, RemovesByNumber: true}.SortRemoves(patch)
		return []report.Remedy{UsePatch("Reverse the removes", patch)}
	}
	return []Finding{f}
}
