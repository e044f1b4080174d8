package awscc

import (
	"encoding/json"
	"math"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Desired translates a state or a plan into a Cloud Control document. Null, unknown and empty
// values are left out. So is the provider's own id, which is the same on both sides of any diff.
func (r *Resource) Desired(v cty.Value) map[string]any {
	if document, ok := r.desired(r.root, v).(map[string]any); ok {
		return document
	}
	return map[string]any{}
}

func (r *Resource) desired(s *Shape, v cty.Value) any {
	switch {
	case !values.Present(v):
		return nil
	case s.JSON:
		// Only a placeholder or a hand-written state can fail to be JSON.
		if document, ok := jsonv.Decode(v.AsString()); ok {
			return jsonv.MapLeaves(document, asFloat)
		}
		return v.AsString()
	case s.Type.IsPrimitiveType():
		return asFloat(values.ToJSON(v))
	case s.Object != nil:
		return r.desiredObject(s.Object, v)
	}
	members, elements := map[string]any{}, []any(nil)
	values.Each(v, func(step cty.PathStep, child cty.Value) {
		switch sent := r.desired(s.Element, child); {
		case sent == nil:
		case s.Type.IsMapType():
			members[values.Name(step)] = sent
		default:
			elements = append(elements, sent)
		}
	})
	switch {
	case len(members) > 0:
		return members
	case len(elements) > 0:
		return elements
	}
	return nil
}

func (r *Resource) desiredObject(s *schema.Object, v cty.Value) any {
	members := map[string]any{}
	for _, a := range s.Attributes {
		var sent any
		switch member := v.GetAttr(a.Name); {
		case !values.Present(member) || a.Property == "":
		case s == r.Schema && !a.Type.IsPrimitiveType():
			sent = r.memory.sent.Get(stateValue{topLevel{r, a}, member}, func() any { return r.desired(r.fields[a].Shape, member) })
		default:
			sent = r.desired(r.fields[a].Shape, member)
		}
		if sent != nil {
			members[a.Property] = sent
		}
	}
	if len(members) == 0 {
		return nil
	}
	return members
}

// memberName translates an attribute's name. A map's key is sent as typed.
func memberName(s *Shape, step cty.PathStep) string {
	switch {
	case s.Object != nil:
		return s.Object.Get(values.Name(step)).Property
	case s.Type.IsMapType():
		return values.Name(step)
	}
	return ""
}

// asFloat rounds a number as the provider does, which holds every number as a float64.
func asFloat(v any) any {
	if number, ok := v.(json.Number); ok {
		if f, _ := number.Float64(); !math.IsInf(f, 0) {
			return jsonv.Float(f)
		}
	}
	return v
}

// Pointer translates a path as far as the schema goes. A set's element has the index *.
func (r *Resource) Pointer(path cty.Path) jsonv.Path {
	var pointer jsonv.Path
	s := r.root
	for _, step := range path {
		index, isIndex := step.(cty.IndexStep)
		switch {
		case isIndex && s.Element == nil, !isIndex && s.Object.Get(values.Name(step)) == nil:
			return pointer
		case !isIndex, s.Type.IsMapType() && index.Key.Type() == cty.String:
			pointer = append(pointer, memberName(s, step))
		case s.Type.IsListType() && index.Key.Type() == cty.Number:
			pointer = append(pointer, values.Text(index.Key))
		default:
			pointer = append(pointer, "*")
		}
		s = r.child(s, step)
	}
	return pointer
}

// Document translates one value of a shape. It returns nil for what is left out.
func (r *Resource) Document(s *Shape, v cty.Value) any { return r.desired(s, v) }
