package finding

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// inconsistentResult reports a provider that breaks Terraform's contract, in its plan or after.
func inconsistentResult(d *diagnosis) []Finding {
	switch p := d.Declared; {
	case d.Change == nil:
		return nil
	case len(d.Change.Flaws) > 0:
		return []Finding{d.invalidPlan()}
	case p != nil && !d.Change.Legacy && p.Returned != nil && p.Returned.Document == nil:
		return []Finding{{
			Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(nil, report.StageApply),
			Title: "The provider returned no resource",
			Cause: "The framework refuses a Create or Update that reports no error and leaves the state null.",
			Fix:   "The write may well have happened: look before you apply again. " + forAuthor + "call `resp.State.Set`, or report an error.",
		}}
	case len(d.Inconsistent) == 0 || d.Tolerated():
		return slices.Concat(d.overruledSets(), d.toleratedResult())
	}
	f := d.violated(d.Inconsistent)
	switch first := d.Inconsistent[0]; {
	case d.AWSCC != nil && d.NewState.IsWhollyKnown():
		f.Cause = "A set holds an unknown value, so the provider takes the whole set from AWS, and that one is not the set that was planned."
		f.Fix = "Set every attribute of the set's elements, so that none is unknown, and list the elements that AWS adds."
	case d.AWSCC != nil:
		f.Cause = "This release finds a set's element by its value, so after it fills in one unknown attribute it loses the element and leaves the others unknown."
		f.Fix, f.Otherwise = "Upgrade the provider, or set every attribute of the set's elements.", "Set every attribute of the set's elements."
	case len(first.Path) > 0:
		d.advise(&f, d.Inconsistent)
	}
	return []Finding{f}
}

// violated explains the violations of one apply, of which there must be at least one.
func (d *diagnosis) violated(vs []consistency.Violation) Finding {
	first := vs[0]
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact,
		Title:      "The provider returned something other than it planned",
		Cause:      describe(first) + more(len(vs)-1) + ".",
		Place:      d.configPlace(first.Path, report.StageResult),
		Fix:        "Put the returned value in the config.",
		Comparison: Compare(vs),
		Candidates: func() []report.Remedy { return d.configureReturned(vs) },
	}
	switch first.Rule {
	case consistency.RuleKnown:
		f.Title = "The provider left a value unknown after apply"
	case consistency.RuleResource:
		f.Title = "The provider returned no resource"
		f.Fix = "The resource may well exist: look before you apply again, and import it if so. " + forAuthor +
			"return the resource or an error. Often Create reads too soon after the write, finds nothing, and clears the id; retry that read."
	}
	return f
}

// configureReturned offers a config that asks for what came back. It leaves sensitive values out of
// the text, and rewrites a set only when it has grown.
func (d *diagnosis) configureReturned(vs []consistency.Violation) []report.Remedy {
	var edits []config.Edit
	grown := func(path cty.Path) bool {
		return slices.ContainsFunc(vs, func(v consistency.Violation) bool { return v.Rule == consistency.RuleSetLength && v.Path.Equals(path) })
	}
	for _, v := range vs {
		switch {
		case v.Sensitive || len(v.Path) == 0 || v.Rule == consistency.RuleKnown || v.Rule == consistency.RuleBlocks:
			return nil
		case v.Rule == consistency.RuleSetLost || v.Rule == consistency.RuleSetNew:
			if !grown(v.Path) {
				return nil
			}
		case isAbsent(v.Actual) || v.Actual.IsNull():
			edits = append(edits, config.Edit{Path: v.Path, Remove: true})
		default:
			edits = append(edits, config.Edit{Path: v.Path, Expr: config.Expr(v.Actual)})
		}
	}
	return d.edit("Configure what the API returns")(d.Config.Apply(edits...))
}

// more words how many further places there are, to follow a sentence about the first.
func more(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return ", and 1 more place is affected"
	}
	return fmt.Sprintf(", and %d more places are affected", count)
}

func (d *diagnosis) invalidPlan() Finding {
	flaw := d.Change.Flaws[0]
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact,
		Title:      "The provider's plan contradicts the config",
		Cause:      fmt.Sprintf("`%s` is configured, so Terraform does not let the provider plan anything else for it, even though it is computed too.", schema.PathText(flaw.Path)),
		Place:      d.configPlace(flaw.Path, report.StagePlan),
		Fix:        "No plan modifier can add to a configured value. Store only what was configured, or put the API's value in a second, computed attribute.",
		Comparison: CompareFlaws(d.Change),
	}
	if a := d.Schema.At(flaw.Path); !a.Computed {
		f.Cause = fmt.Sprintf("`%s` is not computed, so Terraform requires the provider to plan it as the config has it.", schema.PathText(flaw.Path))
	}
	return f
}

// toleratedResult reports what the legacy SDK gets away with, apart from its blurring of nulls.
func (d *diagnosis) toleratedResult() []Finding {
	if !d.Tolerated() {
		return nil
	}
	differs := map[string]bool{}
	for _, v := range consistency.Check(d.Schema, d.Address, values.ZeroFilled(d.Change.Planned), values.ZeroFilled(d.NewState)) {
		differs[schema.NamePath(v.Path)] = true
	}
	changed := slices.DeleteFunc(slices.Clone(d.Inconsistent), func(v consistency.Violation) bool { return !differs[schema.NamePath(v.Path)] })
	if len(changed) == 0 {
		return nil
	}
	f := d.violated(changed)
	f.Severity, f.Title = report.SeverityWarning, "The result differs from the plan, and comes back as a change in the next one"
	if d.Settles() {
		f.Severity, f.Title = report.SeverityNote, "The result differs from the plan, which the legacy SDK gets away with"
	}
	d.advise(&f, changed)
	f.Fix += " Terraform only logs this for the legacy SDK; on the framework it is an error."
	return []Finding{f}
}

// overruledSets reports each set for which the SDK throws away what the provider stored.
func (d *diagnosis) overruledSets() []Finding {
	var found []Finding
	for _, s := range d.Sets {
		if !d.Overruled(s) || len(d.Errors) > 0 {
			continue
		}
		given, stored := trace.Typed(cty.ListVal(s.Elements), s.Attribute.Type), values.At(d.NewState, s.Path)
		if values.ZeroFilledText(given) == values.ZeroFilledText(stored) {
			continue
		}
		found = append(found, Finding{
			Severity: report.SeverityWarning, Certainty: report.Exact,
			Title: fmt.Sprintf("The SDK discards what the provider set for `%s`", s.Trace.Path),
			Cause: "The set was wholly known in the plan, and the legacy SDK then stores the planned set whatever `d.Set` was given.",
			Place: d.configPlace(s.Path, report.StageResult),
			Fix:   "The state is stale until a later refresh reads the API. The provider can declare a list, or mark a computed set unknown with `SetNewComputed`.",
			Comparison: &report.Comparison{Left: "Set by the provider", Right: "Stored", Rows: []report.Difference{
				{Path: s.Trace.Path, Left: values.Text(given), Right: values.Text(stored)},
			}},
		})
	}
	return found
}
