package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Convert is cty's conversion for a weighed value, within the budget.
func (e *Evaluator) Convert(v cty.Value, want cty.Type, at hcl.Range) (cty.Value, error) {
	switch t := v.Type(); {
	case want == cty.DynamicPseudoType || t.Equals(want):
		return v, nil
	case want == cty.String && t.IsPrimitiveType() && values.Present(v):
		return cty.StringVal(Text(v)), nil
	case mentionsNumber(want):
		checkNumerics(v, at)
	}
	if list, uniform := asList(v); uniform && (want.IsListType() || want.IsSetType()) {
		// A failure is worded from the value as it was written.
		if converted, err := convert.Convert(list, want); err == nil {
			return converted, nil
		}
	}
	e.spendOnUnifying(e.Weigh(v, at), at)
	return convert.Convert(v, want)
}

// asList spares cty from comparing each type in a tuple with every other, where all are the same.
func asList(v cty.Value) (cty.Value, bool) {
	if !v.Type().IsTupleType() || !values.Present(v) || v.LengthInt() < 2 {
		return v, false
	}
	types := v.Type().TupleElementTypes()
	if types[0].HasDynamicTypes() || slices.ContainsFunc(types, func(t cty.Type) bool { return !t.Equals(types[0]) }) {
		return v, false
	}
	return cty.ListVal(v.AsValueSlice()), true
}

func checkNumerics(v cty.Value, at hcl.Range) {
	for _, inner := range cty.DeepValues(v) {
		CheckNumeric(inner, at)
	}
}

func mentionsNumber(t cty.Type) bool {
	switch {
	case t.IsCollectionType():
		return mentionsNumber(t.ElementType())
	case t.IsTupleType():
		return slices.ContainsFunc(t.TupleElementTypes(), mentionsNumber)
	case t.IsObjectType():
		for _, member := range t.AttributeTypes() {
			if mentionsNumber(member) {
				return true
			}
		}
	}
	return t == cty.Number
}
