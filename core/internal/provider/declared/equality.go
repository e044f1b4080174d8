package declared

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// keepEquivalent is the framework's semantic equality: where the provider returns a string that
// means the same as the planned one, the planned one is stored.
func keepEquivalent(s *schema.Object, planned, returned cty.Value) cty.Value {
	if !hasEquivalence(s) || !values.Present(planned) {
		return returned
	}
	return values.Map(returned, func(step cty.PathStep, now cty.Value) cty.Value {
		a := s.Get(values.Name(step))
		if a.Equivalence == "" && !hasEquivalence(a.Nested) {
			return now
		}
		return keepIn(a, planned.GetAttr(a.Name), now)
	})
}

func hasEquivalence(s *schema.Object) bool {
	return s != nil && slices.ContainsFunc(s.Attributes, func(a *schema.Attribute) bool { return a.Equivalence != "" || hasEquivalence(a.Nested) })
}

// keepIn takes the values of a, or of one of its elements.
func keepIn(a *schema.Attribute, was, now cty.Value) cty.Value {
	switch t := now.Type(); {
	case !values.Present(was) || !values.Present(now):
		return now
	case t.IsObjectType():
		return keepEquivalent(a.Nested, was, now)
	case t == cty.String && a.Equivalence.Holds(was.AsString(), now.AsString()):
		return was
	case t.IsSetType():
		candidates := values.Elements(was)
		return values.Map(now, func(_ cty.PathStep, element cty.Value) cty.Value {
			for _, candidate := range candidates {
				if kept := keepIn(a, candidate, element); values.Equal(candidate, kept) || !values.WhollyKnown(candidate) && !values.Equal(element, kept) {
					return kept
				}
			}
			return element
		})
	}
	return values.Map(now, func(step cty.PathStep, element cty.Value) cty.Value {
		return keepIn(a, values.Index(was, step.(cty.IndexStep).Key), element)
	})
}
