package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Framework returns the planner of a provider that is built on the plugin framework.
func Framework(s *schema.Object) Planner { return framework{schema: s}.plan }

type framework struct {
	schema   *schema.Object
	creating bool
	response Response
}

func (f framework) plan(prior, proposed, config cty.Value) Response {
	f.creating = prior.IsNull()
	was, planned, set := newNode(f.schema, prior), newNode(f.schema, proposed), newNode(f.schema, config)
	for i, n := range planned.open() {
		n.settled = n.nested && values.Same(n.arrived, set.child(i).arrived) && isSettled(f.schema.Attributes[i], n.arrived)
	}
	path := make(cty.Path, 0, 8)
	eachUnconfigured(path, f.schema, planned, set, true, func(path cty.Path, a *schema.Attribute, n *node) *node {
		if !a.HasDefault() {
			return n
		}
		fallback := newNode(a.Nested, a.Default)
		if !fallback.equal(n) {
			f.note(path, "The config leaves it out, so the default `"+values.Brief(a.Default)+"` is planned.")
		}
		return fallback
	})
	if !planned.equal(was) {
		eachUnconfigured(path, f.schema, planned, set, false, func(_ cty.Path, a *schema.Attribute, n *node) *node {
			if a.Computed && !a.Block && !a.HasDefault() {
				return leaf(cty.UnknownVal(a.Type))
			}
			return n
		})
	}
	f.modifyObject(path, f.schema, planned, was, set)
	f.response.Planned = planned.value(f.schema)
	return f.response
}

// isSettled reports whether all inside a configured value is sure to be planned as it is written, which
// spares a long list of tags from being taken apart.
func isSettled(a *schema.Attribute, configured cty.Value) bool {
	if a.Nesting == schema.Set {
		return false
	}
	return !slices.ContainsFunc(objects(a, configured), func(object cty.Value) bool {
		return values.Present(object) && slices.ContainsFunc(a.Nested.Attributes, func(inner *schema.Attribute) bool {
			if slices.ContainsFunc(inner.Modifiers, actsOnKnown) {
				return true
			}
			isFilledIn := inner.Computed || inner.HasDefault()
			if !isFilledIn && inner.Nested == nil {
				return false
			}
			v := object.GetAttr(inner.Name)
			return isFilledIn && v.IsNull() || !isSettled(inner, v)
		})
	})
}

// note copies the path, which the walks reuse.
func (f *framework) note(path cty.Path, text string) {
	f.response.Events = append(f.response.Events, Event{Path: slices.Clone(path), Text: text})
}

// eachUnconfigured lets change replace every attribute of planned that config leaves null,
// innermost first. The framework finds a set element's config by the element's whole value. When
// that misses, its attributes all count as null if unmatchedIsNull, and as configured otherwise.
func eachUnconfigured(path cty.Path, s *schema.Object, planned, config *node, unmatchedIsNull bool,
	change func(cty.Path, *schema.Attribute, *node) *node,
) {
	for i, n := range planned.open() {
		a, set := s.Attributes[i], config.child(i)
		if n.settled || !n.nested && !set.isNull() {
			continue
		}
		at := append(path, a.Step()) //nolint:gocritic // Siblings share the array, and whoever keeps a path copies it.
		if n.open(); a.Nesting == schema.Single {
			eachUnconfigured(at, a.Nested, n, set, unmatchedIsNull, change)
		}
		for j, step := range n.steps {
			element, partner := n.children[j], set.partner(n, j)
			if a.Nesting == schema.Set && !set.isNull() && !element.equal(partner) {
				partner = set.child(slices.IndexFunc(set.open(), element.equal))
			}
			if partner != nil || set.isNull() || unmatchedIsNull {
				eachUnconfigured(append(at, step), a.Nested, element, partner, unmatchedIsNull, change)
			}
		}
		if set.isNull() {
			planned.replace(i, change(at, a, n))
		}
	}
}
