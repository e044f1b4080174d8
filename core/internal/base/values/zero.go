package values

import "github.com/zclconf/go-cty/cty"

// Zero returns the value that the legacy SDK cannot tell from a null of type t.
func Zero(t cty.Type) cty.Value {
	switch {
	case t == cty.String:
		return cty.StringVal("")
	case t == cty.Number:
		return cty.Zero
	case t == cty.Bool:
		return cty.False
	case t.IsMapType():
		return CollectMap(t, nil)
	case t.IsCollectionType():
		return Collect(t, nil)
	}
	return cty.NullVal(t)
}

// ZeroFilled replaces every null in v with its zero value.
func ZeroFilled(v cty.Value) cty.Value {
	if v.IsNull() {
		return Zero(v.Type())
	}
	return Map(v, func(_ cty.PathStep, child cty.Value) cty.Value { return ZeroFilled(child) })
}

// ZeroFilledText is text that two values share when they differ only in null against zero
func ZeroFilledText(v cty.Value) string { return Text(ZeroFilled(v)) }
