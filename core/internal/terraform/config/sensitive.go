package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// Marked is something that a configuration marks as sensitive, and the texts that it is given.
type Marked struct {
	// Name is a reference to a variable, or "sensitive()".
	Name  string
	Texts []string
}

// Marked lists the sensitive variables that have a value here, and the calls of sensitive, in every
// file that has been read. It does not follow a value that reaches one through a reference.
func (c *Configuration) Marked() (all []Marked) {
	note := func(name string, texts []string) {
		if len(texts) > 0 {
			all = append(all, Marked{name, texts})
		}
	}
	for _, name := range jsonv.Keys(c.places) {
		if c.places[name].body == nil {
			continue
		}
		_ = hclsyntax.VisitAll(c.places[name].body, func(n hclsyntax.Node) hcl.Diagnostics {
			switch n := n.(type) {
			case *hclsyntax.FunctionCallExpr:
				if n.Name == "sensitive" {
					note("sensitive()", constantsIn(n))
				}
			case *hclsyntax.Block:
				if flag := n.Body.Attributes["sensitive"]; n.Type == "variable" && len(n.Labels) == 1 && flag != nil && !slices.Equal(constantsIn(flag), []string{"false"}) {
					note("var."+n.Labels[0], c.textsOfVariable(n))
				}
			}
			return nil
		})
	}
	return all
}

func (c *Configuration) textsOfVariable(block *hclsyntax.Block) (texts []string) {
	name := block.Labels[0]
	for _, given := range []*hclsyntax.Attribute{block.Body.Attributes["default"], c.variables[name]} {
		if given != nil {
			texts = append(texts, constantsIn(given)...)
		}
	}
	jsonv.Walk([]any{c.source.Given[name], c.source.Given["var."+name]}, func(_ jsonv.Path, v any) bool {
		switch v := v.(type) {
		case string:
			texts = append(texts, v)
		case []any, map[string]any, nil:
		default:
			texts = append(texts, jsonv.Compact(v))
		}
		return true
	})
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func constantsIn(root hclsyntax.Node) (texts []string) {
	_ = hclsyntax.VisitAll(root, func(n hclsyntax.Node) hcl.Diagnostics {
		if constant, ok := n.(*hclsyntax.LiteralValueExpr); ok && !constant.Val.IsNull() && constant.Val.Type() != cty.DynamicPseudoType && eval.Text(constant.Val) != "" {
			texts = append(texts, eval.Text(constant.Val))
		}
		return nil
	})
	return texts
}
