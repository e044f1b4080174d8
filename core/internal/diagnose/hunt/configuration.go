package hunt

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// configuration writes the HCL that means a model. It returns "" if the schema refuses the model, or
// the provider has no way to say it. If snake is set, the keys inside the value there are spelt as
// attributes are.
func (h *hunter) configuration(model map[string]any, snake jsonv.Path) string {
	if violations := h.service.Validate(model); len(violations) > 0 {
		h.obstacle = "No value was found that meets the schema: " + prose.Code(prose.FirstLine(violations[0].Text)) + "."
		return ""
	}
	if snake != nil {
		v, _ := jsonv.Get(model, snake)
		model = sample.With(model, snake, h.inSnakeCase(v)).(map[string]any)
	}
	v, ok := h.written(&awscc.Shape{Object: h.provider.Schema}, nil, model)
	if !ok {
		return ""
	}
	return config.Write(h.Type, "this", h.provider.Schema, v)
}

// written returns a value as a user would type it: with no attribute that it does not set, and with
// its elements in the order given, repeats and all.
func (h *hunter) written(s *awscc.Shape, at jsonv.Path, v any) (cty.Value, bool) {
	members, isObject := v.(map[string]any)
	elements, isArray := v.([]any)
	typed := map[string]cty.Value{}
	var ok bool
	switch {
	case s.JSON:
		return cty.StringVal(jsonv.Compact(v)), true
	case isObject && s.Object != nil:
		for _, property := range jsonv.Keys(members) {
			i := slices.IndexFunc(s.Object.Attributes, func(a *schema.Attribute) bool { return a.Property == property && !a.ReadOnly() })
			if i < 0 {
				return h.unsayable(at.Child(property))
			}
			a := s.Object.Attributes[i]
			if typed[a.Name], ok = h.written(h.provider.Field(a).Shape, at.Child(property), members[property]); !ok {
				return cty.NilVal, false
			}
		}
		return cty.ObjectVal(typed), true
	case isObject && s.Type.IsMapType():
		for _, key := range jsonv.Keys(members) {
			if typed[key], ok = h.written(s.Element, at.Child(key), members[key]); !ok {
				return cty.NilVal, false
			}
		}
		return cty.ObjectVal(typed), true
	case isArray && s.Element != nil && !s.Type.IsMapType():
		items := make([]cty.Value, len(elements))
		for i, element := range elements {
			if items[i], ok = h.written(s.Element, at.Child("*"), element); !ok {
				return cty.NilVal, false
			}
		}
		return cty.TupleVal(items), true
	case len(elements) == 1 && (s.Object != nil || s.Type.IsMapType()):
		// The provider has lost the array, so the nearest that a user can write is its element.
		return h.written(s, at, elements[0])
	}
	if scalar := values.Infer(v); !isObject && !isArray && scalar.Type().Equals(s.Type) {
		return scalar, true
	}
	return h.unsayable(at)
}

func (h *hunter) inSnakeCase(v any) any {
	v = jsonv.Clone(v)
	jsonv.Walk(v, func(_ jsonv.Path, inner any) bool {
		members, _ := inner.(map[string]any)
		for _, name := range jsonv.Keys(members) {
			member := members[name]
			delete(members, name)
			members[h.provider.Snake(name)] = member
		}
		return true
	})
	return v
}

func (h *hunter) unsayable(at jsonv.Path) (cty.Value, bool) {
	h.obstacle = "The provider has no attribute that takes what the schema wants at " + prose.Code(at.String()) + "."
	return cty.NilVal, false
}
