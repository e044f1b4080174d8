package declared

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// perpetualFindings explains a second plan that has changes, when no other finding does.
func (r *run) perpetualFindings() []report.Finding {
	c := r.next
	if c == nil || c.Action == report.ActionNone || c.Action == report.ActionError {
		return nil
	}
	// Once anything differs, the framework makes every computed value unknown. The cause is what
	// differed first: in Terraform's proposal, or else a known value of the provider's.
	changes := differences(nil, c.Prior, c.Proposed)
	proposed := len(changes) > 0 && !r.legacy
	if !proposed {
		changes = differences(nil, c.Prior, c.InPlace)
		if known := slices.DeleteFunc(slices.Clone(changes), func(d leafDifference) bool { return !d.now.IsKnown() }); len(known) > 0 {
			changes = known
		}
	}
	first := changes[0]
	name, a := schema.PathText(first.path), r.schema.At(first.path)
	f := report.Finding{
		Code: "perpetual-diff", Severity: report.SeverityWarning, Certainty: report.Exact,
		Title:      fmt.Sprintf("`%s` changes again in the next plan", name),
		Cause:      fmt.Sprintf("The apply leaves `%s` as `%s`, and the same config then asks for `%s`.", name, values.Brief(first.was), values.Brief(first.now)),
		Place:      r.place(first.path, report.StageNext),
		Fix:        "Configure the value that the state holds, or add it to `ignore_changes`.",
		Comparison: &report.Comparison{Left: "State", Right: "Asked for"},
	}
	if r.derivedResult && !r.change.Planned.IsWhollyKnown() {
		f.Certainty = report.Unknown // Made-up values are part of the state.
	}
	defaulted := slices.ContainsFunc(slices.Concat(r.change.Events, c.Events), func(e plan.Event) bool {
		return e.Path.HasPrefix(first.path) && r.schema.At(e.Path).HasDefault()
	})
	switch {
	case proposed && a.Computed && a.Nested != nil && first.now.IsNull():
		f.Cause = fmt.Sprintf("The API filled in an attribute of `%s` that is not computed, so Terraform takes it for a value that was removed from the config.", name)
		f.Fix = "Configure it. The provider should mark every attribute inside it as computed."
	case defaulted && a.Nesting == schema.Set:
		f.Cause = fmt.Sprintf("The framework finds the config of an element of `%s` by its whole value, misses once it holds a computed one, and lets the default overwrite what is configured.", name)
		f.Fix = "The provider should declare a list, or keep defaults out of a set that has computed attributes."
	case defaulted:
		f.Cause = fmt.Sprintf("The provider's default for `%s` overwrites the `%s` in the state on every plan.", name, values.Brief(first.was))
	case r.legacy && first.was.IsNull() && !first.now.IsKnown():
		f.Cause = fmt.Sprintf("The provider never sets the computed `%s`, and the legacy SDK plans a null collection as unknown every time.", name)
		f.Fix = "The provider must call `d.Set` for it, even when it is empty."
	}
	for _, d := range changes[:min(len(changes), mostRows)] {
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{Path: schema.PathText(d.path), Left: values.Text(d.was), Right: values.Text(d.now)})
	}
	return []report.Finding{f}
}
