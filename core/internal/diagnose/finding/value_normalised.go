package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/prose"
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
		read, sent := values.Brief(diff.prior), values.Brief(diff.Value)
		if diff.Value.Type().IsSetType() {
			read, sent = briefly(unshared(diff.prior, diff.Value)), briefly(unshared(diff.Value, diff.prior))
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

// HowRewritten says why a value that was read looks like AWS's spelling of the one that was sent, or
// returns "".
func HowRewritten(r *awscc.Resource, path cty.Path, sent, read cty.Value) string {
	if !values.Present(sent) || !values.Present(read) {
		return ""
	}
	if transform := r.Cloud.Transform(r.Pointer(path)); transform != "" {
		return fmt.Sprintf("The schema declares the transform `%.200s`, which the provider ignores.", transform)
	}
	switch t := sent.Type(); {
	case t == cty.String:
		return howRespelt(sent.AsString(), read.AsString())
	case t.IsListType() && values.IsReordering(sent, read):
		return "They have the same elements."
	case !t.IsSetType() || t.ElementType() != cty.String || sent.LengthInt() != read.LengthInt() || sent.LengthInt() > mostRows:
		return ""
	}
	how, held := "", values.Elements(read)
	for _, element := range values.Elements(sent) {
		if !values.Present(element) || slices.ContainsFunc(held, element.RawEquals) {
			continue
		}
		if !slices.ContainsFunc(held, func(other cty.Value) bool { how = HowRewritten(r, path, element, other); return how != "" }) {
			return ""
		}
	}
	return how
}

func howRespelt(sent, read string) string {
	isARNOf := func(arn, name string) bool {
		return strings.HasPrefix(arn, "arn:") && name != "" && (strings.HasSuffix(arn, "/"+name) || strings.HasSuffix(arn, ":"+name))
	}
	switch {
	case awscc.EqualAsJSON(sent, read):
		return "They are equal as JSON, but the attribute is a plain string."
	case equalInAnyOrder(sent, read):
		return "They are equal as JSON but for the order of an array."
	case strings.EqualFold(strings.TrimSpace(sent), strings.TrimSpace(read)):
		return "They differ only in case or surrounding space."
	case strings.TrimRight(sent, "./") == strings.TrimRight(read, "./"):
		return "They differ only in a final dot or slash."
	case isARNOf(sent, read) || isARNOf(read, sent):
		return "One is the ARN of the other."
	}
	return ""
}
