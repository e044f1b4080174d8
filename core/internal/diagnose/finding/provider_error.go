package finding

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// providerError is for a live model or a plan that the provider cannot turn into a value.
func providerError(d *diagnosis) []Finding {
	errs, stage := d.Errors, d.FailedStage()
	if d.Next != nil {
		errs, stage = d.Next.Errors, report.StageNext
	}
	for _, e := range errs {
		f := Finding{Severity: report.SeverityError, Certainty: report.Exact, Place: report.Place{Stage: stage}}
		switch e.Summary {
		case plan.DuplicateSummary:
			f.Title, f.Cause = "The provider cannot read a set that repeats an element", e.Detail+", and a Terraform set cannot hold that."
			f.Fix = "Remove the repeated element in AWS, with a patch of your own."
			if stage == report.StagePlan {
				f.Title = "The provider plans a set that repeats an element"
				f.Cause = "An element leaves an attribute unset, so it takes the value of the state's element at the same position, and then equals another."
				f.Fix = "Set every attribute of the set's elements."
			}
		case awscc.NoIdentifier:
			f.Title = "The provider cannot find the resource's identifier in its state"
			f.Cause = "It looks the primary identifier up as a top-level attribute, and this type's is nested."
			f.Fix = "Use a release before " + awscc.Since(func(b awscc.Behavior) bool { return b.LooksUpIdentifier }) + ", or manage the resource with another provider."
			d.pointAt(&f.Place, jsonv.Path{"primaryIdentifier"})
		default:
			continue
		}
		return []Finding{f}
	}
	return nil
}
