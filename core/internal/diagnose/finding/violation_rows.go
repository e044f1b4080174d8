package finding

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// describe says what happened in a sentence that has no full stop.
func describe(v consistency.Violation) string {
	at := "`" + schema.PathText(v.Path) + "`"
	switch {
	case len(v.Path) == 0:
		return "The apply reported no error, but returned no resource"
	case v.Rule == consistency.RuleKnown:
		return at + " was planned as unknown and the provider never filled it in"
	case v.Sensitive:
		return at + " holds a sensitive value and came back changed"
	case v.Rule == consistency.RuleSetLost:
		return fmt.Sprintf("The planned element `%s` of %s did not come back unchanged", values.Brief(v.Planned), at)
	case v.Rule == consistency.RuleSetNew:
		return fmt.Sprintf("%s came back with the element `%s`, which the plan does not have", at, values.Brief(v.Actual))
	case isAbsent(v.Planned):
		return fmt.Sprintf("%s is not in the plan but came back as `%s`", at, values.Brief(v.Actual))
	case isAbsent(v.Actual):
		return fmt.Sprintf("%s was planned as `%s` but did not come back", at, values.Brief(v.Planned))
	}
	return fmt.Sprintf("%s was planned as `%s` but came back as `%s`", at, values.Brief(v.Planned), values.Brief(v.Actual))
}

// Compare sets planned beside returned for each violation, with the rule and Terraform's words.
func Compare(vs []consistency.Violation) *report.Comparison {
	comparison := &report.Comparison{Left: "Planned", Right: "Returned"}
	for _, v := range vs[:min(len(vs), mostRows)] {
		row := report.Difference{Path: schema.PathText(v.Path), Left: show(v, v.Planned), Right: show(v, v.Actual), Note: v.Rule, Quote: v.Quote}
		if len(v.Path) == 0 {
			row.Path = "(the resource)"
		}
		if v.Rule == consistency.RuleKnown {
			row.Right = "(still unknown)"
		}
		comparison.Rows = append(comparison.Rows, row)
	}
	return comparison
}

func show(v consistency.Violation, side cty.Value) string {
	switch {
	case isAbsent(side):
		return ""
	case v.Sensitive && !side.IsNull():
		return "(sensitive value)"
	}
	return values.Text(side)
}

// CompareFlaws sets configured beside planned for each value that made a plan invalid.
func CompareFlaws(c *plan.Change) *report.Comparison {
	comparison := &report.Comparison{Left: "Configured", Right: "Planned"}
	for _, flaw := range c.Flaws[:min(len(c.Flaws), mostRows)] {
		row := report.Difference{
			Path: schema.PathText(flaw.Path), Left: values.Text(flaw.Config), Right: values.Text(flaw.Planned), Quote: flaw.Text,
			Note: "A configured value must be planned exactly as configured, or as it is in the state.",
		}
		if flaw.Config.IsNull() {
			row.Note = "Only a computed attribute may get a value that the config does not give."
		}
		comparison.Rows = append(comparison.Rows, row)
	}
	return comparison
}

func isAbsent(v cty.Value) bool { return v.Type() == cty.NilType }
