package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// collectionFunctions are those that Terraform adds to cty's, and distinct, which cty takes seconds
// over for a thousand elements.
func collectionFunctions() map[string]builtin {
	anything, list := cty.DynamicPseudoType, cty.List(cty.DynamicPseudoType)
	values, fallback := nullable("vals"), nullable("default")
	return map[string]builtin{
		"alltrue": {Function: define(func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(!slices.ContainsFunc(args[0].AsValueSlice(), func(v cty.Value) bool { return !v.RawEquals(cty.True) })), nil
		}, param("list", cty.List(cty.Bool)))},
		"anytrue": {Function: define(func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(slices.ContainsFunc(args[0].AsValueSlice(), cty.True.RawEquals)), nil
		}, param("list", cty.List(cty.Bool)))},
		"coalesce": {Function: defineVariadic(coalesce, &values), tolerance: transparent, cost: func(c *call) {
			c.spendOnUnifying(c.Weigh(cty.TupleVal(c.args), c.at), c.at)
		}},
		"distinct":  {Function: define(distinct, param("list", list)), tolerance: carrying},
		"index":     {Function: define(indexOf, param("list", anything), param("value", anything))},
		"length":    {Function: define(stringLength, param("value", anything)), first: collectionLength, cost: scanCost},
		"lookup":    {Function: defineVariadic(failedLookup, &fallback, param("inputMap", anything), param("key", cty.String)), first: lookup},
		"matchkeys": {Function: define(matchKeys, param("values", list), param("keys", list), param("searchset", list))},
		"one":       {Function: define(one, param("list", anything)), tolerance: carrying},
		"sum": {Function: define(sum, param("list", anything)), cost: func(c *call) {
			checkNumerics(cty.TupleVal(c.args), c.at)
		}},
		"transpose": {Function: define(transpose, param("values", cty.Map(cty.List(cty.String)))), tolerance: carrying},
	}
}

// spreadLists takes each argument that is a placeholder to be a list of one element.
func spreadLists(c *call) (cty.Value, bool) {
	for i, arg := range c.args {
		if expr, whole := Whole(arg); whole {
			_, element := Entry(expr)
			c.args[i] = cty.TupleVal([]cty.Value{element})
		}
	}
	return cty.NilVal, false
}

// spreadMaps takes each argument that is a placeholder to be a map of one entry.
func spreadMaps(c *call) (cty.Value, bool) {
	for i, arg := range c.args {
		if expr, whole := Whole(arg); whole {
			key, value := Entry(expr)
			c.args[i] = cty.ObjectVal(map[string]cty.Value{key.AsString(): value})
		}
	}
	return cty.NilVal, false
}

func member(mapping cty.Value, name string) cty.Value {
	if mapping.Type().IsObjectType() {
		return mapping.GetAttr(name)
	}
	return mapping.Index(cty.StringVal(name))
}

func coalesce(args []cty.Value) (cty.Value, error) {
	types := make([]cty.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	common, _ := convert.UnifyUnsafe(types)
	if common == cty.NilType {
		return cty.NilVal, errors.New("all arguments must have the same type")
	}
	for _, arg := range args {
		if v, err := convert.Convert(arg, common); err != nil || !v.IsNull() && !v.RawEquals(cty.StringVal("")) {
			return v, err
		}
	}
	return cty.NilVal, errors.New("no non-null, non-empty-string arguments")
}

func distinct(args []cty.Value) (cty.Value, error) {
	seen := cty.NewValueSet(args[0].Type().ElementType())
	var kept []cty.Value
	for _, element := range args[0].Elements() {
		if !seen.Has(element) {
			seen.Add(element)
			kept = append(kept, element)
		}
	}
	return values.Collect(args[0].Type(), kept), nil
}

func indexOf(args []cty.Value) (cty.Value, error) {
	switch t := args[0].Type(); {
	case !t.IsListType() && !t.IsTupleType():
		return cty.NilVal, errors.New("argument must be a list or tuple")
	case args[0].LengthInt() == 0:
		return cty.NilVal, errors.New("cannot search an empty list")
	}
	for i, element := range args[0].Elements() {
		if element.Equals(args[1]).RawEquals(cty.True) {
			return i, nil
		}
	}
	return cty.NilVal, errors.New("item not found")
}

func matchKeys(args []cty.Value) (cty.Value, error) {
	common, _ := convert.UnifyUnsafe([]cty.Type{args[1].Type(), args[2].Type()})
	if common == cty.NilType {
		return cty.NilVal, errors.New("keys and searchset must be of the same type")
	}
	if args[0].LengthInt() != args[1].LengthInt() {
		return cty.NilVal, errors.New("length of keys and values should be equal")
	}
	keys, err := convert.Convert(args[1], common)
	if err != nil {
		return cty.NilVal, err
	}
	wanted, err := convert.Convert(args[2], cty.Set(common.ElementType()))
	if err != nil {
		return cty.NilVal, err
	}
	var kept []cty.Value
	for i, key := range keys.Elements() {
		if wanted.HasElement(key).RawEquals(cty.True) {
			kept = append(kept, args[0].Index(i))
		}
	}
	return values.Collect(args[0].Type(), kept), nil
}

func one(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case !isSequence(v) || v.LengthInt() > 1:
		return cty.NilVal, function.NewArgErrorf(0, "must be a list, set, or tuple value with either zero or one elements")
	case v.LengthInt() == 1:
		return v.AsValueSlice()[0], nil
	case v.Type().IsTupleType():
		return cty.NullVal(cty.DynamicPseudoType), nil
	default:
		return cty.NullVal(v.Type().ElementType()), nil
	}
}

func sum(args []cty.Value) (cty.Value, error) {
	if !isSequence(args[0]) {
		return cty.NilVal, function.NewArgErrorf(0, "cannot sum noniterable")
	}
	if args[0].LengthInt() == 0 {
		return cty.NilVal, function.NewArgErrorf(0, "cannot sum an empty list")
	}
	total := cty.Zero
	for _, element := range args[0].Elements() {
		n, err := convert.Convert(element, cty.Number)
		if err != nil || n.IsNull() {
			return cty.NilVal, function.NewArgErrorf(0, "argument must be list, set, or tuple of number values")
		}
		total = total.Add(n)
	}
	return total, nil
}

func transpose(args []cty.Value) (cty.Value, error) {
	keys := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() {
			return cty.NilVal, errors.New("input must not contain null list")
		}
		for _, element := range list.Elements() {
			if element.IsNull() {
				return cty.NilVal, errors.New("input list must not contain null string")
			}
			keys[element.AsString()] = append(keys[element.AsString()], key)
		}
	}
	if len(keys) == 0 {
		return cty.MapValEmpty(cty.List(cty.String)), nil
	}
	lists := make(map[string]cty.Value, len(keys))
	for name, list := range keys {
		lists[name] = cty.ListVal(list)
	}
	return cty.MapVal(lists), nil
}

// collectionLength does not weigh the collection, so that it is cheap inside a loop over that.
func collectionLength(c *call) (cty.Value, bool) {
	if len(c.args) != 1 || !isSequence(c.args[0]) && !isMapping(c.args[0]) {
		return cty.NilVal, false
	}
	return cty.NumberIntVal(int64(c.args[0].LengthInt())), true
}

func stringLength(args []cty.Value) (cty.Value, error) {
	if !isString(args[0]) {
		return cty.NilVal, errors.New("argument must be a string, a collection type, or a structural type")
	}
	return stdlib.Strlen(args[0])
}

// lookup does not weigh the map either.
func lookup(c *call) (cty.Value, bool) {
	if len(c.args) < 2 || len(c.args) > 3 || c.args[1].IsNull() || !c.args[1].Type().IsPrimitiveType() || c.Weigh(c.args[1], c.at).Placeholder {
		return cty.NilVal, false
	}
	mapping, name := c.args[0], Text(c.args[1])
	if len(c.args) == 3 && mapping.Type().IsMapType() {
		c.Weigh(c.args[2], c.at)
		var err error
		if c.args[2], err = c.Convert(c.args[2], mapping.Type().ElementType(), c.at); err != nil {
			return c.Fail(c.at, "Invalid function argument", `Invalid value for "default" parameter: the default value must have the same type as the map elements.`), true
		}
	}
	switch v, open := c.placeholderMember(mapping, name, "["+describe(cty.StringVal(name))+"]", c.at); {
	case open:
		return v, true
	case isMapping(mapping) && hasMember(mapping, name):
		return member(mapping, name), true
	}
	return c.args[len(c.args)-1], isMapping(mapping) && len(c.args) == 3
}

// failedLookup words what lookup declined.
func failedLookup(args []cty.Value) (cty.Value, error) {
	switch name := args[1].AsString(); {
	case len(args) > 3:
		return cty.NilVal, fmt.Errorf("lookup() takes two or three arguments, got %d", len(args))
	case !isMapping(args[0]):
		return cty.NilVal, function.NewArgErrorf(0, "lookup() requires a map as the first argument")
	case args[0].Type().IsObjectType():
		return cty.NilVal, function.NewArgErrorf(0, "the given object has no attribute %q", name)
	default:
		return cty.NilVal, fmt.Errorf("lookup failed to find key %q", name)
	}
}
