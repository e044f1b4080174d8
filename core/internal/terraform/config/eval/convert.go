package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// maxKinds is how many distinct element types collect will unify.
const maxKinds = 32

// Convert is convert.Convert for a weighed value, within the budget. cty compares every element's
// type with every other's, so collections are converted here, an element at a time.
func (e *Evaluator) Convert(v cty.Value, want cty.Type, at hcl.Range) (cty.Value, error) {
	switch t := v.Type(); {
	case want == cty.DynamicPseudoType || t.Equals(want):
		return v, nil
	case !values.Present(v):
	case t.IsPrimitiveType() && want == cty.String:
		return cty.StringVal(Text(v)), nil
	case t.IsPrimitiveType() && want == cty.Number:
		CheckNumeric(v, at)
	case t.IsPrimitiveType():
	default:
		if converted, ok := e.collect(v, want, at); ok {
			return converted, nil
		}
		if converted, ok := e.convertMembers(v, want, at); ok {
			return converted, nil
		}
		if mentionsNumber(want) {
			checkNumerics(v, at)
		}
		e.spendOnUnifying(e.Weigh(v, at), at)
	}
	return convert.Convert(v, want)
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

// convertMembers converts an object to an object type, or gives up.
func (e *Evaluator) convertMembers(v cty.Value, want cty.Type, at hcl.Range) (cty.Value, bool) {
	if !v.Type().IsObjectType() || !want.IsObjectType() {
		return v, false
	}
	e.weighType(want, at)
	members := map[string]cty.Value{}
	for _, name := range sortedKeys(want.AttributeTypes()) {
		t := want.AttributeType(name)
		var err error
		switch {
		case v.Type().HasAttribute(name):
			if members[name], err = e.Convert(v.GetAttr(name), t, at); err != nil {
				return v, false
			}
		case want.AttributeOptional(name):
			members[name] = cty.NullVal(t.WithoutOptionalAttributesDeep())
		default:
			return v, false
		}
	}
	return cty.ObjectVal(members), true
}

// collect converts v to a collection type, or gives up.
func (e *Evaluator) collect(v cty.Value, want cty.Type, at hcl.Range) (cty.Value, bool) {
	if fits := isSequence(v) && (want.IsListType() || want.IsSetType()) || isMapping(v) && want.IsMapType(); !fits {
		return v, false
	}
	if v.LengthInt() == 0 {
		converted, err := convert.Convert(v, want)
		return converted, err == nil
	}
	var keys, elements []cty.Value
	for key, element := range v.Elements() {
		keys, elements = append(keys, key), append(elements, element)
	}
	elementType := want.ElementType()
	if elementType == cty.DynamicPseudoType {
		if elementType = e.commonType(elements, at); elementType == cty.NilType {
			return v, false
		}
	}
	for i, element := range elements {
		var err error
		if elements[i], err = e.Convert(element, elementType, at); err != nil || !elements[i].Type().Equals(elements[0].Type()) {
			return v, false
		}
	}
	if !want.IsMapType() {
		return values.Collect(want, elements), true
	}
	members := make(map[string]cty.Value, len(keys))
	for i, key := range keys {
		members[key.AsString()] = elements[i]
	}
	return cty.MapVal(members), true
}

// commonType unifies the distinct types of values. It returns cty.NilType when it cannot.
func (e *Evaluator) commonType(values []cty.Value, at hcl.Range) cty.Type {
	var kinds []cty.Type
	var samples []cty.Value
	for _, v := range values {
		if !slices.ContainsFunc(kinds, v.Type().Equals) {
			if kinds, samples = append(kinds, v.Type()), append(samples, v); len(kinds) > maxKinds {
				return cty.NilType
			}
		}
	}
	if len(kinds) == 1 {
		return kinds[0]
	}
	w := e.Weigh(cty.TupleVal(samples), at)
	w.pairs *= len(kinds)
	e.spendOnUnifying(w, at)
	common, _ := convert.UnifyUnsafe(kinds)
	return common
}

func sortedKeys[V any](m map[string]V) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
