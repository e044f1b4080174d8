package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// perpetualDiff is for a second plan that nothing more specific explains.
func perpetualDiff(d *diagnosis) []Finding {
	if !d.Next.Alters() || d.damage() != nil {
		return nil
	}
	changes, explained := d.unexplained()
	if explained {
		return nil
	}
	f := Finding{
		Severity: report.SeverityWarning, Certainty: report.Exact, Place: report.Place{Stage: report.StageNext},
		Title: "The next plan shows a change again",
		Cause: "Planning alone makes the difference: a default or an unknown value is planned where the state has something else.",
		Fix:   "Set the attributes that the next plan shows.",
	}
	if len(changes) == 0 {
		return []Finding{f}
	}
	first := changes[0]
	f.Title = fmt.Sprintf("The next plan changes %s again", quoted(first.Path))
	f.Place, f.Comparison = d.configPlace(first.Path, report.StageNext), compare(changes...)
	f.Candidates = func() []report.Remedy { return d.ignore(first.ConfigPath) }
	if !values.Fits(first.Configured, first.prior) || first.prior.IsNull() || d.Declared != nil {
		f.Cause = fmt.Sprintf("The apply leaves it as `%s`, and the same config then asks for `%s`.", values.Brief(first.prior), values.Brief(first.Value))
		f.Fix = "Make the config say what is read back, or add the attribute to `ignore_changes`."
	}
	if d.Declared != nil {
		d.blameSDK(&f, first)
	}
	return []Finding{f}
}

// unexplained lists the changes of the next plan, unless other findings account for them.
func (d *diagnosis) unexplained() (changes []difference, explained bool) {
	if d.AWSCC != nil {
		changes = ofKind(d.unsettled, otherDifference)
		return changes, len(changes) == 0 && len(d.unsettled) > 0
	}
	// Once anything differs, the framework makes every computed value unknown. The cause is what
	// differed first: in Terraform's proposal, or else a known value of the provider's.
	c := d.Next
	all := values.Differences(c.Prior, c.Proposed, nil)
	if len(all) == 0 || c.Legacy {
		all = values.Differences(c.Prior, c.InPlace, nil)
		if known := slices.DeleteFunc(slices.Clone(all), func(change values.Difference) bool { return !change.Now.IsKnown() }); len(known) > 0 {
			all = known
		}
	}
	for _, change := range all {
		v := awscc.Translated{Path: change.Path, Value: change.Now, ConfigPath: change.Path, Configured: values.At(c.Config, change.Path)}
		changes = append(changes, difference{Translated: v, prior: change.Was})
	}
	return changes, len(d.found) > 0
}

// blameSDK names the cause where it is one of the SDKs' known faults.
func (d *diagnosis) blameSDK(f *Finding, first difference) {
	f.Comparison.Right = "State"
	if d.Declared.Given == nil && !d.Change.Planned.IsWhollyKnown() {
		f.Certainty = report.Unknown // Made-up values are part of the state.
	}
	name, a := quoted(first.Path), d.Schema.At(first.Path)
	defaulted := slices.ContainsFunc(slices.Concat(d.Change.Events, d.Next.Events), func(e plan.Event) bool {
		return e.Path.HasPrefix(first.Path) && d.Schema.At(e.Path).HasDefault()
	})
	switch {
	case !d.Next.Legacy && a.Computed && a.Nested != nil && first.Value.IsNull():
		f.Cause = fmt.Sprintf("The API filled in an attribute of %s that is not computed, so Terraform takes it for a value that was removed from the config.", name)
		f.Fix = "Configure it. The provider should mark every attribute inside it as computed."
	case defaulted && a.Nesting == schema.Set:
		f.Cause = fmt.Sprintf("The framework finds the config of an element of %s by its whole value, misses once it holds a computed one, and lets the default overwrite what is configured.", name)
		f.Fix = "The provider should declare a list, or keep defaults out of a set that has computed attributes."
	case defaulted:
		f.Cause = fmt.Sprintf("The provider's default for %s overwrites the `%s` in the state on every plan.", name, values.Brief(first.prior))
	case d.Next.Legacy && first.prior.IsNull() && !first.Value.IsKnown():
		f.Cause = fmt.Sprintf("The provider never sets the computed %s, and the legacy SDK plans a null collection as unknown every time.", name)
		f.Fix = "The provider must call `d.Set` for it, even when it is empty."
	}
}
