package trace

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// NoisySet is a set in which the plan removes and adds elements that nobody changed.
type NoisySet struct {
	Path      cty.Path
	Attribute *schema.Attribute
	Pairs     int
	Rows      []report.Difference
	// Zeroes holds the dotted names at which the state has a zero value for a null.
	Zeroes map[string]bool
	// Forgets is true when a computed value turns unknown as well.
	Forgets bool
}

// mostRows bounds the noisy sets, and the rows of each.
const mostRows = 100

// NoiseIn finds the noisy sets of a plan, which may be nil.
func (t *Trace) NoiseIn(c *plan.Change) []*NoisySet {
	if c == nil || c.Action != terraform.ActionUpdate {
		return nil
	}
	var sets []*NoisySet
	plan.Walk(t.Schema, c.Planned, func(path cty.Path, a *schema.Attribute, planned cty.Value) {
		if !a.Type.IsSetType() || !a.Type.ElementType().IsObjectType() || len(sets) == mostRows {
			return
		}
		set := &NoisySet{Path: slices.Clone(path), Attribute: a, Zeroes: map[string]bool{}}
		if set.pairUp(values.At(c.Prior, path), planned, values.At(c.Config, path)); set.Pairs > 0 {
			sets = append(sets, set)
		}
	})
	return sets
}

// pairUp matches each added element with a removed one that a config could not tell from it.
func (s *NoisySet) pairUp(prior, planned, configured cty.Value) {
	key := func(element cty.Value) string {
		return values.ZeroFilledText(AsConfigured(s.Attribute.Nested, element))
	}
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
func (s *NoisySet) pair(old, planned, configured cty.Value) bool {
	var blurs, unknowns []values.Difference
	for _, d := range values.Differences(old, planned, nil) {
		switch {
		case !d.Now.IsKnown():
			unknowns = append(unknowns, d)
		case values.ZeroFilledText(d.Was) == values.ZeroFilledText(d.Now):
			blurs = append(blurs, d)
		default:
			return false
		}
	}
	note := "Terraform sees two different values, and prints neither."
	if len(blurs) == 0 && configured.Type() != cty.NilType {
		note = "The config leaves it null, so Terraform does not match the element with its state."
		blurs = values.Differences(AsConfigured(s.Attribute.Nested, old), AsConfigured(s.Attribute.Nested, configured), nil)
	}
	if len(blurs) == 0 {
		return false
	}
	s.Pairs++
	s.Forgets = s.Forgets || len(unknowns) > 0
	label := values.Brief(withoutZeroes(AsConfigured(s.Attribute.Nested, old)))
	for i, d := range append(blurs, unknowns...) {
		row := report.Difference{Path: fmt.Sprintf("%s[%s].%s", schema.PathText(s.Path), label, schema.PathText(d.Path)), Left: values.Text(d.Was), Right: values.Text(d.Now)}
		if i == 0 {
			row.Note = note
		}
		if len(s.Rows) < mostRows {
			s.Rows = append(s.Rows, row)
		}
		if d.Now.IsNull() {
			s.Zeroes[schema.NamePath(slices.Concat(s.Path, d.Path))] = true
		}
	}
	return true
}

// withoutZeroes clears an object's zero values, which leaves what identifies it to a reader.
func withoutZeroes(object cty.Value) cty.Value {
	return values.Map(object, func(_ cty.PathStep, v cty.Value) cty.Value {
		if values.Equal(v, values.Zero(v.Type())) {
			return cty.NullVal(v.Type())
		}
		return v
	})
}

// AsConfigured clears the computed attributes of a block, at any depth. s may be nil.
func AsConfigured(s *schema.Object, object cty.Value) cty.Value {
	if s == nil {
		return object
	}
	return values.Map(object, func(step cty.PathStep, v cty.Value) cty.Value {
		switch a := s.Get(values.Name(step)); {
		case a.Computed && !a.Block:
			return cty.NullVal(a.Type)
		case a.Nesting == schema.Single || a.Nested == nil:
			return AsConfigured(a.Nested, v)
		default:
			return values.Map(v, func(_ cty.PathStep, element cty.Value) cty.Value { return AsConfigured(a.Nested, element) })
		}
	})
}
