package awscc

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/jsonv"
	"github.com/ccplay/ccplay/core/internal/schema"
	"github.com/ccplay/ccplay/core/internal/values"
)

// addDefault turns a property's default into a framework default or a plan modifier.
func (g *generator) addDefault(chain jsonv.Path, a *schema.Attribute, p reading) {
	if p.fallback == nil || !g.Defaults || g.failure != nil {
		return
	}
	members, isObject := p.fallback.(map[string]any)
	elements, isArray := p.fallback.([]any)
	forUnknown := func(v cty.Value) {
		a.Modifiers = append(a.Modifiers, schema.Modifier{Kind: schema.DefaultForUnknown, Value: v})
	}
	switch {
	case isObject && members["properties"] != nil:
		// The default is itself a schema, which the provider skips.
	case isObject && a.Nesting == schema.Single:
		forUnknown(partialObject(a.Nested, members))
	case isArray && len(elements) == 0 && (a.Nesting == schema.List || a.Nesting == schema.Set):
		forUnknown(values.Collect(a.Type, nil))
	default:
		v, err := convert.Convert(values.Infer(p.fallback), a.Type)
		if err != nil || a.Nested != nil || values.IsEnormous(v) {
			g.fail(p.Path, "`%s` has a default, `%s`, that the provider cannot express", dotted(chain), jsonv.Brief(p.fallback))
			return
		}
		if number, ok := bound(p.fallback); ok && a.Type == cty.Number {
			v = cty.NumberFloatVal(number)
		}
		a.Default = v
	}
}

// partialObject looks members up by attribute name, though the schema writes them as property
// names, so it usually gives an object of nulls.
func partialObject(s *schema.Object, members map[string]any) cty.Value {
	attributes := map[string]cty.Value{}
	for _, a := range s.Attributes {
		attributes[a.Name] = cty.NullVal(a.Type)
		if v, err := convert.Convert(values.Infer(members[a.Name]), a.Type); err == nil && !values.IsEnormous(v) {
			attributes[a.Name] = v
		}
	}
	return cty.ObjectVal(attributes)
}

// bound reads a number as the generator writes it into the provider: with six decimals.
func bound(v any) (float64, bool) {
	number, _ := v.(json.Number)
	f, err := number.Float64()
	if err != nil || f == math.Trunc(f) {
		return f, err == nil
	}
	f, err = strconv.ParseFloat(strconv.FormatFloat(f, 'f', 6, 64), 64)
	return f, err == nil
}
