package anyprovider

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// place is where a JSON value stands in a schema: its type, and the attribute that it is or lies in.
type place struct {
	cty.Type
	attribute *schema.Attribute
}

func rootOf(s *schema.Object) place { return place{s.Type, &schema.Attribute{Nested: s}} }

// child returns the place that a step leads to. ok is false when the schema has none.
func (p place) child(next step) (_ place, ok bool) {
	switch {
	case p.Type == cty.DynamicPseudoType:
		return p, true
	case next.in == objectKind && p.IsObjectType() && p.HasAttribute(next.name):
		if a := p.attribute.Nested.Get(next.name); a != nil {
			return place{a.Type, a}, true
		}
		return place{p.AttributeType(next.name), p.attribute}, true
	case next.in == mapKind && p.IsMapType(), next.in == listKind && p.IsListType(), next.in == setKind && p.IsSetType():
		return p.element(), true
	}
	return p, false
}

func (p place) element() place {
	if !p.IsCollectionType() {
		return place{cty.DynamicPseudoType, p.attribute}
	}
	return place{p.ElementType(), p.attribute}
}

func madeUp(n int) string        { return "made-up-" + strconv.Itoa(n) }
func numbered(n int) json.Number { return json.Number(strconv.Itoa(n)) }

// sample makes up the nth value that can be configured at a place.
func (p place) sample(n int) any {
	switch {
	case p.Type == cty.Number:
		return numbered(n)
	case p.Type == cty.Bool:
		return n%2 == 1
	case p.IsMapType():
		return map[string]any{madeUp(n): p.element().sample(n)}
	case p.IsCollectionType():
		return []any{p.element().sample(n)}
	case !p.IsObjectType():
		return madeUp(n)
	}
	members := p.least(n)
	if s := p.attribute.Nested; s != nil && !slices.ContainsFunc(s.Attributes, func(a *schema.Attribute) bool { return a.Required }) {
		if i := slices.IndexFunc(s.Attributes, func(a *schema.Attribute) bool { return a.Optional && !a.Computed && a.Type.IsPrimitiveType() }); i >= 0 {
			members[s.Attributes[i].Name] = place{s.Attributes[i].Type, s.Attributes[i]}.sample(n)
		}
	}
	return members
}

// least makes up an object that has only what it must.
func (p place) least(n int) map[string]any {
	members := map[string]any{}
	if !p.IsObjectType() {
		return members
	}
	for name := range p.AttributeTypes() {
		member, _ := p.child(step{in: objectKind, name: name})
		switch a := p.attribute.Nested.Get(name); {
		case a == nil || a.Required && !a.Block:
			members[name] = member.sample(n)
		case a.Block && a.Nesting == schema.Map:
			members[name] = map[string]any{}
		case a.Block && a.Nesting != schema.Single:
			members[name] = member.resized(nil, a.MinItems, 0)
		default:
			members[name] = nil
		}
	}
	return members
}

// resized cuts a list or set to a size, or fills it with samples that are numbered from past offset.
func (p place) resized(v any, size, offset int) []any {
	old, _ := v.([]any)
	elements := append([]any{}, old[:min(size, len(old))]...)
	for len(elements) < size {
		elements = append(elements, p.element().sample(offset+len(elements)+1))
	}
	return elements
}

// alter returns a copy of v with what change makes of the value at a path, and adds the objects and
// elements on the way that v lacks. The path must be one that the schema has.
func (p place) alter(v any, at path, change func(place, any) any) any {
	if len(at) == 0 {
		return change(p, v)
	}
	next := at[0]
	inner, _ := p.child(next)
	if next.in == listKind || next.in == setKind {
		old, _ := v.([]any)
		elements := p.resized(old, max(len(old), next.index+1), 0)
		elements[next.index] = inner.alter(elements[next.index], at[1:], change)
		return elements
	}
	members := p.members(v)
	members[next.name] = inner.alter(members[next.name], at[1:], change)
	return members
}

// members returns a copy of an object or map, or the least one in place of a null.
func (p place) members(v any) map[string]any {
	if members, ok := v.(map[string]any); ok {
		return maps.Clone(members)
	}
	return p.least(1)
}

// has reports whether the schema has a path.
func (p place) has(at path) bool {
	ok := true
	for i := 0; ok && i < len(at); i++ {
		p, ok = p.child(at[i])
	}
	return ok
}

// other returns a value that differs from v in as little as it can.
func (p place) other(v any) any {
	switch v := v.(type) {
	case bool:
		return !v
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			next := step{in: objectKind, name: name}
			if p.IsMapType() {
				next.in = mapKind
			}
			if v[name] != nil {
				return p.alter(v, path{next}, place.other)
			}
		}
	case []any:
		if len(v) > 0 {
			return append([]any{p.element().other(v[0])}, v[1:]...)
		}
	}
	return p.sample(returned)
}

// returned is where the numbers of made-up results start, clear of those in a made-up plan.
const returned = 9001
