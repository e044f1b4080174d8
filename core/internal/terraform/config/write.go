package config

import (
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// lineWidth is the longest that a collection is written on one line.
const lineWidth = 72

// Expr writes a value as an HCL expression. An object's null attributes are left out, and what is
// unknown is written as null.
func Expr(v cty.Value) string { return tidy(valueText(v, nil)) }

// JSONExpr writes a jsonv value as a call of jsonencode.
func JSONExpr(v any) string { return tidy("jsonencode(" + jsonText(v) + ")") }

// Write writes a resource block that sets v. With a schema, blocks are written as blocks, JSON
// strings as calls of jsonencode, and what only the provider may set is left out.
func Write(resourceType, name string, s *schema.Object, v cty.Value) string {
	return tidy(WriteRoughly(resourceType, name, s, v))
}

// WriteRoughly is Write without indenting and aligning, for text that nobody reads.
func WriteRoughly(resourceType, name string, s *schema.Object, v cty.Value) string {
	return "resource " + terraform.Quote(resourceType) + " " + terraform.Quote(name) + " " + bodyText(v, s) + "\n"
}

func tidy(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	return string(hclwrite.Format([]byte(text)))
}

func absent(v cty.Value) bool { return !v.IsKnown() || v.IsNull() }

func bodyText(v cty.Value, s *schema.Object) string {
	if absent(v) || !v.Type().IsObjectType() && !v.Type().IsMapType() {
		return "{}"
	}
	var arguments, blocks strings.Builder
	for key, member := range v.Elements() {
		name := key.AsString()
		switch a := s.Get(name); {
		case absent(member) || a != nil && a.ReadOnly() || !hclsyntax.ValidIdentifier(name):
		case a == nil || !a.Block || !member.CanIterateElements():
			arguments.WriteString(name + " = " + valueText(member, a) + "\n")
		case a.Nesting == schema.Single:
			blocks.WriteString("\n" + name + " " + bodyText(member, a.Nested) + "\n")
		default:
			for label, element := range member.Elements() {
				header := name
				if a.Nesting == schema.Map {
					header += " " + valueText(label, nil)
				}
				blocks.WriteString("\n" + header + " " + bodyText(element, a.Nested) + "\n")
			}
		}
	}
	if text := strings.TrimPrefix(arguments.String()+blocks.String(), "\n"); text != "" {
		return "{\n" + text + "}"
	}
	return "{}"
}

// valueText writes v, which is the value of a or one of its elements. a may be nil.
func valueText(v cty.Value, a *schema.Attribute) string {
	t := v.Type()
	switch {
	case absent(v):
		return "null"
	case t == cty.String:
		if a != nil && a.JSON {
			// Only text that jsonencode gives back exactly can be written that way.
			if document, ok := jsonv.Decode(v.AsString()); ok && jsonv.Compact(document) == v.AsString() && !strings.ContainsAny(v.AsString(), "<>&") {
				return "jsonencode(" + jsonText(document) + ")"
			}
		}
		return terraform.Quote(v.AsString())
	case t.IsPrimitiveType():
		return eval.Text(v)
	}
	var items []string
	for key, element := range v.Elements() {
		switch {
		case t.IsMapType():
			items = append(items, keyText(key.AsString())+" = "+valueText(element, a))
		case !t.IsObjectType():
			items = append(items, valueText(element, a))
		default:
			var inner *schema.Attribute
			if a != nil {
				inner = a.Nested.Get(key.AsString())
			}
			// Outside a nested attribute, an object type has no optional members.
			if complete := a != nil && a.Nested == nil; complete || !absent(element) && (inner == nil || !inner.ReadOnly()) {
				if complete {
					inner = &schema.Attribute{}
				}
				items = append(items, keyText(key.AsString())+" = "+valueText(element, inner))
			}
		}
	}
	if t.IsMapType() || t.IsObjectType() {
		return objectText(items)
	}
	return tupleText(items)
}

func jsonText(v any) string {
	var items []string
	switch v := v.(type) {
	case map[string]any:
		for _, name := range jsonv.Keys(v) {
			items = append(items, keyText(name)+" = "+jsonText(v[name]))
		}
		return objectText(items)
	case []any:
		for _, element := range v {
			items = append(items, jsonText(element))
		}
		return tupleText(items)
	case string:
		return terraform.Quote(v)
	case json.Number:
		return v.String()
	}
	return jsonv.Compact(v)
}

func objectText(items []string) string {
	if len(items) == 0 {
		return "{}"
	}
	if line := strings.Join(items, ", "); len(line) <= lineWidth && !strings.ContainsAny(line, "\n{") {
		return "{ " + line + " }"
	}
	return "{\n" + strings.Join(items, "\n") + "\n}"
}

func tupleText(items []string) string {
	if line := strings.Join(items, ", "); len(line) <= lineWidth && !strings.Contains(line, "\n") && (len(items) < 2 || line[0] != '{') {
		return "[" + line + "]"
	}
	return "[\n" + strings.Join(items, ",\n") + ",\n]"
}

// keyText writes the name of an object's member.
func keyText(name string) string {
	if name != "for" && hclsyntax.ValidIdentifier(name) && !strings.HasPrefix(name, "\ufeff") {
		return name
	}
	return terraform.Quote(name)
}
