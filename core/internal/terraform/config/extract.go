package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Alone returns the resource's block as it was typed, without the rest of the file.
func (d *Decoded) Alone() string {
	return string(d.root.block.Range().SliceBytes([]byte(d.file().text.Body))) + "\n"
}

// Literal returns a resource block that has the instance's value written out, and the same
// ignore_changes. ok is false when there are errors or strays, which that would lose, or when the
// block has nothing to write out.
func (d *Decoded) Literal() (text string, ok bool) {
	block := d.root.block
	_, ignore := lifecycleOf(block)
	computed := block.Body.Attributes["count"] != nil || block.Body.Attributes["for_each"] != nil
	_ = hclsyntax.VisitAll(block.Body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			computed = computed || ignore == nil || !ignore.SrcRange.ContainsOffset(n.SrcRange.Start.Byte)
		case *hclsyntax.FunctionCallExpr:
			computed = computed || n.Name != "jsonencode"
		}
		return nil
	})
	if !computed || len(d.Errors)+len(d.Problems)+len(d.Strays) > 0 {
		return "", false
	}
	text = Write(block.Labels[0], block.Labels[1], d.schema, d.Value)
	if ignore != nil {
		lifecycle := "\nlifecycle {\n" + d.file().text.Body[ignore.SrcRange.Start.Byte:ignore.SrcRange.End.Byte] + "\n}\n}\n"
		text = tidy(strings.TrimSuffix(text, "}\n") + lifecycle)
	}
	return text, true
}

// Strings lists every piece of text that is written in a string or heredoc.
func (c *Configuration) Strings() []string { return stringsIn(c.places[fileName].body) }

// Sensitive lists those of Strings that are in a call of sensitive, or in the default of a variable
// that is marked sensitive.
func (c *Configuration) Sensitive() []string {
	var marked []hclsyntax.Node
	_ = hclsyntax.VisitAll(c.places[fileName].body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.FunctionCallExpr:
			if n.Name == "sensitive" {
				marked = append(marked, n)
			}
		case *hclsyntax.Block:
			flag, given := n.Body.Attributes["sensitive"], n.Body.Attributes["default"]
			if n.Type == "variable" && flag != nil && given != nil && hcl.ExprAsKeyword(flag.Expr) != "false" {
				marked = append(marked, given.Expr)
			}
		}
		return nil
	})
	return stringsIn(marked...)
}

func stringsIn(nodes ...hclsyntax.Node) []string {
	var found []string
	for _, root := range nodes {
		_ = hclsyntax.VisitAll(root, func(n hclsyntax.Node) hcl.Diagnostics {
			if constant, ok := n.(*hclsyntax.LiteralValueExpr); ok && constant.Val.Type() == cty.String {
				found = append(found, constant.Val.AsString())
			}
			return nil
		})
	}
	slices.Sort(found)
	return slices.Compact(found)
}
