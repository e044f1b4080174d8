package providerschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// behavior is something that a provider's code does to one attribute.
type behavior struct {
	name              string
	framework, legacy bool
	// set gives the attribute the behaviour, or returns what the behaviour needs.
	set func(a *schema.Attribute, v any, legacy bool) (needs string)
}

// behaviors lists them all. Plan modifiers run in this order.
func behaviors() []behavior {
	modifier := func(kind schema.ModifierKind) func(*schema.Attribute, any, bool) string {
		return flag(func(a *schema.Attribute) string {
			a.Modifiers = append(a.Modifiers, schema.Modifier{Kind: kind})
			return ""
		})
	}
	return []behavior{
		{"default", true, true, setDefault},
		{"useStateForUnknown", true, false, modifier(schema.UseStateForUnknown)},
		{"useNonNullStateForUnknown", true, false, modifier(schema.UseNonNullState)},
		{"planAddKeys", true, false, setAddKeys},
		{"planUnknown", true, false, modifier(schema.MakeUnknown)},
		{"requiresReplace", true, true, modifier(schema.RequiresReplace)},
		{"requiresReplaceIfConfigured", true, false, modifier(schema.RequiresReplaceIfConfigured)},
		{"computed", false, true, flag(setComputed)},
		{"float", false, true, flag(func(a *schema.Attribute) string { a.Float = true; return "" })},
		{"hashKeys", false, true, setHashKeys},
	}
}

func behaviorNames() []string {
	var names []string
	for _, b := range behaviors() {
		names = append(names, b.name)
	}
	return names
}

func nearestBehavior(name string) string {
	if source.Nearest(name, []string{"forceNew"}) != "" {
		return "requiresReplace"
	}
	return source.Nearest(name, behaviorNames())
}

func (r *reader) addBehaviors(text *source.Text) *source.Problem {
	var problem *source.Problem
	if r.behaviors, problem = jsonv.Parse(text); problem != nil {
		return problem
	}
	fail := func(path jsonv.Path, suggestion, format string, args ...any) *source.Problem {
		return &source.Problem{Message: fmt.Sprintf(format, args...), Suggestion: suggestion, Range: jsonv.NewOutline(text).Name(path)}
	}
	const shape = "Write them like `{\"rule.port\": {\"requiresReplace\": true}}`."
	all, ok := r.behaviors.(map[string]any)
	if !ok && r.behaviors != nil {
		return fail(nil, shape, "`behaviors` must be an object.")
	}
	for _, name := range jsonv.Keys(all) {
		a := r.find(name)
		if a == nil {
			return fail(jsonv.Path{name}, didYouMean(source.Nearest(name, jsonv.Keys(r.places)), "Name it by its dotted path, without indexes, such as `rule.port`."),
				"`behaviors` names `%s`, which is not in the provider schema.", name)
		}
		given, ok := all[name].(map[string]any)
		if !ok {
			return fail(jsonv.Path{name}, shape, "The behaviours of `%s` must be an object.", name)
		}
		for _, key := range jsonv.Keys(given) {
			if known := behaviorNames(); !slices.Contains(known, key) {
				return fail(jsonv.Path{name, key}, didYouMean(nearestBehavior(key), "Use `"+strings.Join(known, "`, `")+"`."), "`%s` is not a behaviour.", key)
			}
		}
		for _, b := range behaviors() {
			switch v := given[b.name]; {
			case v == nil:
			case r.legacy && !b.legacy || !r.legacy && !b.framework:
				r.Ignored = append(r.Ignored, [2]string{name, b.name})
			default:
				if needs := b.set(a, v, r.legacy); needs != "" {
					return fail(jsonv.Path{name, b.name}, "It needs "+needs+".", "`%s` cannot have this `%s`.", name, b.name)
				}
			}
		}
	}
	return nil
}

func didYouMean(near, otherwise string) string {
	if near == "" {
		return otherwise
	}
	return "Did you mean `" + near + "`?"
}

func flag(set func(*schema.Attribute) string) func(*schema.Attribute, any, bool) string {
	return func(a *schema.Attribute, v any, _ bool) string {
		switch v {
		case true:
			return set(a)
		case false:
			return ""
		}
		return "`true` or `false`"
	}
}

func typed(v any, t cty.Type) (cty.Value, bool) {
	value, problem := values.FromJSON(source.New("", jsonv.Compact(v)), v, t)
	return value, problem == nil
}

func setDefault(a *schema.Attribute, v any, legacy bool) string {
	var ok bool
	switch a.Default, ok = typed(v, a.Type); {
	case legacy && (!a.Type.IsPrimitiveType() || !a.Optional || a.Computed):
		return "a string, number or bool that is `optional` and not `computed`, on the legacy SDK"
	case !legacy && !a.Computed:
		return "an attribute that is `computed`, on the framework"
	case !ok:
		return "a value of the attribute's type, " + a.TypeText()
	}
	return ""
}

func setAddKeys(a *schema.Attribute, v any, _ bool) string {
	if !a.Type.IsMapType() {
		return "an attribute that is a map"
	}
	keys, ok := typed(v, a.Type)
	if !ok {
		return "a value of the attribute's type, " + a.TypeText()
	}
	a.Modifiers = append(a.Modifiers, schema.Modifier{Kind: schema.AddKeys, Value: keys})
	return ""
}

func setComputed(a *schema.Attribute) string {
	if !a.Block || a.MinItems > 0 {
		return "a block with no `min_items`; an attribute has `computed` in the schema itself"
	}
	a.Computed = true
	return ""
}

func setHashKeys(a *schema.Attribute, v any, _ bool) string {
	if !a.Type.IsSetType() || !a.Type.ElementType().IsObjectType() {
		return "a set of blocks or objects"
	}
	names := jsonv.Keys(a.Type.ElementType().AttributeTypes())
	keys, _ := v.([]any)
	for _, key := range keys {
		if name, _ := key.(string); slices.Contains(names, name) {
			a.HashKeys = append(a.HashKeys, name)
		}
	}
	if len(keys) == 0 || len(a.HashKeys) < len(keys) {
		return "a list of names from `" + strings.Join(names, "`, `") + "`"
	}
	return ""
}
