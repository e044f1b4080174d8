package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func needlessReplacement(d *diagnosis) []Finding {
	if d.Action() == terraform.ActionReplace && len(d.Change.Replace) > 0 { // A real plan may replace on request.
		return d.forcedUnchanged(d.Change, report.StagePlan)
	}
	if d.Next != nil && d.Next.Action == terraform.ActionReplace {
		return d.forcedUnchanged(d.Next, report.StageNext)
	}
	return nil
}

// forcedUnchanged explains a replacement that none of the user's own changes calls for.
func (d *diagnosis) forcedUnchanged(c *plan.Change, stage string) []Finding {
	applied := d.State
	if stage == report.StageNext {
		applied = d.NewState
	}
	f := Finding{
		Severity: report.SeverityWarning, Certainty: report.Exact,
		Comparison: &report.Comparison{Left: "State", Right: "Planned"},
	}
	var names []string
	for _, path := range c.Replace {
		configured := values.At(c.Config, path)
		if was := values.At(applied, path); !values.Fits(configured, was) || was.Type().IsListType() && values.IsReordering(configured, was) {
			return nil
		}
		// Elsewhere than in awscc, deleting an argument is a change of the user's own.
		if d.AWSCC == nil && (!configured.IsNull() || values.At(c.InPlace, path).IsKnown()) {
			return nil
		}
		names = append(names, quoted(path))
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{
			Path: schema.PathText(path), Left: values.Brief(values.At(c.Prior, path)), Right: values.Brief(values.At(c.InPlace, path)),
		})
	}
	first := c.Replace[0]
	f.Place = d.configPlace(first, stage)
	f.Title = fmt.Sprintf("The resource is replaced over %s, which the config did not change", prose.List(names))
	if stage == report.StageNext {
		f.Title = fmt.Sprintf("The next plan replaces the resource over %s", prose.List(names))
	}
	f.Cause = "The attribute is create-only, and what the provider reads from AWS differs from what it plans."
	f.Fix = "Make the config say what AWS holds, or add the attribute to `ignore_changes`."
	f.Candidates = func() []report.Remedy { return d.ignore(first) }
	if !values.At(c.InPlace, first).IsWhollyKnown() {
		f.Cause = "A create-only value that the config leaves unset turns `(known after apply)` when anything else changes, and unknown counts as changed."
		f.Fix, f.Otherwise = "Upgrade the provider, or set the value in the config.", "Set the value in the config."
	}
	if d.Declared != nil {
		f.Fix, f.Otherwise = "Set it to its present value. The provider should run `UseStateForUnknown` before `RequiresReplace`.", ""
		f.Candidates = func() []report.Remedy {
			var attributes []string
			for _, path := range c.Replace {
				attributes = append(attributes, schema.NamePath(path))
			}
			remedy := d.withBehavior("Add `UseStateForUnknown`", "useStateForUnknown", true, attributes...)
			remedy.Set["result"] = "" // It describes the new resource, which is then not made.
			return []report.Remedy{remedy}
		}
	}
	return []Finding{f}
}
