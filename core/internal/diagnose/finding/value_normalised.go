package finding

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

func valueNormalised(d *diagnosis) []Finding {
	var found []Finding
	for _, diff := range d.recurring(ofSpelling) {
		// A value that merely differs may have drifted, or been hit by the patch.
		how := d.howRewritten(diff.difference)
		if how == "" && (diff.stage != report.StageNext || d.damage() != nil) {
			continue
		}
		comparison := compare(diff.difference)
		comparison.Rows[0].Note = how
		found = append(found, Finding{
			Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(diff.Translated, diff.stage),
			Title:      fmt.Sprintf("AWS rewrites %s, so the plan never settles", quoted(diff.Path)),
			Cause:      fmt.Sprintf("The service returns `%s` for `%s`, and the provider takes that for a change.", values.Brief(diff.prior), values.Brief(diff.Value)),
			Fix:        "Write the value as AWS returns it, or add it to `ignore_changes`.",
			Comparison: comparison,
			Candidates: func() []report.Remedy {
				return append(d.adopt("Write it as AWS does", diff.difference), d.ignore(diff.ConfigPath)...)
			},
		})
	}
	return found
}

// howRewritten says why two values look like spellings of one, or returns "".
func (d *diagnosis) howRewritten(diff difference) string {
	if transform := d.Remote.Schema.Transform(diff.Pointer); transform != "" {
		return fmt.Sprintf("The schema declares the transform `%.200s`, which the provider ignores.", transform)
	}
	if diff.Value.Type() != cty.String {
		return ""
	}
	switch planned, read := diff.Value.AsString(), diff.prior.AsString(); {
	case awscc.EqualAsJSON(planned, read):
		return "They are equal as JSON, but the attribute is a plain string."
	case strings.EqualFold(strings.TrimSpace(planned), strings.TrimSpace(read)):
		return "They differ only in case or surrounding space."
	}
	return ""
}
