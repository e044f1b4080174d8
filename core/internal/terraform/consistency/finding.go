package consistency

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Code is the code of the findings that this package makes.
const Code = "inconsistent-result"

// mostRows bounds a comparison. Report.Errors still has every error.
const mostRows = 100

// Finding explains the violations of one apply, of which there must be at least one.
func Finding(vs []Violation, d *config.Decoded) report.Finding {
	first := vs[0]
	f := report.Finding{
		Code: Code, Severity: report.SeverityError, Certainty: report.Exact,
		Title:      "The provider returned something other than it planned",
		Cause:      first.describe() + more(len(vs)-1) + ".",
		Place:      report.Place{Attribute: schema.PathText(first.Path), Config: d.Range(first.Path), Stage: report.StageResult},
		Fix:        "Put the returned value in the config. A provider can instead plan the value as unknown when it is not configured, or keep the planned one.",
		Comparison: Compare(vs),
		Candidates: func() []report.Remedy { return configureReturned(vs, d) },
	}
	switch first.Rule {
	case ruleKnown:
		f.Title = "The provider left a value unknown after apply"
		f.Fix = "Set the attribute in the config if it is optional. The provider must give every unknown a value or null."
	case ruleResource:
		f.Title = "The provider returned no resource"
		f.Fix = "The provider must return the resource or an error. Often it reads too soon after the write, finds nothing, and clears the id."
	case ruleKeys:
		f.Fix = "Configure exactly the keys that the API returns. A provider can store only the configured keys, or put the full map in a second, computed attribute."
	}
	return f
}

// configureReturned offers a config that asks for what came back. It leaves sensitive values out of
// the text, and rewrites a set only when it has grown.
func configureReturned(vs []Violation, d *config.Decoded) []report.Remedy {
	var edits []config.Edit
	grown := func(path cty.Path) bool {
		return slices.ContainsFunc(vs, func(v Violation) bool { return v.Rule == ruleSetLength && v.Path.Equals(path) })
	}
	for _, v := range vs {
		switch {
		case v.Sensitive || len(v.Path) == 0 || v.Rule == ruleKnown || v.Rule == ruleBlocks:
			return nil
		case v.Rule == ruleSetLost || v.Rule == ruleSetNew:
			if !grown(v.Path) {
				return nil
			}
		case isAbsent(v.Actual) || v.Actual.IsNull():
			edits = append(edits, config.Edit{Path: v.Path, Remove: true})
		default:
			edits = append(edits, config.Edit{Path: v.Path, Expr: config.Expr(v.Actual)})
		}
	}
	text, ok := d.Apply(edits...)
	if !ok {
		return nil
	}
	return []report.Remedy{{Label: "Configure what the API returns", Set: map[string]string{"config": text}}}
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

func isAbsent(v cty.Value) bool { return v.Type() == cty.NilType }

// describe says what happened in a sentence that has no full stop.
func (v Violation) describe() string {
	at := "`" + schema.PathText(v.Path) + "`"
	switch {
	case len(v.Path) == 0:
		return "The apply reported no error, but returned no resource"
	case v.Rule == ruleKnown:
		return at + " was planned as unknown and the provider never filled it in"
	case v.Sensitive:
		return at + " holds a sensitive value and came back changed"
	case v.Rule == ruleSetLost:
		return fmt.Sprintf("The planned element `%s` of %s did not come back unchanged", values.Brief(v.Planned), at)
	case v.Rule == ruleSetNew:
		return fmt.Sprintf("%s came back with the element `%s`, which the plan does not have", at, values.Brief(v.Actual))
	case isAbsent(v.Planned):
		return fmt.Sprintf("%s is not in the plan but came back as `%s`", at, values.Brief(v.Actual))
	case isAbsent(v.Actual):
		return fmt.Sprintf("%s was planned as `%s` but did not come back", at, values.Brief(v.Planned))
	}
	return fmt.Sprintf("%s was planned as `%s` but came back as `%s`", at, values.Brief(v.Planned), values.Brief(v.Actual))
}

// Compare sets planned beside returned for each violation, with the rule and Terraform's words.
func Compare(vs []Violation) *report.Comparison {
	comparison := &report.Comparison{Left: "Planned", Right: "Returned"}
	for _, v := range vs[:min(len(vs), mostRows)] {
		row := report.Difference{Path: schema.PathText(v.Path), Left: v.show(v.Planned), Right: v.show(v.Actual), Note: v.Rule, Quote: v.Quote}
		if len(v.Path) == 0 {
			row.Path = "(the resource)"
		}
		if v.Rule == ruleKnown {
			row.Right = "(still unknown)"
		}
		comparison.Rows = append(comparison.Rows, row)
	}
	return comparison
}

func (v Violation) show(side cty.Value) string {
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
