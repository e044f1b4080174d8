package awscc

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Translated is one value of a state, config or plan, and where translation puts it.
type Translated struct {
	Path cty.Path
	// Pointer is where the value is in the desired state, or where it would be if it were Sent.
	Pointer jsonv.Path
	Sent    bool
	// Attribute is the one that the value is, or is an element of.
	Attribute *schema.Attribute
	Shape     *Shape
	Value     cty.Value
	// ConfigPath and Configured are the configured value that this one stems from; Walk leaves them
	// unset. The path differs from Path where planning reordered a list or changed a set's element.
	ConfigPath cty.Path
	Configured cty.Value
}

// Walk visits everything in v but the provider's own id, parents first. It enters a value only if
// visit returns true.
func (r *Resource) Walk(v cty.Value, visit func(Translated) bool) {
	r.walk(Translated{Shape: r.root, Value: v}, true, visit)
}

func (r *Resource) walk(parent Translated, withNulls bool, visit func(Translated) bool) {
	enter := func(step cty.PathStep, segment string, p Translated) {
		if p.Value.IsNull() && !withNulls {
			return
		}
		if p.Path, p.Pointer = values.Extend(parent.Path, step), parent.Pointer.Child(segment); visit(p) {
			r.walk(p, withNulls, visit)
		}
	}
	if object := parent.Shape.Object; object != nil && values.Present(parent.Value) {
		for _, a := range object.Attributes {
			if s, v := r.fields[a].Shape, parent.Value.GetAttr(a.Name); a.Property != "" {
				enter(a.Step(), a.Property, Translated{Attribute: a, Shape: s, Value: v, Sent: r.sends(s, v)})
			}
		}
		return
	}
	position := 0
	values.Each(parent.Value, func(step cty.PathStep, v cty.Value) {
		p := Translated{Attribute: parent.Attribute, Shape: parent.Shape.Element, Value: v, Sent: r.sends(parent.Shape.Element, v)}
		segment := memberName(parent.Shape, step)
		if !parent.Shape.Type.IsMapType() {
			if segment = strconv.Itoa(position); p.Sent {
				position++
			}
		}
		enter(step, segment, p)
	})
}

func (r *Resource) sends(s *Shape, v cty.Value) bool {
	switch {
	case !values.Present(v) || s.JSON:
		return r.desired(s, v) != nil
	case s.Object != nil:
		return slices.ContainsFunc(s.Object.Attributes, func(a *schema.Attribute) bool { return r.sends(r.fields[a].Shape, v.GetAttr(a.Name)) })
	}
	found := s.Type.IsPrimitiveType()
	values.Each(v, func(_ cty.PathStep, element cty.Value) { found = found || r.sends(s.Element, element) })
	return found
}

// Translation is a plan or state beside its desired state and its config.
type Translation struct {
	// Values lists those that are not null, parents first.
	Values  []Translated
	Desired map[string]any

	byPointer map[string]int
}

// Translate follows each value of v from a config to the desired state.
func (r *Resource) Translate(v, configured cty.Value) *Translation {
	return &Translation{Values: r.pair(v, configured), Desired: r.Desired(v)}
}

// pair lists the values of v that are not null, each with its origin in a config.
func (r *Resource) pair(v, configured cty.Value) []Translated {
	type level struct {
		path  cty.Path
		value cty.Value
		// unused holds the steps to the elements that have no partner yet, and elements their values.
		unused   []cty.PathStep
		elements []cty.Value
	}
	var all []Translated
	levels := []level{{value: configured}}
	r.walk(Translated{Shape: r.root, Value: v}, false, func(p Translated) bool {
		levels = levels[:len(p.Path)]
		parent, step := &levels[len(levels)-1], p.Path[len(p.Path)-1]
		at := level{path: parent.path, value: cty.NullVal(p.Shape.Type)}
		if !values.IsArray(parent.value) {
			at.path, at.value = values.Extend(parent.path, step), values.At(parent.value, p.Path[len(p.Path)-1:])
		} else if i := slices.IndexFunc(parent.elements, func(e cty.Value) bool { return values.Same(e, p.Value) || values.Fits(e, p.Value) }); i >= 0 {
			at.path, at.value = values.Extend(parent.path, parent.unused[i]), parent.elements[i]
			parent.unused, parent.elements = values.Without(parent.unused, i), values.Without(parent.elements, i)
		}
		if values.IsArray(at.value) && values.Present(at.value) {
			at.unused, at.elements = make([]cty.PathStep, 0, at.value.LengthInt()), make([]cty.Value, 0, at.value.LengthInt())
			values.Each(at.value, func(step cty.PathStep, element cty.Value) {
				at.unused, at.elements = append(at.unused, step), append(at.elements, element)
			})
		}
		levels = append(levels, at)
		p.ConfigPath, p.Configured = at.path, at.value
		if len(all) == cap(all) {
			all = slices.Grow(all, max(16, len(all))) // Left to append, a long list grows by a quarter at a time.
		}
		all = append(all, p)
		return true
	})
	return all
}

// At returns the value with this pointer into the desired state, or else the nearest one above it,
// and whether it is the very one. Above all is the resource, which has no Attribute.
func (t *Translation) At(pointer jsonv.Path) (Translated, bool) {
	if t.byPointer == nil {
		t.byPointer = make(map[string]int, len(t.Values))
		for i, v := range t.Values {
			if _, taken := t.byPointer[v.Pointer.String()]; !taken || v.Sent {
				t.byPointer[v.Pointer.String()] = i
			}
		}
	}
	for n := len(pointer); n > 0; n-- {
		if i, ok := t.byPointer[pointer[:n].String()]; ok {
			return t.Values[i], n == len(pointer)
		}
	}
	return Translated{Configured: cty.NullVal(cty.DynamicPseudoType)}, false
}

// Find is At for a pointer into a model whose arrays may be in another order than the plan's.
func (t *Translation) Find(model any, pointer jsonv.Path) (Translated, bool) {
	var planned jsonv.Path
	var wanted any = t.Desired
	for _, segment := range pointer {
		model, _ = jsonv.Get(model, jsonv.Path{segment})
		if array, ok := wanted.([]any); ok {
			i := slices.IndexFunc(array, func(element any) bool { return jsonv.Equal(element, model) })
			if i < 0 {
				above, _ := t.At(planned)
				return above, false
			}
			segment = strconv.Itoa(i)
		}
		wanted, _ = jsonv.Get(wanted, jsonv.Path{segment})
		planned = append(planned, segment)
	}
	return t.At(planned)
}
