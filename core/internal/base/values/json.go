package values

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// ToJSON writes v as `terraform show -json` does: an unknown attribute or map entry is left out,
// and an unknown element is null.
func ToJSON(v cty.Value) any {
	switch t := v.Type(); {
	case !Present(v):
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		return json.Number(numberText(v))
	case t.IsObjectType() || t.IsMapType():
		members := map[string]any{}
		Each(v, func(step cty.PathStep, child cty.Value) {
			if child.IsKnown() {
				members[Name(step)] = ToJSON(child)
			}
		})
		return members
	}
	elements := []any{}
	Each(v, func(_ cty.PathStep, child cty.Value) { elements = append(elements, ToJSON(child)) })
	return elements
}

func numberText(v cty.Value) string {
	number := v.AsBigFloat()
	if small, accuracy := number.Int64(); accuracy == 0 {
		return strconv.FormatInt(small, 10)
	}
	return number.Text('f', -1)
}

// Unknowns lists the paths of the unknown values in v. A set's elements count by position.
func Unknowns(v cty.Value) [][]any {
	paths := [][]any{}
	var walk func(path []any, v cty.Value)
	walk = func(path []any, v cty.Value) {
		if !v.IsKnown() {
			paths = append(paths, slices.Clone(path))
		}
		named, i := v.Type().IsObjectType() || v.Type().IsMapType(), 0
		Each(v, func(step cty.PathStep, child cty.Value) {
			if named {
				walk(append(path, Name(step)), child)
			} else {
				walk(append(path, i), child)
			}
			i++
		})
	}
	walk([]any{}, v)
	return paths
}

// FromJSON reads a document, such as a state's attributes, as a value of type t. A missing
// attribute is null, and one that t lacks is left out, as when Terraform upgrades a state. text is
// the document's own, and gives a problem its place.
func FromJSON(text *source.Text, v any, t cty.Type) (cty.Value, *source.Problem) {
	r := reader{text: text}
	return r.value(nil, v, t), r.problem
}

type reader struct {
	text    *source.Text
	problem *source.Problem
}

func (r *reader) value(path jsonv.Path, v any, t cty.Type) cty.Value {
	members, isObject := v.(map[string]any)
	elements, isArray := v.([]any)
	switch {
	case v == nil:
		return cty.NullVal(t)
	case t == cty.DynamicPseudoType:
		return Infer(v)
	case isObject && t.IsObjectType():
		attributes := make(map[string]cty.Value, len(t.AttributeTypes()))
		for _, name := range jsonv.Keys(t.AttributeTypes()) {
			attributes[name] = r.value(append(path, name), members[name], t.AttributeType(name))
		}
		return cty.ObjectVal(attributes)
	case t.IsCollectionType() && t.HasDynamicTypes():
	case isObject && t.IsMapType():
		entries := make(map[string]cty.Value, len(members))
		for _, key := range jsonv.Keys(members) {
			entries[key] = r.value(append(path, key), members[key], t.ElementType())
		}
		return CollectMap(t, entries)
	case isArray && (t.IsListType() || t.IsSetType()):
		read := make([]cty.Value, len(elements))
		for i, element := range elements {
			read[i] = r.value(append(path, strconv.Itoa(i)), element, t.ElementType())
		}
		return Collect(t, read)
	}
	got := Infer(v)
	if converted, err := convert.Convert(got, t); err == nil && !IsEnormous(converted) {
		return converted
	}
	if r.problem == nil {
		r.problem = &source.Problem{
			Message:    fmt.Sprintf("`%s%s` is `%s`, but the provider's schema wants %s there.", r.text.Input, path, jsonv.Brief(v), t.FriendlyName()),
			Suggestion: "Give the attributes as `terraform show -json` prints them for this provider release.",
			Range:      jsonv.NewOutline(r.text).Name(path),
		}
	}
	return cty.NullVal(t)
}

// IsEnormous reports whether v is a number too large or too small to spell out.
func IsEnormous(v cty.Value) bool {
	const mostBits = 2000
	if v.Type() != cty.Number || !Present(v) {
		return false
	}
	exponent := v.AsBigFloat().MantExp(nil)
	return v.AsBigFloat().IsInf() || max(exponent, -exponent) > mostBits
}

// Infer turns a document into the value that jsondecode would give.
func Infer(v any) cty.Value {
	switch v := v.(type) {
	case string:
		return cty.StringVal(v)
	case bool:
		return cty.BoolVal(v)
	case json.Number:
		return cty.MustParseNumberVal(string(v))
	case []any:
		elements := make([]cty.Value, len(v))
		for i, element := range v {
			elements[i] = Infer(element)
		}
		return cty.TupleVal(elements)
	case map[string]any:
		attributes := make(map[string]cty.Value, len(v))
		for name, member := range v {
			attributes[name] = Infer(member)
		}
		return cty.ObjectVal(attributes)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}
