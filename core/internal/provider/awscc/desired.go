package awscc

import (
	"encoding/json"
	"math"
	"strconv"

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
	}
	members, elements := map[string]any{}, []any(nil)
	values.Each(v, func(step cty.PathStep, child cty.Value) {
		switch sent, name := r.desired(r.child(s, step), child), memberName(s, step); {
		case sent == nil, s.Object != nil && name == "":
		case s.Object != nil || s.Type.IsMapType():
			members[name] = sent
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

// Place is one value of a state, config or plan, and where translation puts it.
type Place struct {
	Path cty.Path
	// Pointer is the value's place in the desired state, or where it would be if it were Sent.
	Pointer jsonv.Path
	Sent    bool
	// Attribute is the one that the value is, or is an element of.
	Attribute *schema.Attribute
	Shape     *Shape
	Value     cty.Value
}

// Walk visits everything in v but the provider's own id, parents first. It enters a value only if
// visit returns true.
func (r *Resource) Walk(v cty.Value, visit func(Place) bool) {
	r.walk(Place{Shape: r.root, Value: v}, visit)
}

func (r *Resource) walk(parent Place, visit func(Place) bool) {
	position := 0
	values.Each(parent.Value, func(step cty.PathStep, v cty.Value) {
		p := Place{Path: values.Extend(parent.Path, step), Attribute: parent.Attribute, Shape: r.child(parent.Shape, step), Value: v}
		p.Sent = r.sends(p.Shape, v)
		segment := memberName(parent.Shape, step)
		switch {
		case parent.Shape.Object != nil && segment == "":
			return
		case parent.Shape.Object != nil:
			p.Attribute = parent.Shape.Object.Get(values.Name(step))
		case !parent.Shape.Type.IsMapType():
			if segment = strconv.Itoa(position); p.Sent {
				position++
			}
		}
		if p.Pointer = parent.Pointer.Child(segment); visit(p) {
			r.walk(p, visit)
		}
	})
}

func (r *Resource) sends(s *Shape, v cty.Value) bool {
	if !values.Present(v) || s.JSON {
		return r.desired(s, v) != nil
	}
	found := s.Type.IsPrimitiveType()
	values.Each(v, func(step cty.PathStep, child cty.Value) { found = found || r.sends(r.child(s, step), child) })
	return found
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
