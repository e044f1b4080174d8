package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// conclude orders the findings, damage first, and gives the verdict.
func (r *Result) conclude(s scenario.Scenario) {
	harmless := func(f finding.Finding) int {
		if r.isDamage(f) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(r.findings, func(a, b finding.Finding) int { return cmp.Or(harmless(a)-harmless(b), finding.BySeverity(a, b)) })
	r.Verdict = r.verdict()
	if r.Problems == nil {
		r.weigh(s)
	}
}

// isDamage reports whether a finding shows the result of a patch that was accepted and is wrong.
func (r *Result) isDamage(f finding.Finding) bool {
	return len(r.Errors) == 0 && r.CloudError == nil && r.PatchApplies != nil && *r.PatchApplies && f.Damages
}

func (r *Result) verdict() report.Verdict {
	if len(r.Problems) > 0 {
		return report.Verdict{Status: report.StatusUnusable, Headline: r.Problems[0].Message, Detail: r.Problems[0].Suggestion}
	}
	if len(r.findings) == 0 || r.findings[0].Severity == report.SeverityNote {
		v := success(r.Report)
		if r.PatchApplies != nil && r.Trace.Author == trace.Person && r.Trace.Config != nil {
			v.Headline, v.Detail = "This patch applies, if you send it by hand", "Terraform will not send it. "+v.Detail
		}
		return v
	}
	top := r.findings[0]
	v := report.Verdict{
		Status: report.StatusError, Headline: top.Title, Detail: top.Cause,
		Certainty: top.Certainty, Stage: top.Place.Stage, Step: top.Place.Step,
	}
	failed := slices.IndexFunc(r.Steps, func(s report.Step) bool { return s.Status == report.StepFailed })
	switch {
	case r.isDamage(top):
		v.Status, v.Headline = report.StatusDamage, "The apply succeeds, but leaves the resource different from the plan"
		if r.Action == "" {
			v.Headline = "The patch applies, but changes the wrong element"
		} else if r.Trace.Author == trace.Person {
			v.Headline = "Sent by hand, this patch leaves the resource different from the plan"
		}
	case !top.IsError():
		v.Status = report.StatusWarning
	case failed >= 0:
		v.Headline = fmt.Sprintf("Cloud Control rejects operation %d of %d: `%s`", failed+1, len(r.Steps), r.Steps[failed].Error)
		v.Certainty = report.Modelled
		if top.Place.Step > 0 && top.Place.Step <= failed {
			v.Detail = fmt.Sprintf("It went wrong already at operation %d. %s", top.Place.Step, top.Cause)
		}
	case r.CloudError != nil:
		v.Headline = fmt.Sprintf("Cloud Control rejects the request: `%s`", prose.FirstLine(r.CloudError.Message))
		v.Certainty = report.Modelled
	case top.Code == finding.NotInRelease:
	case len(r.Errors) > 0 && r.Action == terraform.ActionError:
		v.Headline = "Terraform cannot plan: " + r.Errors[0].Summary
	case len(r.Errors) > 0:
		v.Headline = "The apply fails: " + r.Errors[0].Summary
	case top.Certainty == report.Exact && r.NextAction != "":
		// Terraform reports success, and something is certainly lost all the same.
		v.Status = report.StatusDamage
	}
	return v
}

func success(r *report.Report) report.Verdict {
	v := report.Verdict{Status: report.StatusOK, Certainty: report.Exact, Stage: report.StagePlan}
	settles := " The next plan is empty."
	if r.NextAction != terraform.ActionNone {
		settles = ""
	}
	switch {
	case r.PatchApplies != nil:
		v.Headline, v.Stage, v.Step, v.Certainty = "The patch applies", report.StagePatch, len(r.Steps), report.Modelled
		if r.Action == terraform.ActionUpdate {
			v.Headline += " and gives what was planned"
		}
		v.Detail = "Nothing that Cloud Control is known to check refuses it; the service's own handler still may." + settles
	case r.DesiredState != nil:
		v.Headline, v.Stage, v.Certainty = "Cloud Control accepts the desired state", report.StageDesired, report.Modelled
		if r.Action == terraform.ActionReplace {
			v.Headline = "Terraform replaces the resource, and " + v.Headline
		}
		v.Detail = "It passes the resource schema; the service's own handler may still refuse it." + settles
	case r.Action == terraform.ActionNone:
		v.Headline, v.Detail = "No changes", "The config and the state agree, so nothing is sent."
	case r.Action != "":
		v.Headline, v.Detail = fmt.Sprintf("The %s succeeds", r.Action), "Terraform accepts what the provider returns."+settles
	case r.Patch != nil:
		v.Status, v.Stage = report.StatusWarning, report.StagePatch
		v.Headline, v.Detail = "There is a patch, but no live model to apply it to", "Add the output of `aws cloudcontrol get-resource` as `live`."
	default:
		if v.Headline, v.Stage = "The schema can be used", report.StageNames; r.ResourceType != "" {
			v.Headline = "This is the schema of `" + r.ResourceType + "`"
		}
		v.Detail = "Write a resource of this type in `config` to see what the provider would do."
	}
	return v
}
