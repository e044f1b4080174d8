package finding

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// failure returns the first error with one of the summaries, in the trip or in its next plan, and the
// stage that shows it.
func (d *diagnosis) failure(summaries ...string) (e terraform.Error, stage string, found bool) {
	errs, stage := d.Errors, d.FailedStage()
	if d.Next != nil {
		errs, stage = d.Next.Errors, report.StageNext
	}
	if i := slices.IndexFunc(errs, func(e terraform.Error) bool { return slices.Contains(summaries, e.Summary) }); i >= 0 && stage != report.StageConfig {
		return errs[i], stage, true
	}
	return e, "", false
}

// providerError is for a live model or a plan that the provider cannot turn into a value.
func providerError(d *diagnosis) []Finding {
	e, stage, found := d.failure(plan.DuplicateSummary, awscc.NoIdentifier, awscc.NumericIdentifier, awscc.BadTime)
	if !found {
		return nil
	}
	f := Finding{Severity: report.SeverityError, Certainty: report.Exact, Place: report.Place{Stage: stage}}
	if e.Path != nil {
		f.Place = d.configPlace(e.Path, stage)
	}
	switch {
	case e.Summary == plan.DuplicateSummary && stage == report.StagePlan:
		f.Title = "The provider plans a set that repeats an element"
		f.Cause = "An element leaves an attribute unset, so it takes the value of the state's element at the same position, and then equals another."
		f.Fix = "Set every attribute of the set's elements."
	case e.Summary == plan.DuplicateSummary:
		f.Title, f.Cause = "The provider cannot read a set that repeats an element", e.Detail+", and a Terraform set cannot hold that."
		f.Fix = "Remove the repeated element in AWS, with a patch of your own."
	case e.Summary == awscc.NoIdentifier:
		f.Title = "The provider cannot find the resource's identifier in its state"
		f.Cause = "It looks the primary identifier up as a top-level attribute, and this type's is nested."
		f.Fix = "Use a release before " + identitySince() + ", or manage the resource with another provider."
		d.pointAt(&f.Place, jsonv.Path{"primaryIdentifier"})
	case e.Summary == awscc.NumericIdentifier:
		f.Title = "The provider cannot read " + quoted(e.Path) + " as the identifier"
		f.Cause, f.Fix = "This release reads every part of the identifier as a string, and this one is none.", "Use any other release."
	case stage == report.StagePlan:
		f.Title = "The default of " + quoted(e.Path) + " is no RFC 3339 time"
		f.Cause, f.Fix = "The provider plans the schema's default, and then refuses it as a time.", "Set "+quoted(e.Path)+" in the config."
		f.Candidates = func() []report.Remedy {
			return d.edit("Set " + quoted(e.Path) + " to a time")(d.Config.Set(e.Path, `"2100-01-01T00:00:00Z"`))
		}
	default:
		f.Title = "The provider cannot read " + quoted(e.Path) + " as a time"
		f.Cause = "The schema calls it a date-time, but what AWS returns for it is no RFC 3339 time, so every read of the resource fails."
		f.Fix = "Only AWS or the provider can correct that. Until then, give the resource a real time there if you can, or take it out of the state with `terraform state rm`."
	}
	return []Finding{f}
}

func identitySince() string {
	return awscc.Since(func(b awscc.Behavior) bool { return b.LooksUpIdentifier })
}
