package declared

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// zero returns the value that the legacy SDK cannot tell from a null of type t.
func zero(t cty.Type) cty.Value {
	switch {
	case t == cty.String:
		return cty.StringVal("")
	case t == cty.Number:
		return cty.Zero
	case t == cty.Bool:
		return cty.False
	case t.IsMapType():
		return values.CollectMap(t, nil)
	case t.IsCollectionType():
		return values.Collect(t, nil)
	}
	return cty.NullVal(t)
}

// zeroFilled replaces every null in v with its zero value.
func zeroFilled(v cty.Value) cty.Value {
	if v.IsNull() {
		return zero(v.Type())
	}
	return values.Map(v, func(_ cty.PathStep, child cty.Value) cty.Value { return zeroFilled(child) })
}

// asConfigured clears the computed attributes of a block, at any depth. s may be nil.
func asConfigured(s *schema.Object, object cty.Value) cty.Value {
	if s == nil {
		return object
	}
	return values.Map(object, func(step cty.PathStep, v cty.Value) cty.Value {
		switch a := s.Get(values.Name(step)); {
		case a.Computed && !a.Block:
			return cty.NullVal(a.Type)
		case a.Nesting == schema.Single || a.Nested == nil:
			return asConfigured(a.Nested, v)
		default:
			return values.Map(v, func(_ cty.PathStep, element cty.Value) cty.Value { return asConfigured(a.Nested, element) })
		}
	})
}

// blurred is text that two values share when they differ only in null against zero values.
func blurred(v cty.Value) string { return values.Text(zeroFilled(v)) }
