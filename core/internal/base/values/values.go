// Package values works on Terraform values that conform to a schema: comparing them, taking them
// apart, and writing them as JSON or text.
package values

import (
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// Present reports whether v is known and not null.
func Present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// Equal is RawEquals for two values of one type, so two unknowns are equal. It does not compare
// their types, which for a large resource cost far more than the values.
func Equal(a, b cty.Value) bool {
	if !Present(a) || !Present(b) {
		return a.IsKnown() == b.IsKnown() && a.IsNull() == b.IsNull()
	}
	switch t := a.Type(); {
	case t == cty.String && b.Type() == cty.String:
		return a.AsString() == b.AsString()
	case !t.IsPrimitiveType() && Same(a, b):
		return true
	case t.IsObjectType() && b.Type().IsObjectType():
		for name := range t.AttributeTypes() {
			if !b.Type().HasAttribute(name) || !Equal(a.GetAttr(name), b.GetAttr(name)) {
				return false
			}
		}
		return len(t.AttributeTypes()) == len(b.Type().AttributeTypes())
	case t.IsSetType() && b.Type().IsSetType():
		return a.LengthInt() == b.LengthInt() && slices.EqualFunc(setElements(a), setElements(b), Equal)
	case t.IsListType() && b.Type().IsListType():
		if a.LengthInt() != b.LengthInt() {
			return false
		}
		for i := range a.LengthInt() {
			if !Equal(element(a, i), element(b, i)) {
				return false
			}
		}
		return true
	case t.IsCollectionType() && b.Type().IsCollectionType():
		if a.LengthInt() != b.LengthInt() {
			return false
		}
		for i, j := a.ElementIterator(), b.ElementIterator(); i.Next() && j.Next(); {
			keyA, elementA := i.Element()
			keyB, elementB := j.Element()
			if t.IsMapType() && !keyA.RawEquals(keyB) || !Equal(elementA, elementB) {
				return false
			}
		}
		return true
	}
	return a.RawEquals(b)
}

// Attr returns an object's attribute, which is null when the object is null or unknown.
func Attr(object cty.Value, name string) cty.Value {
	if !Present(object) {
		return cty.NullVal(object.Type().AttributeType(name))
	}
	return object.GetAttr(name)
}

// Index returns a list's or map's element, which is null when there is none.
func Index(collection, key cty.Value) cty.Value {
	if !Present(collection) || collection.Type().IsSetType() || collection.HasIndex(key) != cty.True {
		return cty.NullVal(collection.Type().ElementType())
	}
	return collection.Index(key)
}

// At returns the value at path, which is null when anything on the way is missing.
func At(v cty.Value, path cty.Path) cty.Value {
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			v = Attr(v, step.Name)
		case cty.IndexStep:
			v = Index(v, step.Key)
		}
	}
	return v
}

// Elements returns a collection's elements in Terraform's order. A null or unknown one has none.
func Elements(collection cty.Value) []cty.Value {
	if !Present(collection) {
		return nil
	}
	elements := make([]cty.Value, 0, collection.LengthInt())
	Each(collection, func(_ cty.PathStep, element cty.Value) { elements = append(elements, element) })
	return elements
}

// Collect builds a list or set of type t.
func Collect(t cty.Type, elements []cty.Value) cty.Value {
	switch {
	case t.IsSetType() && len(elements) == 0:
		return cty.SetValEmpty(t.ElementType())
	case t.IsSetType():
		return cty.SetVal(elements)
	case len(elements) == 0:
		return cty.ListValEmpty(t.ElementType())
	}
	return cty.ListVal(elements)
}

// CollectMap builds a map of type t.
func CollectMap(t cty.Type, entries map[string]cty.Value) cty.Value {
	if len(entries) == 0 {
		return cty.MapValEmpty(t.ElementType())
	}
	return cty.MapVal(entries)
}

// Each calls f for every attribute or element of v, in order, with the step that leads to it.
func Each(v cty.Value, f func(step cty.PathStep, child cty.Value)) {
	if !Present(v) || !v.CanIterateElements() {
		return
	}
	switch t := v.Type(); {
	case t.IsSetType():
		for _, element := range setElements(v) {
			f(cty.IndexStep{Key: element}, element)
		}
	case t.IsListType():
		for i := range v.LengthInt() {
			f(IndexStep(i), element(v, i))
		}
	case t.IsObjectType():
		names := make([]string, 0, 16)
		for name := range t.AttributeTypes() {
			names = append(names, name)
		}
		slices.Sort(names)
		for _, name := range names {
			f(cty.GetAttrStep{Name: name}, v.GetAttr(name))
		}
	default:
		for it := v.ElementIterator(); it.Next(); {
			key, child := it.Element()
			f(cty.IndexStep{Key: key}, child)
		}
	}
}

func element(list cty.Value, i int) cty.Value { return list.Index(IndexStep(i).(cty.IndexStep).Key) }

// indexSteps holds the first steps into a list. cty's own iterator makes a big.Float for each.
var indexSteps [64]func() []cty.PathStep

const stepsPerBlock = 512

func init() {
	for block := range indexSteps {
		indexSteps[block] = sync.OnceValue(func() []cty.PathStep {
			steps := make([]cty.PathStep, stepsPerBlock)
			for i := range steps {
				steps[i] = cty.IndexStep{Key: cty.NumberIntVal(int64(block*stepsPerBlock + i))}
			}
			return steps
		})
	}
}

// IndexStep returns the step to a list's element.
func IndexStep(i int) cty.PathStep {
	if block := i / stepsPerBlock; block < len(indexSteps) {
		return indexSteps[block]()[i%stepsPerBlock]
	}
	return cty.IndexStep{Key: cty.NumberIntVal(int64(i))}
}

// Map rebuilds v with each attribute or element replaced by what f returns, which keeps its type. Where f
// changes nothing, the result is the Same as v.
func Map(v cty.Value, f func(step cty.PathStep, child cty.Value) cty.Value) cty.Value {
	t := v.Type()
	if !Present(v) || !t.IsObjectType() && !t.IsCollectionType() {
		return v
	}
	var names []string
	children, changed := make([]cty.Value, 0, v.LengthInt()), false
	if t.IsObjectType() || t.IsMapType() {
		names = make([]string, 0, cap(children))
	}
	Each(v, func(step cty.PathStep, child cty.Value) {
		mapped := f(step, child)
		if children, changed = append(children, mapped), changed || !isCopy(mapped, child); names != nil {
			names = append(names, Name(step))
		}
	})
	if !changed {
		return v
	}
	if names == nil {
		return Collect(t, children)
	}
	named := make(map[string]cty.Value, len(names))
	for i, name := range names {
		named[name] = children[i]
	}
	if t.IsObjectType() {
		return cty.ObjectVal(named)
	}
	return CollectMap(t, named)
}

// Name returns the attribute name or map key of a step that has one.
func Name(step cty.PathStep) string {
	if attr, ok := step.(cty.GetAttrStep); ok {
		return attr.Name
	}
	return step.(cty.IndexStep).Key.AsString()
}

// Extend returns a new path, one step longer.
func Extend(path cty.Path, step cty.PathStep) cty.Path {
	return append(path[:len(path):len(path)], step)
}

// With returns an object with one attribute changed. A null object gets its other attributes null.
func With(object cty.Value, name string, v cty.Value) cty.Value {
	if Present(object) && object.Type().HasAttribute(name) && isCopy(object.GetAttr(name), v) {
		return object
	}
	attributes := make(map[string]cty.Value, len(object.Type().AttributeTypes()))
	for other := range object.Type().AttributeTypes() {
		attributes[other] = Attr(object, other)
	}
	attributes[name] = v
	return cty.ObjectVal(attributes)
}

// UnknownAsNull is cty's, except that what holds no unknown stays the Same.
func UnknownAsNull(v cty.Value) cty.Value {
	switch {
	case !v.IsKnown() || v.Type().IsTupleType():
		return cty.UnknownAsNull(v)
	case WhollyKnown(v):
		return v
	}
	return Map(v, func(_ cty.PathStep, child cty.Value) cty.Value { return UnknownAsNull(child) })
}

// WhollyKnown is IsWhollyKnown, without sorting each set again.
func WhollyKnown(v cty.Value) bool {
	known := v.IsKnown()
	if t := v.Type(); Present(v) && t.IsObjectType() {
		for name := range t.AttributeTypes() {
			known = known && WhollyKnown(v.GetAttr(name))
		}
		return known
	}
	Each(v, func(_ cty.PathStep, child cty.Value) { known = known && WhollyKnown(child) })
	return known
}
