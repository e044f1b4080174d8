package finding

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func providerCrash(d *diagnosis) []Finding {
	switch {
	case d.Declared != nil && d.Declared.Crash() != "":
		return []Finding{d.sdkCrash(d.Declared.Crash())}
	case d.AWSCC != nil && d.AWSCC.Crash != nil:
		return []Finding{{
			Severity: report.SeverityError, Certainty: report.Exact, Place: report.Place{Stage: report.StagePatch},
			Title: "The provider crashes while it computes the patch",
			Cause: "Its diff library panics when an array keeps its length and an element that was an object becomes something else.",
			Fix:   "Make the change in two applies, so that the array's length changes each time.",
		}}
	}
	e, stage, found := d.failure(terraform.Crashed)
	if !found {
		return nil
	}
	return []Finding{{
		Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(e.Path, stage),
		Title: "The provider crashes while it reads " + quoted(e.Path),
		Cause: "AWS returns a string, number or bool there where the schema has another type, and the provider panics on that.",
		Fix:   "Only AWS or the provider can correct that. Until then, leave the value unset if AWS then returns none.",
	}}
}

// sdkCrash reports a panic inside the legacy SDK, and names the cause when it is a known one.
func (d *diagnosis) sdkCrash(message string) Finding {
	stage := cmp.Or(d.FailedStage(), report.StageNext)
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact,
		Title: "The provider crashes",
		Cause: "The legacy SDK panics with `" + message + "`.",
		Place: report.Place{Stage: stage},
		Fix:   "Remove attributes until the crash goes, and report the rest to the provider.",
	}
	if d.Declared.SDK == declared.SDKv1 {
		f.Certainty = report.Modelled // The code that panicked is v2's.
	}
	if strings.HasPrefix(message, "missing field in set") {
		f.Fix = "It does so when a set element holds no value that it can read back. Give each element a value, or declare a list."
	}
	var culprit cty.Path
	unhashable := strings.Contains(message, "TypeMap bool")
	visit := func(path cty.Path, a *schema.Attribute, v cty.Value) {
		if culprit != nil || !a.Type.IsSetType() || v.IsNull() || !v.IsKnown() || v.LengthInt() == 0 {
			return
		}
		switch element := a.Type.ElementType(); {
		case element.Equals(cty.EmptyObject) && !unhashable:
			f.Cause = "An element of `" + schema.PathText(path) + "` has no attributes, so it leaves no key in the SDK's flat map and the SDK panics with `" + message + "`."
			f.Fix, culprit = "Declare a list, which copes with empty elements, or give the element an attribute.", slices.Clone(path)
		case unhashable && holdsBoolMap(element):
			f.Cause = "SDK v2 cannot hash a map of bools inside the set `" + schema.PathText(path) + "`, and panics with `" + message + "`."
			f.Fix, culprit = "Declare a map of strings, or a list in place of the set.", slices.Clone(path)
		}
	}
	if d.Declared.Returned != nil {
		plan.Walk(d.Schema, d.Declared.Returned.Listed, visit)
	}
	plan.Walk(d.Schema, d.Config.Value, visit)
	if culprit != nil {
		f.Place = d.configPlace(culprit, stage)
		f.Candidates = func() []report.Remedy { return d.asList(schema.NamePath(culprit)) }
	}
	return f
}

func holdsBoolMap(t cty.Type) bool {
	if t.IsObjectType() {
		return slices.ContainsFunc(slices.Collect(maps.Values(t.AttributeTypes())), holdsBoolMap)
	}
	return t.Equals(cty.Map(cty.Bool)) || t.IsCollectionType() && holdsBoolMap(t.ElementType())
}
