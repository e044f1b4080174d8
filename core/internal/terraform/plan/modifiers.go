package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// modifyObject runs the plan modifiers, outermost first.
func (f *framework) modifyObject(path cty.Path, s *schema.Object, planned, prior, config *node) {
	for i, n := range planned.open() {
		a, was, set := s.Attributes[i], prior.child(i), config.child(i)
		at := append(path, a.Step()) //nolint:gocritic // Siblings share the array, and whoever keeps a path copies it.
		for _, m := range a.Modifiers {
			n = f.modify(at, a, m, n, was, set)
		}
		if planned.replace(i, n); n.settled {
			continue
		}
		if n.open(); a.Nesting == schema.Single {
			f.modifyObject(at, a.Nested, n, was, set)
		}
		for j, step := range n.steps {
			f.modifyObject(append(at, step), a.Nested, n.children[j], was.partner(n, j), set.partner(n, j))
		}
		if a.Nesting == schema.Set && len(n.children) > 1 {
			f.refuseDuplicates(a, n)
		}
	}
}

// refuseDuplicates fails the plan when the modifiers have made two elements of a set the same.
func (f *framework) refuseDuplicates(a *schema.Attribute, set *node) {
	elements := make([]cty.Value, len(set.children))
	for i, child := range set.children {
		elements[i] = child.value(a.Nested)
	}
	if e, found := DuplicateInSet(elements); found {
		f.response.Errors = append(f.response.Errors, e)
	}
}

func actsOnKnown(m schema.Modifier) bool {
	return m.Kind != schema.UseStateForUnknown && m.Kind != schema.UseNonNullState && m.Kind != schema.DefaultForUnknown
}

func (f *framework) modify(path cty.Path, a *schema.Attribute, m schema.Modifier, planned, prior, config *node) *node {
	// A copy, since the modifiers of nested attributes go on to change it.
	keepPrior := func() *node {
		if prior.isNull() {
			return leaf(cty.NullVal(a.Type))
		}
		return newNode(a.Nested, prior.value(a.Nested))
	}
	switch m.Kind {
	case schema.UseStateForUnknown, schema.UseNonNullState:
		if planned.isUnknown() && !f.creating && (m.Kind == schema.UseStateForUnknown || !prior.isNull()) {
			if !prior.isNull() {
				f.note(path, "It is computed and not configured, so it keeps the value that the state has at this position.")
			}
			return keepPrior()
		}
	case schema.RequiresReplace, schema.RequiresReplaceIfConfigured:
		if !f.creating && !planned.equal(prior) && (m.Kind == schema.RequiresReplace || !config.isNull()) {
			f.note(path, "It differs from the state and cannot change in place, so it forces a replacement.")
			f.response.Replace = append(f.response.Replace, slices.Clone(f.schema.UpToSet(path)))
		}
	case schema.Multiset:
		if !prior.isNull() && !planned.equal(prior) && sameElements(planned.elements(), prior.elements()) {
			f.note(path, "It has the state's elements in another order, so the state's order is kept.")
			return keepPrior()
		}
	case schema.DefaultForUnknown:
		if planned.isUnknown() {
			f.note(path, "The config leaves it out, so the default `"+values.Brief(m.Value)+"` is planned.")
			return newNode(a.Nested, m.Value)
		}
	case schema.AddKeys:
		if !planned.isNull() && !planned.isUnknown() {
			f.note(path, "A plan modifier adds the keys that the API will add.")
			return newNode(a.Nested, withKeys(planned.value(a.Nested), m.Value))
		}
	case schema.MakeUnknown:
		f.note(path, "A plan modifier makes it unknown.")
		return leaf(cty.UnknownVal(a.Type))
	}
	return planned
}

func withKeys(planned, extra cty.Value) cty.Value {
	entries := map[string]cty.Value{}
	values.Each(extra, func(step cty.PathStep, v cty.Value) {
		if v.IsNull() {
			v = cty.UnknownVal(planned.Type().ElementType())
		}
		entries[values.Name(step)] = v
	})
	values.Each(planned, func(step cty.PathStep, v cty.Value) { entries[values.Name(step)] = v })
	return values.CollectMap(planned.Type(), entries)
}
