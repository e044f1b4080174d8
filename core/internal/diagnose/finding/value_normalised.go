package finding

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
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
		read, sent := values.Brief(diff.prior), values.Brief(diff.Value)
		if t := diff.Value.Type(); t.IsSetType() {
			read, sent = briefly(unshared(diff.prior, diff.Value)), briefly(unshared(diff.Value, diff.prior))
		} else if t == cty.String {
			if inside := jsonDifferences(diff.Value.AsString(), diff.prior.AsString()); len(inside) > 0 {
				read, sent = jsonv.Brief(inside[0].read), jsonv.Brief(inside[0].sent)
			}
		}
		found = append(found, Finding{
			Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(diff.Translated, diff.stage),
			Title:      fmt.Sprintf("AWS rewrites %s, so the plan never settles", quoted(diff.Path)),
			Cause:      fmt.Sprintf("The service returns `%s` for `%s`, and the provider takes that for a change.", read, sent),
			Fix:        "Write the value as AWS returns it, or add it to `ignore_changes`.",
			Comparison: comparison,
			Candidates: func() []report.Remedy {
				return append(d.adopt("Write it as AWS does", diff.difference), d.ignore(diff.ConfigPath)...)
			},
		})
	}
	return found
}

func briefly(lines string) string { return prose.Brief(strings.ReplaceAll(lines, "\n", ", ")) }

func (d *diagnosis) howRewritten(diff difference) string {
	return HowRewritten(d.AWSCC.Resource, diff.Path, diff.Value, diff.prior)
}
