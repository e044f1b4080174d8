package plan

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// ignoreChanges returns the config that the provider sees: at each path, the prior value.
func ignoreChanges(s *schema.Object, prior, config cty.Value, paths []cty.Path) cty.Value {
	if prior.IsNull() {
		return config
	}
	for _, path := range paths {
		if len(path) == 0 {
			return Configurable(s, prior)
		}
		if a := s.At(path); a == nil || !a.ReadOnly() {
			config = keepPrior(prior, config, path)
		}
	}
	return config
}

// Configurable clears the values that no config could hold: those that are read-only or unknown.
func Configurable(s *schema.Object, object cty.Value) cty.Value {
	if !object.IsKnown() {
		return cty.NullVal(object.Type())
	}
	return values.Map(object, func(step cty.PathStep, v cty.Value) cty.Value {
		switch a := s.Get(values.Name(step)); {
		case a.ReadOnly() || !v.IsKnown():
			return cty.NullVal(a.Type)
		case a.Nested == nil && values.WhollyKnown(v):
			return v
		case a.Nested == nil:
			return cty.UnknownAsNull(v)
		case a.Nesting == schema.Single:
			return Configurable(a.Nested, v)
		default:
			return values.Map(v, func(_ cty.PathStep, element cty.Value) cty.Value { return Configurable(a.Nested, element) })
		}
	})
}

// keepPrior leaves config alone where path does not exist on both sides, except that the last
// step may be a map key that only one side has.
func keepPrior(prior, config cty.Value, path cty.Path) cty.Value {
	if len(path) == 0 {
		return prior
	}
	key, t := stepKey(path[0]), config.Type()
	if t.IsMapType() && len(path) == 1 && key.Type() == cty.String {
		entries := map[string]cty.Value{}
		values.Each(config, func(step cty.PathStep, v cty.Value) { entries[values.Name(step)] = v })
		delete(entries, key.AsString())
		if old := values.Index(prior, key); !old.IsNull() {
			entries[key.AsString()] = old
		}
		if len(entries) == 0 && config.IsNull() {
			return config
		}
		return values.CollectMap(t, entries)
	}
	if !values.Present(prior) || t.IsSetType() || !t.Equals(prior.Type()) {
		return config
	}
	return values.Map(config, func(step cty.PathStep, v cty.Value) cty.Value {
		switch {
		case !stepKey(step).RawEquals(key):
			return v
		case t.IsObjectType():
			return keepPrior(prior.GetAttr(key.AsString()), v, path[1:])
		case prior.HasIndex(key).True():
			return keepPrior(prior.Index(key), v, path[1:])
		}
		return v
	})
}

// stepKey lets tags.team and tags["team"] name the same thing.
func stepKey(step cty.PathStep) cty.Value {
	if index, ok := step.(cty.IndexStep); ok {
		return index.Key
	}
	return cty.StringVal(values.Name(step))
}
