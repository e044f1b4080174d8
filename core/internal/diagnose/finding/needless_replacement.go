package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
	"github.com/ccplay/ccplay/core/internal/trip"
)

func needlessReplacement(d *diagnosis) []report.Finding {
	if d.Action() == report.ActionReplace {
		return d.forcedUnchanged(d.Change, report.StagePlan)
	}
	if d.Next != nil && d.Next.Action == report.ActionReplace {
		return d.forcedUnchanged(d.Next, report.StageNext)
	}
	return nil
}

// forcedUnchanged explains a replacement that none of the user's own changes calls for.
func (d *diagnosis) forcedUnchanged(c *plan.Change, stage string) []report.Finding {
	applied := d.State
	if stage == report.StageNext {
		applied = d.NewState
	}
	f := report.Finding{
		Code: "needless-replacement", Severity: report.SeverityWarning, Certainty: report.Exact,
		Comparison: &report.Comparison{Left: "State", Right: "Planned"},
	}
	var names []string
	for _, path := range c.Replace {
		configured := values.At(c.Config, path)
		if was := values.At(applied, path); !trip.Fits(configured, was) || was.Type().IsListType() && isReordering(configured, was) {
			return nil
		}
		names = append(names, code(path))
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{
			Path: schema.PathText(path), Left: values.Brief(values.At(c.Prior, path)), Right: values.Brief(values.At(c.InPlace, path)),
		})
	}
	first := c.Replace[0]
	f.Place = d.configPlace(first)
	f.Place.Stage = stage
	f.Title = fmt.Sprintf("The resource is replaced over %s, which the config did not change", list(names))
	if stage == report.StageNext {
		f.Title = fmt.Sprintf("The next plan replaces the resource over %s", list(names))
	}
	f.Cause = "The attribute is create-only, and what the provider reads from AWS differs from what it plans."
	f.Fix = "Make the config say what AWS holds, or add the attribute to `ignore_changes`."
	f.Candidates = func() []report.Remedy { return d.ignore(first) }
	if !values.At(c.InPlace, first).IsWhollyKnown() {
		f.Cause = "A create-only value that the config leaves unset turns `(known after apply)` when anything else changes, and unknown counts as changed."
		f.Fix = "Upgrade the provider, or set the value in the config."
	}
	return []report.Finding{f}
}
