package providerschema

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/jsonv"
	"github.com/ccplay/ccplay/core/internal/source"
)

// longestType keeps the HCL parser, which recurses, within wasm's stack.
const longestType = 500

// valueType reads a type as Terraform prints it, ["map","bool"], or as HCL writes it, "map(bool)".
func (r *reader) valueType(path jsonv.Path, name string, v any) cty.Type {
	if t, ok := parseType(v); ok {
		return t.WithoutOptionalAttributesDeep()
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

func parseType(v any) (cty.Type, bool) {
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
		t, diagnostics := typeexpr.Type(expr)
		return t, !diagnostics.HasErrors()
	case []any:
		// A third element lists optional attributes, which no provider's schema has.
		var t cty.Type
		ok := len(v) == 2 && t.UnmarshalJSON([]byte(jsonv.Compact(v))) == nil
		return t, ok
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
