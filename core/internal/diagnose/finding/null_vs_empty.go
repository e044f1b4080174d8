package finding

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// nullVsEmpty reports the noise in the plan, or else in the next one.
func nullVsEmpty(d *diagnosis) []Finding {
	var found []Finding
	for _, set := range d.Noise {
		found = append(found, d.noise(set, report.StagePlan))
	}
	if len(found) == 0 {
		for _, set := range d.NoiseIn(d.Next) {
			found = append(found, d.noise(set, report.StageNext))
		}
	}
	return found
}

func (d *diagnosis) noise(s *trace.NoisySet, stage string) Finding {
	subject := fmt.Sprintf("%d untouched elements of `%s` are", s.Pairs, schema.PathText(s.Path))
	if s.Pairs == 1 {
		subject = fmt.Sprintf("An untouched element of `%s` is", schema.PathText(s.Path))
	}
	f := Finding{
		Severity: report.SeverityWarning, Certainty: report.Exact,
		Title:      subject + " shown as removed and added, which is cosmetic",
		Cause:      "The legacy SDK stores an omitted value as `\"\"`, 0 or false and later plans it as null; Terraform compares set elements exactly, and the plan hides that difference.",
		Place:      d.configPlace(s.Path, stage),
		Fix:        "The provider reads the same values on both sides. To quiet the plan, write `\"\"` for each unused string in every element.",
		Comparison: &report.Comparison{Left: "State", Right: "Plan", Rows: s.Rows},
		Candidates: func() []report.Remedy { return d.nullVsEmptyCandidates(s) },
	}
	switch {
	case !d.Declared.SDK.IsLegacy():
		f.Title = subject + " shown as removed and added"
		f.Cause = "The state and the config differ only in null against a zero value, as when the legacy SDK wrote the state, and Terraform compares set elements exactly."
		f.Fix = "It is cosmetic unless the provider treats the two differently, and one apply ends it. To avoid it, write the state's zero values in the config."
	case s.Forgets && !d.Settles():
		f.Title = subject + " removed and added on every plan"
		f.Cause = "The state has a zero value where the config has null, so Terraform does not carry the element's computed values over, and the legacy SDK gives it a new hash."
		f.Fix = "This is more than cosmetic, since every apply runs an update. Write `\"\"` for each unused string in every element."
	}
	return f
}

func (d *diagnosis) nullVsEmptyCandidates(s *trace.NoisySet) []report.Remedy {
	var edits []config.Edit
	omitted := map[string]bool{}
	plan.Walk(d.Schema, d.Config.Value, func(path cty.Path, a *schema.Attribute, v cty.Value) {
		if len(path) <= len(s.Path) || !path.HasPrefix(s.Path) || !v.IsNull() || a.Computed || a.HasDefault() {
			return
		}
		// The SDK stores "" in a new element too, which would be the next change's noise.
		if name := schema.NamePath(path); s.Zeroes[name] || d.Declared.SDK.IsLegacy() && a.Type == cty.String {
			edits = append(edits, config.Edit{Path: slices.Clone(path), Expr: config.Expr(values.Zero(a.Type))})
			if a.Type == cty.String {
				omitted[name] = true
			}
		}
	})
	var candidates []report.Remedy
	if len(edits) > 0 {
		label := "Write `\"\"` for the unused strings"
		if slices.ContainsFunc(edits, func(e config.Edit) bool { return e.Expr != `""` }) {
			label = "Write the zero values out"
		}
		candidates = d.edit(label)(d.Config.Apply(edits...))
	}
	if d.Declared.SDK.IsLegacy() && len(omitted) > 0 {
		candidates = append(candidates, d.withBehavior("Give the strings the default `\"\"`", "default", "", jsonv.Keys(omitted)...))
	}
	if d.Declared.SDK.IsLegacy() {
		candidates = append(candidates, d.asList(schema.NamePath(s.Path))...)
	}
	return candidates
}
