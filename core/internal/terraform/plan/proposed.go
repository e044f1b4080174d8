package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// propose merges an object's prior state into its config: a computed attribute that the config
// leaves null keeps its prior value.
func propose(s *schema.Object, prior, config cty.Value) cty.Value {
	if !values.Present(prior) || !leavesComputed(s, config) {
		return config
	}
	attributes := make(map[string]cty.Value, len(s.Attributes))
	for _, a := range s.Attributes {
		attributes[a.Name] = proposeAttribute(a, prior.GetAttr(a.Name), config.GetAttr(a.Name))
	}
	return cty.ObjectVal(attributes)
}

// leavesComputed reports whether an object leaves any computed attribute null, at any depth.
func leavesComputed(s *schema.Object, config cty.Value) bool {
	return values.Present(config) && slices.ContainsFunc(s.Attributes, func(a *schema.Attribute) bool {
		if !a.Computed && a.Nested == nil {
			return false
		}
		v := config.GetAttr(a.Name)
		return a.Computed && v.IsNull() || holdsComputed(a, v)
	})
}

func holdsComputed(a *schema.Attribute, config cty.Value) bool {
	return slices.ContainsFunc(objects(a, config), func(object cty.Value) bool { return leavesComputed(a.Nested, object) })
}

func proposeAttribute(a *schema.Attribute, prior, config cty.Value) cty.Value {
	switch {
	case a.Computed && !a.Block && config.IsNull():
		if a.Optional && wasConfigured(a, prior) {
			return config
		}
		return prior
	case !holdsComputed(a, config):
		return config
	case a.Nesting == schema.Single:
		return propose(a.Nested, prior, config)
	case a.Nesting == schema.Set:
		return proposeSet(a.Nested, prior, config)
	}
	return values.Map(config, func(step cty.PathStep, element cty.Value) cty.Value {
		return propose(a.Nested, values.Index(prior, stepKey(step)), element)
	})
}

// proposeSet pairs each configured element with the first unused prior one that it could have given.
func proposeSet(s *schema.Object, prior, config cty.Value) cty.Value {
	old := values.Elements(prior)
	used, oldStrings := make([]bool, len(old)), make([][]string, len(old))
	for i, element := range old {
		oldStrings[i] = stringsOf(s, element)
	}
	return values.Map(config, func(_ cty.PathStep, element cty.Value) cty.Value {
		// Comparing strings first spares the full comparison for nearly every pair.
		set := stringsOf(s, element)
		for i := range old {
			if !used[i] && slices.EqualFunc(set, oldStrings[i], func(a, b string) bool { return a == "" || a == b }) && couldComeFrom(s, old[i], element) {
				used[i] = true
				return propose(s, old[i], element)
			}
		}
		return element
	})
}

// stringsOf returns an object's string attributes, with "" for a null and for every other type.
func stringsOf(s *schema.Object, object cty.Value) []string {
	texts := make([]string, len(s.Attributes))
	for i, a := range s.Attributes {
		if v := values.Attr(object, a.Name); a.Type == cty.String && values.Present(v) {
			texts[i] = v.AsString()
		}
	}
	return texts
}

// objects returns the nested objects that an attribute's value holds.
func objects(a *schema.Attribute, v cty.Value) []cty.Value {
	switch {
	case a.Nested == nil || !values.Present(v):
		return nil
	case a.Nesting == schema.Single:
		return []cty.Value{v}
	}
	return values.Elements(v)
}

// wasConfigured reports whether a prior value holds something that only a config can have set.
func wasConfigured(a *schema.Attribute, prior cty.Value) bool {
	return slices.ContainsFunc(objects(a, prior), func(object cty.Value) bool {
		return slices.ContainsFunc(a.Nested.Attributes, func(inner *schema.Attribute) bool {
			v := values.Attr(object, inner.Name)
			return !v.IsNull() && (!inner.Computed || wasConfigured(inner, v))
		})
	})
}

// couldComeFrom reports whether a prior set element differs from a configured one only at computed
// attributes that the config leaves null. Terraform walks the prior value, so it misses whatever
// only the config has below a nested attribute.
func couldComeFrom(s *schema.Object, prior, config cty.Value) bool {
	if prior.IsNull() || config.IsNull() {
		return prior.IsNull()
	}
	for _, a := range s.Attributes {
		old, set := prior.GetAttr(a.Name), config.GetAttr(a.Name)
		var fits bool
		switch {
		case a.Type.IsSetType():
			fits = values.Equal(old, set)
		case a.Nested == nil:
			fits = a.Computed && set.IsNull() || values.Equal(old, set)
		case a.Nesting == schema.Single:
			fits = couldComeFrom(a.Nested, old, set)
		default:
			fits = true
			values.Each(old, func(step cty.PathStep, element cty.Value) {
				fits = fits && couldComeFrom(a.Nested, element, values.Index(set, stepKey(step)))
			})
		}
		if !fits {
			return false
		}
	}
	return true
}
