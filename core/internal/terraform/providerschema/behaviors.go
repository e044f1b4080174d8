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

// Behavior is something that a provider's code does to one attribute.
type Behavior struct {
	Name, Label string
	// Sample shows the JSON that it takes, and Choices the strings if it takes one of a few. With neither
	// it is on or off.
	Sample  string
	Choices []string
	// Fits reports whether it makes sense for an attribute of that type and nesting. Nil means any.
	Fits func(a *schema.Attribute) bool

	sdks sdks
	// set gives the attribute the behaviour, or returns what the behaviour needs.
	set func(a *schema.Attribute, v any, legacy bool) (needs string)
}

type sdks int

const (
	onBoth sdks = iota
	onFramework
	onLegacy
)

func (b Behavior) isOn(legacy bool) bool { return b.sdks == onBoth || legacy == (b.sdks == onLegacy) }

// Behaviors lists those of the legacy SDK or of the framework.
func Behaviors(legacy bool) []Behavior {
	return slices.DeleteFunc(behaviors(), func(b Behavior) bool { return !b.isOn(legacy) })
}

// behaviors lists them all. Plan modifiers run in this order.
func behaviors() []Behavior {
	modifier := func(kind schema.ModifierKind) func(*schema.Attribute, any, bool) string {
		return flag(func(a *schema.Attribute) string {
			a.Modifiers = append(a.Modifiers, schema.Modifier{Kind: kind})
			return ""
		})
	}
	isBlock := func(a *schema.Attribute) bool { return a.Block }
	isAttribute := func(a *schema.Attribute) bool { return !a.Block }
	isMap := func(a *schema.Attribute) bool { return !a.Block && a.Type.IsMapType() }
	setFloat := flag(func(a *schema.Attribute) string { a.Float = true; return "" })
	return []Behavior{
		{Name: "default", Label: "Default", Sample: `"text"`, Fits: isAttribute, set: setDefault},
		{Name: "useStateForUnknown", Label: "Use state for unknown", sdks: onFramework, set: modifier(schema.UseStateForUnknown)},
		{Name: "useNonNullStateForUnknown", Label: "Use non-null state for unknown", sdks: onFramework, set: modifier(schema.UseNonNullState)},
		{Name: "planAddKeys", Label: "Keys added at plan", Sample: `{"key": true}`, Fits: isMap, sdks: onFramework, set: setAddKeys},
		{Name: "planUnknown", Label: "Plan as unknown", sdks: onFramework, set: modifier(schema.MakeUnknown)},
		{Name: "requiresReplace", Label: "Requires replace", set: modifier(schema.RequiresReplace)},
		{Name: "requiresReplaceIfConfigured", Label: "Requires replace if configured", sdks: onFramework, set: modifier(schema.RequiresReplaceIfConfigured)},
		{Name: "semanticEquality", Label: "Semantic equality", Choices: schema.Equivalences(), Fits: holds(cty.String), sdks: onFramework, set: setEquivalence},
		{Name: "diffSuppress", Label: "Suppress the diff", Choices: schema.Equivalences(), Fits: holds(cty.String), sdks: onLegacy, set: setEquivalence},
		{Name: "computed", Label: "Computed", Fits: isBlock, sdks: onLegacy, set: flag(setComputed)},
		{Name: "float", Label: "Float", Fits: holds(cty.Number), sdks: onLegacy, set: setFloat},
		{Name: "hashKeys", Label: "Hash only", Sample: `["name"]`, Fits: isSetOfObjects, sdks: onLegacy, set: setHashKeys},
	}
}

// holds returns the test for a primitive of type t, or a collection of them.
func holds(t cty.Type) func(*schema.Attribute) bool {
	return func(a *schema.Attribute) bool {
		return a.Type == t || a.Type.IsCollectionType() && a.Type.ElementType() == t
	}
}

func isSetOfObjects(a *schema.Attribute) bool {
	return a.Nesting == schema.Set || a.Type.IsSetType() && a.Type.ElementType().IsObjectType()
}

func setEquivalence(a *schema.Attribute, v any, _ bool) string {
	name, _ := v.(string)
	switch {
	case !holds(cty.String)(a):
		return "a string, or a collection of strings"
	case !slices.Contains(schema.Equivalences(), name):
		return "one of `\"" + strings.Join(schema.Equivalences(), "\"`, `\"") + "\"`"
	}
	a.Equivalence = schema.Equivalence(name)
	return ""
}

func behaviorNames() []string {
	var names []string
	for _, b := range behaviors() {
		names = append(names, b.Name)
	}
	return names
}

func nearestBehavior(name string) string {
	if source.Nearest(name, []string{"forceNew"}) != "" {
		return "requiresReplace"
	}
	return source.Nearest(strings.TrimSuffix(name, "Func"), behaviorNames())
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
			switch v := given[b.Name]; {
			case v == nil:
			case !b.isOn(r.legacy):
				r.Ignored = append(r.Ignored, [2]string{name, b.Name})
			default:
				if needs := b.set(a, v, r.legacy); needs != "" {
					return fail(jsonv.Path{name, b.Name}, "It needs "+needs+".", "`%s` cannot have this `%s`.", name, b.Name)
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
	if !isSetOfObjects(a) {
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
