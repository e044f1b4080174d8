package trip

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// Place is a value of a plan or state, and the configured value that it stems from.
type Place struct {
	awscc.Place
	// ConfigPath differs from Path where planning reordered a list or changed a set's element.
	ConfigPath cty.Path
	// Configured is null where the config does not set the value.
	Configured cty.Value
}

type index struct {
	places    []Place
	byPointer map[string]int
}

// Places lists the plan's values that are not null, parents first. Without a plan it lists the
// config's.
func (t *Trip) Places() []Place {
	if t.index == nil {
		t.index = &index{byPointer: map[string]int{}}
		if t.Config != nil {
			v := t.Config.Value
			if t.Change != nil {
				v = t.Change.Planned
			}
			t.index.places = t.Pair(v, t.Config)
		}
		for i, place := range t.index.places {
			if _, taken := t.index.byPointer[place.Pointer.String()]; !taken || place.Sent {
				t.index.byPointer[place.Pointer.String()] = i
			}
		}
	}
	return t.index.places
}

// Pair lists the values of v that are not null, each with its origin in a config.
func (t *Trip) Pair(v cty.Value, origin *config.Decoded) []Place {
	type level struct {
		path  cty.Path
		value cty.Value
		// unused holds the steps to the elements that have no partner yet, and elements their values.
		unused   []cty.PathStep
		elements []cty.Value
	}
	var places []Place
	levels := []level{{value: origin.Value}}
	t.Provider.Walk(v, func(p awscc.Place) bool {
		if p.Value.IsNull() {
			return false
		}
		levels = levels[:len(p.Path)]
		parent, step := &levels[len(levels)-1], p.Path[len(p.Path)-1]
		at := level{path: parent.path, value: cty.NullVal(p.Shape.Type)}
		if !isArray(parent.value) {
			at.path, at.value = values.Extend(parent.path, step), values.At(parent.value, cty.Path{step})
		} else if i := slices.IndexFunc(parent.elements, func(e cty.Value) bool { return Fits(e, p.Value) }); i >= 0 {
			at.path, at.value = values.Extend(parent.path, parent.unused[i]), parent.elements[i]
			parent.unused, parent.elements = without(parent.unused, i), without(parent.elements, i)
		}
		if isArray(at.value) {
			values.Each(at.value, func(step cty.PathStep, element cty.Value) {
				at.unused, at.elements = append(at.unused, step), append(at.elements, element)
			})
		}
		levels = append(levels, at)
		places = append(places, Place{Place: p, ConfigPath: at.path, Configured: at.value})
		return true
	})
	return places
}

// without removes an element in time that grows with its index, which is mostly 0.
func without[E any](s []E, i int) []E {
	copy(s[1:], s[:i])
	return s[1:]
}

func isArray(v cty.Value) bool { return v.Type().IsListType() || v.Type().IsSetType() }

// Fits reports whether v has everything that a configured value sets, arrays in any order.
func Fits(configured, v cty.Value) bool {
	switch t := configured.Type(); {
	case configured.IsNull():
		return true
	case !values.Present(v):
		return false
	case t.IsObjectType():
		for name := range t.AttributeTypes() {
			if !Fits(configured.GetAttr(name), v.GetAttr(name)) {
				return false
			}
		}
		return true
	case !t.IsCollectionType():
		return values.Equal(configured, v)
	}
	fits, unused := configured.LengthInt() == v.LengthInt(), values.Elements(v)
	values.Each(configured, func(step cty.PathStep, element cty.Value) {
		if !fits || !isArray(v) {
			fits = fits && Fits(element, values.At(v, cty.Path{step}))
			return
		}
		i := slices.IndexFunc(unused, func(other cty.Value) bool { return Fits(element, other) })
		if fits = i >= 0; fits {
			unused = without(unused, i)
		}
	})
	return fits
}

// At returns the place with this pointer into the plan's desired state, or else the nearest one
// above it, and whether it is the very one. Above all is the resource, which has no Attribute.
func (t *Trip) At(pointer jsonv.Path) (Place, bool) {
	places := t.Places()
	for n := len(pointer); n > 0; n-- {
		if i, ok := t.index.byPointer[pointer[:n].String()]; ok {
			return places[i], n == len(pointer)
		}
	}
	return Place{Configured: cty.NullVal(cty.DynamicPseudoType)}, false
}

// Find is At for a pointer into a model whose arrays may be in another order than the plan's.
func (t *Trip) Find(model any, pointer jsonv.Path) (Place, bool) {
	var planned jsonv.Path
	var wanted any = t.Wanted
	for _, segment := range pointer {
		model, _ = jsonv.Get(model, jsonv.Path{segment})
		if array, ok := wanted.([]any); ok {
			i := slices.IndexFunc(array, func(element any) bool { return jsonv.Equal(element, model) })
			if i < 0 {
				place, _ := t.At(planned)
				return place, false
			}
			segment = strconv.Itoa(i)
		}
		wanted, _ = jsonv.Get(wanted, jsonv.Path{segment})
		planned = append(planned, segment)
	}
	return t.At(planned)
}
