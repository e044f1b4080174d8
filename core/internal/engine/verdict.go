package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/report"
)

// conclude orders a report's findings and gives it its verdict.
func conclude(r *report.Report) {
	if len(r.Errors) > 0 && !slices.ContainsFunc(r.Findings, isError) {
		r.Findings = append(r.Findings, terraformError(r.Errors[0]))
	}
	if r.Findings == nil {
		r.Findings = []report.Finding{}
	}
	slices.SortStableFunc(r.Findings, func(a, b report.Finding) int {
		if first, second := isDamage(r, a), isDamage(r, b); first != second {
			return map[bool]int{true: -1, false: 1}[first]
		}
		return finding.BySeverity(a, b)
	})
	r.Verdict = verdict(r)
}

func isError(f report.Finding) bool { return f.Severity == report.SeverityError }

// isDamage reports whether a finding shows the result of a patch that was accepted and is wrong.
func isDamage(r *report.Report, f report.Finding) bool {
	return len(r.Errors) == 0 && r.CloudError == nil && r.PatchApplies != nil && *r.PatchApplies && finding.ShowsDamage(f)
}

// terraformError stands for an error that no rule has more to say about.
func terraformError(e report.Error) report.Finding {
	cause, _, _ := strings.Cut(e.Detail, "\n")
	f := report.Finding{
		Code: "terraform-error", Severity: report.SeverityError, Certainty: report.Exact,
		Title: e.Summary, Cause: cause, Fix: "Correct the config as Terraform's message says.",
		Place: report.Place{Config: e.Range},
	}
	if e.Range != nil {
		f.Place.Stage = report.StageConfig
	}
	return f
}

func verdict(r *report.Report) report.Verdict {
	if len(r.Problems) > 0 {
		return report.Verdict{Status: report.StatusUnusable, Headline: r.Problems[0].Message, Detail: r.Problems[0].Suggestion}
	}
	if len(r.Findings) == 0 || r.Findings[0].Severity == report.SeverityNote {
		return success(r)
	}
	top := r.Findings[0]
	v := report.Verdict{
		Status: report.StatusError, Headline: top.Title, Detail: top.Cause,
		Certainty: top.Certainty, Stage: top.Place.Stage, Step: top.Place.Step,
	}
	failed := slices.IndexFunc(r.Steps, func(s report.Step) bool { return s.Status == report.StepFailed })
	switch {
	case isDamage(r, top):
		v.Status, v.Headline = report.StatusDamage, "The apply succeeds, but leaves the resource different from the plan"
		if r.Action == "" {
			v.Headline = "The patch applies, but changes the wrong element"
		}
	case !isError(top):
		v.Status = report.StatusWarning
	case failed >= 0:
		v.Headline = fmt.Sprintf("Cloud Control rejects operation %d of %d: `%s`", failed+1, len(r.Steps), r.Steps[failed].Error)
		v.Certainty = report.Modelled
		if top.Place.Step > 0 && top.Place.Step <= failed {
			v.Detail = fmt.Sprintf("It went wrong already at operation %d. %s", top.Place.Step, r.Steps[top.Place.Step-1].Summary)
		}
	case r.CloudError != nil:
		v.Headline = fmt.Sprintf("Cloud Control rejects the request: `%s`", oneLine(r.CloudError.Message))
		v.Certainty = report.Modelled
	case len(r.Errors) > 0 && r.Action == report.ActionError:
		v.Headline = "Terraform cannot plan: " + r.Errors[0].Summary
	case len(r.Errors) > 0:
		v.Headline = "The apply fails: " + r.Errors[0].Summary
	case top.Certainty == report.Exact && r.NextAction != "":
		// Terraform reports success, and something is certainly lost all the same.
		v.Status = report.StatusDamage
	}
	return v
}

func oneLine(text string) string {
	const most = 200
	line, _, more := strings.Cut(text, "\n")
	if runes := []rune(line); more || len(runes) > most {
		return string(runes[:min(most, len(runes))]) + " …"
	}
	return line
}

func success(r *report.Report) report.Verdict {
	v := report.Verdict{Status: report.StatusOK, Certainty: report.Exact, Stage: report.StagePlan}
	settles := " The next plan is empty."
	if r.NextAction != report.ActionNone {
		settles = ""
	}
	switch {
	case r.PatchApplies != nil:
		v.Headline, v.Stage, v.Step, v.Certainty = "The patch applies", report.StagePatch, len(r.Steps), report.Modelled
		if r.Action == report.ActionUpdate {
			v.Headline += " and gives what was planned"
		}
		v.Detail = "Nothing that Cloud Control is known to check refuses it; the service's own handler still may." + settles
	case r.DesiredState != nil:
		v.Headline, v.Stage, v.Certainty = "Cloud Control accepts the desired state", report.StageDesired, report.Modelled
		if r.Action == report.ActionReplace {
			v.Headline = "Terraform replaces the resource, and " + v.Headline
		}
		v.Detail = "It passes the resource schema; the service's own handler may still refuse it." + settles
	case r.Action == report.ActionNone:
		v.Headline, v.Detail = "No changes", "The config and the state agree, so nothing is sent."
	case r.Action != "":
		v.Headline, v.Detail = fmt.Sprintf("The %s succeeds", r.Action), "Terraform accepts what the provider returns."+settles
	case r.Patch != nil:
		v.Status, v.Stage = report.StatusWarning, report.StagePatch
		v.Headline, v.Detail = "There is a patch, but no live model to apply it to", "Add the output of `aws cloudcontrol get-resource` as `live`."
	default:
		v.Headline, v.Stage = "This is the schema of `"+r.ResourceType+"`", report.StageNames
		v.Detail = "Write a resource of this type in `config` to see what the provider would do."
	}
	return v
}
