package awscc

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// modelReader turns a Cloud Control document into a state.
type modelReader struct {
	*Resource
	// at is where the reader is, and crash the first scalar of the wrong type, on which the provider panics.
	at    jsonv.Path
	crash jsonv.Path
	// duplicates holds an error for each top-level array that repeats an element and is read into a set.
	duplicates []terraform.Error
	// quirks counts the values whose reading had an effect beside its result, or depended on the release.
	quirks int
}

// state reads a whole model. An attribute that comes out as likely has it is the Same as that one.
func (m *modelReader) state(model map[string]any, likely cty.Value) cty.Value {
	read := make(map[string]cty.Value, len(m.Schema.Attributes))
	for _, a := range m.Schema.Attributes {
		if a.Type.IsPrimitiveType() || model[a.Property] == nil {
			read[a.Name] = m.attribute(a, model)
			continue
		}
		key, quirks := modelValue{topLevel{m.Resource, a}, model[a.Property]}, m.quirks
		v, found := m.memory.read.Find(key)
		if !found {
			if v = m.attribute(a, model); values.Equal(v, values.Attr(likely, a.Name)) {
				v = values.Attr(likely, a.Name)
			}
			if m.quirks == quirks {
				m.memory.read.Add(key, v)
			}
		}
		read[a.Name] = v
	}
	return cty.ObjectVal(read)
}

func (m *modelReader) attribute(a *schema.Attribute, members map[string]any) cty.Value {
	if member := members[a.Property]; member != nil {
		if v, ok := m.member(a.Property, m.fields[a].Shape, member); ok {
			return v
		}
	}
	return cty.NullVal(a.Type)
}

// value reports false when v cannot be converted. The nearest object above then skips the member.
func (m *modelReader) value(s *Shape, v any) (cty.Value, bool) {
	switch v := v.(type) {
	case bool:
		return m.scalar(s, cty.BoolVal(v))
	case string:
		return m.scalar(s, cty.StringVal(v))
	case json.Number:
		if f, _ := v.Float64(); !math.IsInf(f, 0) {
			return m.scalar(s, cty.NumberFloatVal(f))
		}
	case []any:
		return m.array(s, v)
	case map[string]any:
		return m.object(s, v)
	}
	return cty.NilVal, false
}

func (m *modelReader) scalar(s *Shape, v cty.Value) (cty.Value, bool) {
	if v.Type() == s.Type {
		return v, true
	}
	if m.quirks++; m.crash == nil {
		m.crash = slices.Clone(m.at)
	}
	return v, false
}

func (m *modelReader) member(name string, s *Shape, v any) (cty.Value, bool) {
	m.at = append(m.at, name)
	read, ok := m.value(s, v)
	m.at = m.at[:len(m.at)-1]
	return read, ok
}

func (m *modelReader) array(s *Shape, array []any) (cty.Value, bool) {
	switch {
	case len(array) == 0:
		return cty.NullVal(s.Type), true
	case s.Type == cty.String:
		m.quirks++
		m.idle.ArraysAsJSON = false
		return jsonString(array), m.ArraysAsJSON
	case !s.Type.IsListType() && !s.Type.IsSetType():
		return cty.NilVal, false
	}
	elements := make([]cty.Value, len(array))
	for i, element := range array {
		var ok bool
		if elements[i], ok = m.member(strconv.Itoa(i), s.Element, element); !ok {
			return cty.NilVal, false
		}
	}
	v := values.Collect(s.Type, elements)
	if v.LengthInt() < len(elements) && len(m.at) == 1 {
		m.quirks++
		if m.idle.ChecksTopLevel = false; m.ChecksTopLevel {
			e, _ := plan.DuplicateInSet(elements)
			e.Path = m.Path(m.at)
			m.duplicates = append(m.duplicates, e)
		}
	}
	return v, true
}

func (m *modelReader) object(s *Shape, members map[string]any) (cty.Value, bool) {
	read := map[string]cty.Value{}
	switch {
	case s.Type == cty.String:
		return jsonString(members), true
	case s.Object != nil:
		for _, a := range s.Object.Attributes {
			read[a.Name] = m.attribute(a, members)
		}
		return cty.ObjectVal(read), true
	case !s.Type.IsMapType():
		return cty.NilVal, false
	}
	for _, key := range jsonv.Keys(members) {
		var ok bool
		if read[key], ok = m.member(key, s.Element, members[key]); !ok {
			return cty.NilVal, false
		}
	}
	return values.CollectMap(s.Type, read), true
}

// jsonString uses encoding/json, as the provider does, so <, > and & are escaped.
func jsonString(v any) cty.Value {
	text, _ := json.Marshal(jsonv.MapLeaves(v, asFloat)) // A JSON value always encodes.
	return cty.StringVal(string(text))
}

// keepEquivalent returns fresh, but with prior's text for each string that means the same.
func (r *Resource) keepEquivalent(s *Shape, prior, fresh cty.Value) cty.Value {
	switch {
	case !s.equivalents || !values.Present(prior) || !values.Present(fresh) || values.Same(prior, fresh):
		return fresh
	case s.JSON && EqualAsJSON(prior.AsString(), fresh.AsString()), s.time && sameTime(prior.AsString(), fresh.AsString()):
		return prior
	case r.isMultiset(s) && values.Fits(prior, fresh) && values.Fits(fresh, prior):
		return prior
	case !s.Type.IsSetType():
		return values.Map(fresh, func(step cty.PathStep, v cty.Value) cty.Value {
			return r.keepEquivalent(r.child(s, step), values.At(prior, cty.Path{step}), v)
		})
	}
	unused := values.Elements(prior)
	return values.Map(fresh, func(_ cty.PathStep, v cty.Value) cty.Value {
		for i, candidate := range unused {
			if kept := r.keepEquivalent(s.Element, candidate, v); !values.Equal(kept, v) || values.Equal(candidate, v) {
				unused = slices.Delete(unused, i, i+1)
				return kept
			}
		}
		return v
	})
}

func (r *Resource) isMultiset(s *Shape) bool {
	if !s.Unordered() || !s.Type.IsListType() {
		return false
	}
	r.idle.MultisetType = false
	return r.MultisetType
}

// EqualAsJSON reports whether two strings hold the same JSON document.
func EqualAsJSON(a, b string) bool {
	first, ok := jsonv.Decode(a)
	second, alsoOK := jsonv.Decode(b)
	return ok && alsoOK && jsonv.Compact(first) == jsonv.Compact(second)
}

func sameTime(a, b string) bool {
	first, err := time.Parse(time.RFC3339, a)
	second, otherErr := time.Parse(time.RFC3339, b)
	return err == nil && otherErr == nil && first.Format(time.RFC3339) == second.Format(time.RFC3339)
}
