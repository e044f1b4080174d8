package declared

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// inconsistentFindings reports a provider that breaks Terraform's contract, in its plan or after.
func (r *run) inconsistentFindings() []report.Finding {
	switch {
	case r.change == nil:
		return nil
	case len(r.change.Flaws) > 0:
		return []report.Finding{r.invalidPlan()}
	case r.returnedNothing():
		return []report.Finding{{
			Code: consistency.Code, Severity: report.SeverityError, Certainty: report.Exact,
			Title: "The provider returned no resource",
			Cause: "The framework refuses a Create or Update that reports no error and leaves the state null.",
			Place: r.place(nil, report.StageApply),
			Fix:   "The provider must call `resp.State.Set`, or report an error.",
		}}
	case len(r.violations) > 0 && !r.tolerated():
		return []report.Finding{r.inconsistentResult()}
	}
	return slices.Concat(r.overruledSets(), r.toleratedResult())
}

func (r *run) returnedNothing() bool { return !r.legacy && r.result != nil && r.result.document == nil }

// tolerated reports whether Terraform only logs the violations, as it does for the legacy SDK.
func (r *run) tolerated() bool { return r.legacy && len(r.violations) > 0 && !r.newState.IsNull() }

func (r *run) invalidPlan() report.Finding {
	flaw := r.change.Flaws[0]
	f := report.Finding{
		Code: consistency.Code, Severity: report.SeverityError, Certainty: report.Exact,
		Title:      "The provider's plan contradicts the config",
		Cause:      fmt.Sprintf("`%s` is configured, so Terraform does not let the provider plan anything else for it, even though it is computed too.", schema.PathText(flaw.Path)),
		Place:      r.place(flaw.Path, report.StagePlan),
		Fix:        "No plan modifier can add to a configured value. Store only what was configured, or put the API's value in a second, computed attribute.",
		Comparison: consistency.CompareFlaws(r.change),
	}
	if a := r.schema.At(flaw.Path); !a.Computed {
		f.Cause = fmt.Sprintf("`%s` is not computed, so Terraform requires the provider to plan it as the config has it.", schema.PathText(flaw.Path))
	}
	return f
}

func (r *run) inconsistentResult() report.Finding {
	f := consistency.Finding(r.violations, r.decoded)
	first := r.violations[0]
	f.Place = r.place(first.Path, report.StageResult)
	if len(first.Path) == 0 {
		f.Fix += " Here, `result` gives no `id`."
		return f
	}
	shared := f.Candidates
	f.Candidates = func() []report.Remedy {
		candidates := shared()
		if a := r.schema.At(first.Path); a.Has(schema.UseStateForUnknown) {
			candidates = append(candidates, r.withBehavior("Drop `UseStateForUnknown`", "useStateForUnknown", false, schema.NamePath(first.Path)))
		}
		label := "Have the provider store what it planned"
		if r.schema.At(first.Path).Type.IsMapType() && first.Planned.Type() == cty.NilType {
			label = "Have the provider store only the configured keys"
		}
		return append(candidates, report.Remedy{Label: label, Set: map[string]string{
			"result": documentText(wellBehaved(r.change.Planned, r.result.listed, false).document),
		}})
	}
	return f
}

func documentText(v any) string { return jsonv.Pretty(v) + "\n" }

// toleratedResult reports what the legacy SDK gets away with, apart from its blurring of nulls.
func (r *run) toleratedResult() []report.Finding {
	if !r.tolerated() {
		return nil
	}
	differs := map[string]bool{}
	for _, v := range consistency.Check(r.schema, r.instance.Address, zeroFilled(r.change.Planned), zeroFilled(r.newState)) {
		differs[schema.NamePath(v.Path)] = true
	}
	changed := slices.DeleteFunc(slices.Clone(r.violations), func(v consistency.Violation) bool { return !differs[schema.NamePath(v.Path)] })
	if len(changed) == 0 {
		return nil
	}
	f := consistency.Finding(changed, r.decoded)
	f.Place = r.place(changed[0].Path, report.StageResult)
	f.Severity, f.Title = report.SeverityWarning, "The result differs from the plan, and comes back as a change in the next one"
	if r.settles() {
		f.Severity, f.Title = report.SeverityNote, "The result differs from the plan, which the legacy SDK gets away with"
	}
	f.Fix += " Terraform only logs this for the legacy SDK; on the framework it is an error."
	return []report.Finding{f}
}

// overruledSets reports each set for which the SDK throws away what the provider stored.
func (r *run) overruledSets() []report.Finding {
	var found []report.Finding
	for _, s := range r.sets {
		if !r.overruled(s) || len(r.errors) > 0 {
			continue
		}
		given, stored := typed(cty.ListVal(s.elements), s.attribute.Type), values.At(r.newState, s.path)
		if blurred(given) == blurred(stored) {
			continue
		}
		found = append(found, report.Finding{
			Code: consistency.Code, Severity: report.SeverityWarning, Certainty: report.Exact,
			Title: fmt.Sprintf("The SDK discards what the provider set for `%s`", s.trace.Path),
			Cause: "The set was wholly known in the plan, and the legacy SDK then stores the planned set whatever `d.Set` was given.",
			Place: r.place(s.path, report.StageResult),
			Fix:   "The state is stale until a later refresh reads the API. The provider can declare a list, or mark a computed set unknown with `SetNewComputed`.",
			Comparison: &report.Comparison{Left: "Set by the provider", Right: "Stored", Rows: []report.Difference{
				{Path: s.trace.Path, Left: values.Text(given), Right: values.Text(stored)},
			}},
		})
	}
	return found
}
