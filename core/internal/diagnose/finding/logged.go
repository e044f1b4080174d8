package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// DiffersFromLog warns that ccplay's request is not the one that a real run sent.
func DiffersFromLog(check *report.LoggedCheck, stage string, remedies ...report.Remedy) Finding {
	return Finding{
		Code: LogDiffers, Severity: report.SeverityWarning, Certainty: report.Exact, Place: report.Place{Stage: stage},
		Title:      "ccplay's request differs from the logged one",
		Cause:      "The release, schema, state or config here is not the real run's, or a placeholder stands for a real value.",
		Fix:        "Import the real run's plan (`terraform show -json`), and fetch the schema that its release shipped with.",
		Comparison: check.Comparison, Remedies: remedies,
	}
}

// AgainstEvidence returns the findings of a run, led by what it fails to reproduce of a real one.
func AgainstEvidence(t *trace.Trace, found []Finding) []Finding {
	e := t.Evidence
	if e.LacksError() {
		found = slices.Insert(found, 0, unconfirmedError(t))
	}
	if e.LacksPlan() {
		return slices.Insert(found, 0, unconfirmedPlan(t))
	}
	if e.Drawn != nil && e.Error == nil {
		// What was asked is why the plan is as it is, and not what applying it risks.
		slices.SortStableFunc(found, func(a, b Finding) int { return a.Code.besidePlan() - b.Code.besidePlan() })
	}
	if len(e.Plan.Open) > 0 && t.Intent != nil {
		found = append(found, openIndexes(e.Plan.Open))
	}
	return found
}

// besidePlan is 0 for a code that says why a plan shows a change, and 1 for the rest.
func (c Code) besidePlan() int {
	if slices.Contains([]Code{RefreshRewrites, OrderOnlyDiff, ValueNormalised, PerpetualDiff, EmptyDropped}, c) {
		return 0
	}
	return 1
}

// UnlessEdited hedges what is blamed on AWS for a drawn plan that an edit of the config would give as
// well: one whose old value does not look like a spelling of the new.
func UnlessEdited(found []Finding) {
	for i, f := range found {
		if f.Code == PerpetualDiff && f.Place.Attribute != "" || f.Code == ValueNormalised && f.Comparison.Rows[0].Note == "" {
			found[i].Title = "If you did not change " + prose.Code(f.Place.Attribute) + ", AWS rewrites it, and the plan never settles"
		}
	}
}

// Explains reports whether findings account for an error that only a service's handler can give.
func Explains(found []Finding, e symptom.Error) bool {
	return e.IsHandlers() && slices.ContainsFunc(found, func(f Finding) bool {
		return (f.IsError() || f.Code == ConditionalCreateOnly) && slices.Contains(e.Codes(), string(f.Code))
	})
}

func unconfirmedError(t *trace.Trace) Finding {
	f := Finding{Code: UnconfirmedError, Severity: report.SeverityWarning, Certainty: report.Unknown, Title: "The logged error is not reproduced here"}
	f.Cause, f.Fix = t.Evidence.Error.Meaning()
	if t.Evidence.Error.Operation == terraform.ActionUpdate && t.Creates() {
		f.Cause = "It comes from an update, and this scenario makes a new resource. " + f.Cause
	}
	return f
}

func unconfirmedPlan(t *trace.Trace) Finding {
	e := t.Evidence
	f := Finding{
		Code: UnconfirmedPlan, Severity: report.SeverityWarning, Certainty: report.Unknown, Place: report.Place{Stage: report.StagePlan},
		Title: "The logged plan is not reproduced here",
		Cause: "The config, the state or the release is not the real run's.",
		Fix:   "Give the HCL that the plan was made from, or import `terraform show -json` of the plan, which hides nothing.",
	}
	switch {
	case t.Config == nil:
		f.Cause, f.Place.Stage = "There is no config to plan.", ""
	case t.Action() == terraform.ActionError:
		f.Cause, f.Place.Stage = "This scenario fails before it has a plan.", t.FailedStage()
	case t.Action() != e.Drawn.Action:
		f.Cause = fmt.Sprintf("Its action is `%s`, and this scenario's is `%s`.", e.Drawn.Action, t.Action())
	case len(e.Plan.Mismatches) == 0:
		f.Cause = "Here other attributes force the replacement."
	}
	if len(e.Plan.Mismatches) > 0 {
		f.Comparison = &report.Comparison{Left: "Logged plan", Right: "ccplay"}
	}
	for _, m := range e.Plan.Mismatches[:min(len(e.Plan.Mismatches), mostRows)] {
		note := "The new value."
		if m.Old {
			note = "The old value."
		}
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{
			Path: m.Path, Left: briefIf(m.Drawn != nil, m.Drawn), Right: briefIf(m.Here != nil, m.Here), Note: note,
		})
	}
	return f
}

func openIndexes(lists []string) Finding {
	names := make([]string, len(lists))
	for i, list := range lists {
		names[i] = prose.Code(list)
	}
	return Finding{
		Code: OpenIndexes, Severity: report.SeverityNote, Certainty: report.Unknown, Place: report.Place{Attribute: lists[0], Stage: report.StagePatch},
		Title: "The logged plan does not say which element of " + prose.List(names) + " changes",
		Cause: "It hides the unchanged elements, and what it shows fits more than one. The real patch may use other indexes than this one.",
		Fix:   "Import `terraform show -json` of the plan, which hides nothing.",
	}
}
