package awscc

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// addDefault turns a property's default into a framework default or a plan modifier.
func (g *generator) addDefault(chain jsonv.Path, a *schema.Attribute, p subschema) {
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
		forUnknown(g.partialObject(a, members))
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

// partialObject reads an object's default. The attributes that it lacks are null.
func (g *generator) partialObject(a *schema.Attribute, members map[string]any) cty.Value {
	reader := modelReader{Resource: g.Resource}
	v, _ := reader.object(g.fields[a].Shape, members)
	return v
}

// bound reads a number as the generator writes it into the provider: with six decimals.
func bound(v any) (float64, bool) {
	number, ok := v.(json.Number)
	if !ok {
		return 0, false
	}
	f, err := number.Float64()
	if err != nil || f == math.Trunc(f) {
		return f, err == nil
	}
	f, err = strconv.ParseFloat(strconv.FormatFloat(f, 'f', 6, 64), 64)
	return f, err == nil
}
