package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func removalIgnored(d *diagnosis) []Finding {
	if d.Action() != terraform.ActionUpdate && d.Action() != terraform.ActionNone {
		return nil
	}
	var kept []awscc.Translated
	for _, p := range d.Translation.Values {
		// A value that is kept with its parent, or taken from another element, is no removal of its own.
		isUnder := len(kept) > 0 && p.Path.HasPrefix(kept[len(kept)-1].Path)
		if isUnder || !p.Sent || !p.Configured.IsNull() || !p.Attribute.Optional || p.Attribute.HasDefault() ||
			len(p.ConfigPath) < len(p.Path) || !values.Equal(p.Value, values.At(d.Refreshed, p.Path)) {
			continue
		}
		// Without the earlier config, a create-only value is most likely a name that AWS made up.
		if d.Before == nil && !d.Remote.Schema.CreateOnly.Covers(p.Pointer) || d.Before != nil && !values.At(d.Before.Value, p.Path).IsNull() {
			kept = append(kept, p)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	first := kept[0]
	f := Finding{
		Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(first, report.StagePlan),
		Cause:      "Every optional attribute is also computed, so one that the config leaves out keeps its value and no `remove` is sent.",
		Fix:        "Set an explicit value, remove it with a patch of your own, or replace the resource.",
		Comparison: &report.Comparison{Left: "Config", Right: "Stays in AWS"},
	}
	var names []string
	for _, p := range kept {
		names = append(names, quoted(p.Path))
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{Path: schema.PathText(p.Path), Right: values.Brief(p.Value)})
	}
	if d.Before == nil {
		// The state does not say whether a value was once configured or filled in by AWS.
		f.Severity, f.Title = report.SeverityNote, fmt.Sprintf("AWS keeps %s, which the config does not set", prose.List(names))
	} else {
		f.Title, f.Place.Config = fmt.Sprintf("Deleting %s changes nothing in AWS", prose.List(names)), d.Before.Range(first.Path)
	}
	if first.Shape.Element != nil {
		f.Fix = "Set it to an empty value for one apply, which sends a `remove`, and delete it after that."
		f.Candidates = func() []report.Remedy {
			empty := "[]"
			if first.Shape.Type.IsMapType() {
				empty = "{}"
			}
			remedies := d.edit(fmt.Sprintf("Set %s to `%s` for one apply", quoted(first.Path), empty))(d.Config.Set(first.ConfigPath, empty))
			for i := range remedies {
				remedies[i].Note = "Delete the line after that apply, or every plan shows it again."
			}
			return remedies
		}
	}
	return []Finding{f}
}
