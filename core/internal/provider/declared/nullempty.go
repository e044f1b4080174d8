package declared

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// noisySet is a set in which the plan removes and adds elements that nobody changed.
type noisySet struct {
	path      cty.Path
	attribute *schema.Attribute
	pairs     int
	rows      []report.Difference
	// zeroes holds the dotted names at which the state has a zero value for a null.
	zeroes map[string]bool
	// forgets is true when a computed value turns unknown as well.
	forgets bool
}

// nullVsEmptyFindings reports the noise in the plan, or else in the next one.
func (r *run) nullVsEmptyFindings() []report.Finding {
	var found []report.Finding
	for _, set := range r.noisy {
		found = append(found, r.nullVsEmpty(set, report.StagePlan))
	}
	if len(found) == 0 {
		for _, set := range r.noise(r.next) {
			found = append(found, r.nullVsEmpty(set, report.StageNext))
		}
	}
	return found
}

func (r *run) noise(c *plan.Change) []*noisySet {
	if c == nil || c.Action != report.ActionUpdate {
		return nil
	}
	var sets []*noisySet
	plan.Walk(r.schema, c.Planned, func(path cty.Path, a *schema.Attribute, planned cty.Value) {
		if !a.Type.IsSetType() || !a.Type.ElementType().IsObjectType() || len(sets) == mostRows {
			return
		}
		set := &noisySet{path: path, attribute: a, zeroes: map[string]bool{}}
		if set.pairUp(values.At(c.Prior, path), planned, values.At(c.Config, path)); set.pairs > 0 {
			sets = append(sets, set)
		}
	})
	return sets
}

// pairUp matches each added element with a removed one that a config could not tell from it.
func (s *noisySet) pairUp(prior, planned, configured cty.Value) {
	key := func(element cty.Value) string { return blurred(asConfigured(s.attribute.Nested, element)) }
	was, now := values.Elements(prior), values.Elements(planned)
	if len(was) == 0 {
		return
	}
	inPrior, inPlan := texts(was), texts(now)
	removed, written := map[string][]cty.Value{}, map[string]cty.Value{}
	for _, element := range was {
		if !inPlan[values.Text(element)] {
			removed[key(element)] = append(removed[key(element)], element)
		}
	}
	for _, element := range values.Elements(configured) {
		written[key(element)] = element
	}
	for _, element := range now {
		k := key(element)
		if inPrior[values.Text(element)] {
			continue
		}
		if i := slices.IndexFunc(removed[k], func(old cty.Value) bool { return s.pair(old, element, written[k]) }); i >= 0 {
			removed[k] = slices.Delete(removed[k], i, i+1)
		}
	}
}

func texts(elements []cty.Value) map[string]bool {
	all := make(map[string]bool, len(elements))
	for _, element := range elements {
		all[values.Text(element)] = true
	}
	return all
}

// pair records two elements when a null against a zero value is what parts them. That difference
// is in the plan, or else in the config, where it keeps Terraform from carrying computed values over.
func (s *noisySet) pair(old, planned, configured cty.Value) bool {
	var blurs, unknowns []leafDifference
	for _, d := range differences(nil, old, planned) {
		switch {
		case !d.now.IsKnown():
			unknowns = append(unknowns, d)
		case blurred(d.was) == blurred(d.now):
			blurs = append(blurs, d)
		default:
			return false
		}
	}
	note := "Terraform sees two different values, and prints neither."
	if len(blurs) == 0 && configured.Type() != cty.NilType {
		note = "The config leaves it null, so Terraform does not match the element with its state."
		blurs = differences(nil, asConfigured(s.attribute.Nested, old), asConfigured(s.attribute.Nested, configured))
	}
	if len(blurs) == 0 {
		return false
	}
	s.pairs++
	s.forgets = s.forgets || len(unknowns) > 0
	label := values.Brief(withoutZeroes(asConfigured(s.attribute.Nested, old)))
	for i, d := range append(blurs, unknowns...) {
		row := report.Difference{Path: fmt.Sprintf("%s[%s].%s", schema.PathText(s.path), label, schema.PathText(d.path)), Left: values.Text(d.was), Right: values.Text(d.now)}
		if i == 0 {
			row.Note = note
		}
		if len(s.rows) < mostRows {
			s.rows = append(s.rows, row)
		}
		if d.now.IsNull() {
			s.zeroes[schema.NamePath(slices.Concat(s.path, d.path))] = true
		}
	}
	return true
}

type leafDifference struct {
	path     cty.Path
	was, now cty.Value
}

// differences lists the innermost places at which two values of one type differ.
func differences(path cty.Path, was, now cty.Value) []leafDifference {
	if values.Equal(was, now) {
		return nil
	}
	t := was.Type()
	if !values.Present(was) || !values.Present(now) || t.HasDynamicTypes() && !t.Equals(now.Type()) && len(path) > 0 ||
		!t.IsObjectType() && (!t.IsListType() || was.LengthInt() != now.LengthInt()) {
		return []leafDifference{{path, was, now}}
	}
	var all []leafDifference
	values.Each(was, func(step cty.PathStep, child cty.Value) {
		all = append(all, differences(values.Extend(path, step), child, values.At(now, cty.Path{step}))...)
	})
	return all
}

// withoutZeroes clears an object's zero values, which leaves what identifies it to a reader.
func withoutZeroes(object cty.Value) cty.Value {
	return values.Map(object, func(_ cty.PathStep, v cty.Value) cty.Value {
		if values.Equal(v, zero(v.Type())) {
			return cty.NullVal(v.Type())
		}
		return v
	})
}

func (r *run) nullVsEmpty(s *noisySet, stage string) report.Finding {
	subject := fmt.Sprintf("%d untouched elements of `%s` are", s.pairs, schema.PathText(s.path))
	if s.pairs == 1 {
		subject = fmt.Sprintf("An untouched element of `%s` is", schema.PathText(s.path))
	}
	f := report.Finding{
		Code: "null-vs-empty", Severity: report.SeverityWarning, Certainty: report.Exact,
		Title:      subject + " shown as removed and added, which is cosmetic",
		Cause:      "The legacy SDK stores an omitted value as `\"\"`, 0 or false and later plans it as null; Terraform compares set elements exactly, and the plan hides that difference.",
		Place:      r.place(s.path, stage),
		Fix:        "The provider reads the same values on both sides. To quiet the plan, write `\"\"` for each unused string in every element.",
		Comparison: &report.Comparison{Left: "State", Right: "Plan", Rows: s.rows},
		Candidates: func() []report.Remedy { return r.nullVsEmptyCandidates(s) },
	}
	switch {
	case !r.legacy:
		f.Title = subject + " shown as removed and added"
		f.Cause = "The state and the config differ only in null against a zero value, as when the legacy SDK wrote the state, and Terraform compares set elements exactly."
		f.Fix = "It is cosmetic unless the provider treats the two differently, and one apply ends it. To avoid it, write the state's zero values in the config."
	case s.forgets && !r.settles():
		f.Title = subject + " removed and added on every plan"
		f.Cause = "The state has a zero value where the config has null, so Terraform does not carry the element's computed values over, and the legacy SDK gives it a new hash."
		f.Fix = "This is more than cosmetic, since every apply runs an update. Write `\"\"` for each unused string in every element."
	}
	return f
}

func (r *run) nullVsEmptyCandidates(s *noisySet) []report.Remedy {
	var edits []config.Edit
	omitted := map[string]bool{}
	plan.Walk(r.schema, r.decoded.Value, func(path cty.Path, a *schema.Attribute, v cty.Value) {
		if len(path) <= len(s.path) || !path.HasPrefix(s.path) || !v.IsNull() || a.Computed || a.HasDefault() {
			return
		}
		// The SDK stores "" in a new element too, which would be the next change's noise.
		if name := schema.NamePath(path); s.zeroes[name] || r.legacy && a.Type == cty.String {
			edits = append(edits, config.Edit{Path: path, Expr: config.Expr(zero(a.Type))})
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
		candidates = config.Remedy(label)(r.decoded.Apply(edits...))
	}
	if r.legacy && len(omitted) > 0 {
		candidates = append(candidates, r.withBehavior("Give the strings the default `\"\"`", "default", "", jsonv.Keys(omitted)...))
	}
	if r.legacy {
		candidates = append(candidates, r.asList(schema.NamePath(s.path))...)
	}
	return candidates
}
