package providerschema

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// longestType keeps the HCL parser, which recurses, within wasm's stack.
const longestType = 500

// valueType reads a type as Terraform prints it, ["map","bool"], or as HCL writes it, "map(bool)".
func (r *reader) valueType(path jsonv.Path, name string, v any) cty.Type {
	if t, ok := ParseType(v); ok {
		return t
	}
	suggestion := "Write one such as `\"string\"`, `\"map(bool)\"` or `[\"set\", \"number\"]`."
	if text, ok := v.(string); ok {
		if near := source.Nearest(text, []string{"string", "number", "bool"}); near != "" {
			suggestion = "Did you mean `" + near + "`?"
		}
	}
	r.fail(path, suggestion, "The type of `%s`, `%s`, is not a Terraform type.", name, jsonv.Brief(v))
	return cty.String
}

// ParseType reads a type in either spelling.
func ParseType(v any) (cty.Type, bool) {
	switch v := v.(type) {
	case string:
		if t, ok := map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool, "dynamic": cty.DynamicPseudoType}[v]; ok {
			return t, true
		}
		if len(v) > longestType || !strings.Contains(v, "(") {
			return cty.NilType, false
		}
		expr, diagnostics := hclsyntax.ParseExpression([]byte(v), "", hcl.InitialPos)
		if diagnostics.HasErrors() {
			return cty.NilType, false
		}
		t, diagnostics := typeexpr.TypeConstraint(expr)
		return t.WithoutOptionalAttributesDeep(), !diagnostics.HasErrors()
	case []any:
		if len(v) == 2 {
			return parseCompound(v[0], v[1])
		}
	}
	return cty.NilType, false
}

// parseCompound does not use cty's own decoder, which panics on some mistakes.
func parseCompound(kind, inner any) (cty.Type, bool) {
	switch kind {
	case "list", "set", "map":
		element, ok := ParseType(inner)
		name, _ := kind.(string)
		return schema.Nesting(name).Of(element), ok
	case "object":
		members, ok := inner.(map[string]any)
		types := map[string]cty.Type{}
		for name, member := range members {
			t, valid := ParseType(member)
			types[name], ok = t, ok && valid
		}
		return cty.Object(types), ok
	case "tuple":
		elements, ok := inner.([]any)
		var types []cty.Type
		for _, element := range elements {
			t, valid := ParseType(element)
			types, ok = append(types, t), ok && valid
		}
		return cty.Tuple(types), ok
	}
	return cty.NilType, false
}

// legacyCanHold reports whether the legacy SDK can declare an attribute of type t.
func legacyCanHold(t cty.Type) bool {
	if !t.IsCollectionType() {
		return t.IsPrimitiveType()
	}
	element := t.ElementType()
	if t.IsMapType() || !element.IsObjectType() {
		return legacyCanHold(element)
	}
	for _, member := range element.AttributeTypes() {
		if !legacyCanHold(member) {
			return false
		}
	}
	return true
}
