package declared

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Result is what a provider's Create or Update hands back.
type Result struct {
	// Document tells a key that is left out from a null one. It is nil when no state is returned.
	Document any
	// Listed has the resource's type, but with lists for sets.
	Listed cty.Value
}

// attributes returns the attributes that the result names.
func (r *Result) attributes() map[string]cty.Value {
	named := map[string]cty.Value{}
	members, _ := r.Document.(map[string]any)
	for name := range members {
		named[name] = r.Listed.GetAttr(name)
	}
	return named
}

// overlay lays given, whose JSON is document, over planned: what it leaves out stays as planned.
func overlay(planned, given cty.Value, document any, t cty.Type) cty.Value {
	members, _ := document.(map[string]any)
	elements, _ := document.([]any)
	switch {
	case given.IsNull():
		return cty.NullVal(t)
	case t.IsObjectType():
		attributes := map[string]cty.Value{}
		for name, memberType := range t.AttributeTypes() {
			attributes[name] = values.Attr(planned, name)
			if member, ok := members[name]; ok {
				attributes[name] = overlay(attributes[name], given.GetAttr(name), member, memberType)
			}
		}
		return cty.ObjectVal(attributes)
	case t.HasDynamicTypes():
		return retyped(given, planned, t)
	case t.IsMapType():
		entries := map[string]cty.Value{}
		for key, entry := range given.Elements() {
			entries[key.AsString()] = overlay(values.Index(planned, key), entry, members[key.AsString()], t.ElementType())
		}
		return values.CollectMap(t, entries)
	case t.IsCollectionType():
		laid, candidates := given.AsValueSlice(), values.Elements(planned)
		for i, element := range laid {
			under := values.Index(planned, cty.NumberIntVal(int64(i)))
			if t.IsSetType() {
				under = plannedElement(candidates, element, elements[i], t.ElementType())
			}
			laid[i] = overlay(under, element, elements[i], t.ElementType())
		}
		return values.Collect(t, laid)
	}
	return given
}

// retyped gives a dynamic value its planned type where it fits, since JSON cannot tell a list from
// a tuple, or a map from an object.
func retyped(given, planned cty.Value, t cty.Type) cty.Value {
	for _, want := range []cty.Type{planned.Type(), t} {
		if converted, err := convert.Convert(given, want); err == nil && (want.Equals(t) || jsonv.Equal(values.ToJSON(converted), values.ToJSON(given))) {
			return converted
		}
	}
	return given
}

// plannedElement finds the planned set element that a partly given one completes, or returns null.
func plannedElement(candidates []cty.Value, given cty.Value, document any, t cty.Type) cty.Value {
	members, isObject := document.(map[string]any)
	if !isObject || !t.IsObjectType() || len(members) == len(t.AttributeTypes()) {
		return cty.NullVal(t)
	}
	i := slices.IndexFunc(candidates, func(candidate cty.Value) bool {
		for name := range members {
			if v := values.Attr(candidate, name); v.IsKnown() && v.Type().IsPrimitiveType() && !v.RawEquals(given.GetAttr(name)) {
				return false
			}
		}
		return true
	})
	if i < 0 {
		return cty.NullVal(t)
	}
	return candidates[i]
}

// WellBehaved makes up the result of a provider that returns its plan. An unknown takes the value
// that hint has at its place; without one, a string gets a made-up value and anything else is empty.
func WellBehaved(planned, hint cty.Value, legacy bool) *Result {
	filled := fill(planned, hint, "", legacy)
	members, _ := values.ToJSON(filled).(map[string]any)
	for name, member := range members {
		// On the legacy SDK, setting a value is not neutral: d.Set stores nulls as zero values.
		if legacy && (member == nil || name != "id" && planned.GetAttr(name).IsWhollyKnown()) {
			delete(members, name)
		}
	}
	return &Result{Document: members, Listed: filled}
}

func fill(planned, hint cty.Value, name string, legacy bool) cty.Value {
	switch t := planned.Type(); {
	case planned.IsWhollyKnown():
		return planned
	case planned.IsKnown():
		return values.Map(planned, func(step cty.PathStep, child cty.Value) cty.Value {
			inner, innerName := cty.NullVal(child.Type()), name
			if attribute, ok := step.(cty.GetAttrStep); ok {
				innerName = attribute.Name
			}
			if values.Present(hint) && !t.IsSetType() {
				inner = values.At(hint, cty.Path{step})
			}
			return fill(child, inner, innerName, legacy)
		})
	case values.Present(hint):
		if converted, err := convert.Convert(hint, t); err == nil {
			return converted
		}
	case t == cty.String:
		return cty.StringVal(name + "-1")
	case legacy:
		return values.Zero(t) // A computed collection that is never set would keep the plan from settling.
	}
	return cty.NullVal(planned.Type())
}
