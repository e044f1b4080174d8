package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// This file gives the results and messages of cty's convert.Convert. That function works in
// proportion to the whole type and to the square of a list's length, and does not say where a value
// went wrong or what it dropped.

// target is the type that a value must take.
type target struct {
	cty.Type
	// nested describes the objects of a nested attribute, whose members may be optional.
	nested *schema.Object
	json   bool
}

func targetOf(a *schema.Attribute) target { return target{a.Type, a.Nested, a.JSON} }

func (t target) element() target { return target{t.ElementType(), t.nested, t.json} }

func (t target) member(name string) target {
	if t.nested != nil {
		return targetOf(t.nested.Get(name))
	}
	return target{Type: t.AttributeType(name)}
}

func (t target) requires(name string) bool { return t.nested == nil || t.nested.Get(name).Required }

// against returns t as a cty constraint, without the optional attributes that got does not mention.
func (t target) against(got cty.Type) cty.Type {
	if t.nested == nil {
		return t.Type
	}
	if t.IsCollectionType() {
		inner := cty.DynamicPseudoType
		if got.IsCollectionType() {
			inner = got.ElementType()
		}
		switch element := t.element().against(inner); {
		case t.IsListType():
			return cty.List(element)
		case t.IsSetType():
			return cty.Set(element)
		default:
			return cty.Map(element)
		}
	}
	members := map[string]cty.Type{}
	for _, a := range t.nested.Attributes {
		if got.IsObjectType() && got.HasAttribute(a.Name) {
			members[a.Name] = targetOf(a).against(got.AttributeType(a.Name))
		} else if a.Required {
			members[a.Name] = targetOf(a).against(cty.DynamicPseudoType)
		}
	}
	return cty.Object(members)
}

// suitsMapOf reports whether a map's elements could give each member that the object t requires.
func (t target) suitsMapOf(element cty.Type) bool {
	for name := range t.AttributeTypes() {
		if t.requires(name) && !t.member(name).admits(element) {
			return false
		}
	}
	return true
}

func (t target) admits(got cty.Type) bool {
	want := t.against(got)
	return got.Equals(want) || convert.GetConversionUnsafe(got, want) != nil
}

// mismatch is why a value does not convert. cty checks types before it looks at values, so a static
// mismatch outranks any other, and only its message says where it lies.
type mismatch struct {
	text   string
	static bool
}

// or returns the mismatch to report, given a later one found under prefix.
func (m *mismatch) or(later *mismatch, prefix func() string) *mismatch {
	switch {
	case later == nil || m != nil && (m.static || !later.static):
		return m
	case later.static:
		return &mismatch{prefix() + ": " + later.text, true}
	}
	return later
}

// convert gives a weighed value the type of t. What does not fit becomes null.
func (d *decoder) convert(n *node, v cty.Value, t target) (cty.Value, *mismatch) {
	got := v.Type()
	mapping := got.IsObjectType() || got.IsMapType()
	sequence := got.IsTupleType() || got.IsListType() || got.IsSetType()
	if shaped, ok := d.shapePlaceholder(n, v, t); ok {
		return shaped, nil
	}
	switch {
	case t.Type == cty.DynamicPseudoType:
		return v, nil
	case v.IsNull() || got.IsCollectionType() && t.IsCollectionType() && v.LengthInt() == 0:
		if !t.admits(got) {
			return d.misfit(n, v, t, &mismatch{convert.MismatchMessage(got, t.against(got)), true})
		} else if v.IsNull() {
			return cty.NullVal(t.Type), nil
		}
	}
	switch {
	case got.IsPrimitiveType() && got == t.Type:
		return v, nil
	case mapping && t.IsObjectType():
		return d.convertObject(n, v, t)
	case mapping && t.IsMapType():
		return d.convertMap(n, v, t)
	case sequence && (t.IsListType() || t.IsSetType()):
		return d.convertSequence(n, v, t)
	}
	want := t.against(cty.DynamicPseudoType)
	converted, err := d.Convert(v, want, n.nearest().whole)
	if err != nil {
		return d.misfit(n, v, t, &mismatch{err.Error(), convert.GetConversionUnsafe(got, want) == nil})
	}
	return converted, nil
}

func (d *decoder) misfit(n *node, v cty.Value, t target, why *mismatch) (cty.Value, *mismatch) {
	d.noteMisshapen(n, Misshapen{Got: v, Want: t.Type})
	return cty.NullVal(t.Type), why
}

func (d *decoder) convertObject(n *node, v cty.Value, t target) (cty.Value, *mismatch) {
	d.Spend(len(t.AttributeTypes())/2, n.nearest().whole)
	members := make(map[string]cty.Value, len(t.AttributeTypes()))
	fromMap := v.Type().IsMapType()
	expr, open := eval.Open(v)
	if fromMap && !open && !t.suitsMapOf(v.Type().ElementType()) {
		return d.misfit(n, v, t, &mismatch{convert.MismatchMessage(v.Type(), cty.EmptyObject), true})
	}
	var wrong *mismatch
	for key, member := range v.Elements() {
		name := key.AsString()
		if !t.HasAttribute(name) {
			if !eval.Holds(name) {
				d.noteStray(n.member(name), name, true)
			}
			continue
		}
		var inner *mismatch
		members[name], inner = d.convert(n.member(name), member, t.member(name))
		if fromMap && inner != nil && inner.static {
			inner = &mismatch{text: fmt.Sprintf("map element type is incompatible with attribute %q: %s", name, inner.text)}
		}
		wrong = wrong.or(inner, func() string { return fmt.Sprintf("attribute %q", name) })
	}
	var missing []string
	for name, memberType := range t.AttributeTypes() {
		if _, given := members[name]; !given {
			if members[name] = cty.NullVal(memberType); t.requires(name) {
				missing = append(missing, name)
			}
		}
	}
	slices.Sort(missing)
	switch {
	case open:
		d.complete(n, members, expr, t)
	case len(missing) > 0 && fromMap:
		wrong = wrong.or(&mismatch{text: fmt.Sprintf("map has no element for required attribute %q", missing[0])}, nil)
	case len(missing) > 0:
		wrong = &mismatch{missingText(missing), true}
	}
	return cty.ObjectVal(members), wrong
}

func missingText(names []string) string {
	required := map[string]cty.Type{}
	for _, name := range names {
		required[name] = cty.String
	}
	return convert.MismatchMessage(cty.EmptyObject, cty.Object(required))
}

// elementPrefix says where in a value of type got an element's mismatch lies.
func elementPrefix(got cty.Type, t target, key any) func() string {
	return func() string {
		if got.IsCollectionType() {
			kind, _, _ := strings.Cut(t.FriendlyName(), " ")
			return "incorrect " + kind + " element type"
		}
		return fmt.Sprintf("element %#v", key)
	}
}

func (d *decoder) convertMap(n *node, v cty.Value, t target) (cty.Value, *mismatch) {
	d.spendOnCollecting(n, v.LengthInt(), t.nested)
	members := make(map[string]cty.Value, v.LengthInt())
	var wrong *mismatch
	for key, member := range v.Elements() {
		name := d.showText(key.AsString(), nil)
		child := n.key(name)
		var inner *mismatch
		members[name], inner = d.convert(child, member, t.element())
		wrong = wrong.or(inner, elementPrefix(v.Type(), t, name))
		if eval.Holds(key.AsString()) && !child.placeholder {
			d.notePlaceholder(child, d.Origins(key), members[name])
		}
	}
	return collectMap(t.Type, members), wrong
}

func (d *decoder) convertSequence(n *node, v cty.Value, t target) (cty.Value, *mismatch) {
	n.isSet = t.IsSetType()
	d.spendOnCollecting(n, v.LengthInt(), t.nested)
	elements := v.AsValueSlice()
	var wrong *mismatch
	for i, element := range elements {
		child := n.element(i)
		var inner *mismatch
		child.value, inner = d.convert(child, element, t.element())
		elements[i], wrong = child.value, wrong.or(inner, elementPrefix(v.Type(), t, i))
	}
	return collectSequence(t.Type, elements), wrong
}

// spendOnCollecting charges for cty comparing the whole type of each element with the first's.
func (d *decoder) spendOnCollecting(n *node, count int, element *schema.Object) {
	if count > 1 {
		d.Spend((count-1)*(d.size(element)/32), n.nearest().whole)
	}
}

// size counts the attributes of s at every depth.
func (d *decoder) size(s *schema.Object) int {
	if s == nil {
		return 0
	}
	total, known := d.sizes[s]
	if !known {
		for _, a := range s.Attributes {
			total += 1 + d.size(a.Nested)
		}
		d.sizes[s] = total
	}
	return total
}

// collectSequence builds a list or set. Where the schema leaves the elements' type open and they
// differ, it builds a tuple.
func collectSequence(t cty.Type, elements []cty.Value) cty.Value {
	if len(elements) > 1 && t.HasDynamicTypes() && !cty.CanListVal(elements) {
		return cty.TupleVal(elements)
	}
	return values.Collect(t, elements)
}

// collectMap is collectSequence for a map.
func collectMap(t cty.Type, members map[string]cty.Value) cty.Value {
	switch {
	case len(members) == 0:
		return cty.MapValEmpty(t.ElementType())
	case len(members) > 1 && t.HasDynamicTypes() && !cty.CanMapVal(members):
		return cty.ObjectVal(members)
	}
	return cty.MapVal(members)
}
