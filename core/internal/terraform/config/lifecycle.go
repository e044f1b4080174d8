package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// lifecycleOf returns a resource's lifecycle block and its ignore_changes. Either may be nil.
func lifecycleOf(resource *hclsyntax.Block) (*hclsyntax.Block, *hclsyntax.Attribute) {
	for _, block := range resource.Body.Blocks {
		if block.Type == "lifecycle" {
			return block, block.Body.Attributes["ignore_changes"]
		}
	}
	return nil, nil
}

func (d *decoder) ignoreChanges(resource *hclsyntax.Block, s *schema.Object) []cty.Path {
	_, ignore := lifecycleOf(resource)
	if ignore == nil {
		return nil
	}
	if hcl.ExprAsKeyword(ignore.Expr) == "all" {
		return []cty.Path{{}}
	}
	items, diagnostics := hcl.ExprList(ignore.Expr)
	d.Diagnostics = append(d.Diagnostics, diagnostics...)
	var paths []cty.Path
	for _, item := range items {
		traversal, diagnostics := hcl.AbsTraversalForExpr(item)
		// Terraform still accepts a reference in quotes, with a warning.
		if quoted, ok := item.(*hclsyntax.TemplateExpr); ok && quoted.IsStringLiteral() {
			text := quoted.Parts[0].(*hclsyntax.LiteralValueExpr)
			if Check(source.New("", text.Val.AsString())) == nil {
				traversal, diagnostics = hclsyntax.ParseTraversalAbs([]byte(text.Val.AsString()), text.SrcRange.Filename, text.SrcRange.Start)
			}
		}
		if d.Diagnostics = append(d.Diagnostics, diagnostics...); diagnostics.HasErrors() {
			continue
		}
		if path, ok := d.ignoredPath(traversal, s); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// ignoredPath checks a reference against the schema. Its steps take the form that the type calls
// for, so tags.team and tags["team"] give the same path.
func (d *decoder) ignoredPath(traversal hcl.Traversal, s *schema.Object) (cty.Path, bool) {
	root := traversal[0].SourceRange()
	if s.Get(traversal.RootName()) == nil {
		d.Spend(strangerSteps*len(s.Attributes), root)
		detail := fmt.Sprintf("This object has no argument, nested block, or exported attribute named %q.", traversal.RootName())
		if near := source.Nearest(traversal.RootName(), jsonv.Keys(s.Type.AttributeTypes())); near != "" {
			detail += fmt.Sprintf(" Did you mean %q?", near)
		}
		d.Fail(root, "Unsupported attribute", detail)
		return nil, false
	}
	path, t := cty.GetAttrPath(traversal.RootName()), s.Type.AttributeType(traversal.RootName())
	for _, step := range traversal[1:] {
		d.Spend(len(path), root)
		if index, ok := step.(hcl.TraverseIndex); ok && t.IsListType() {
			eval.CheckNumeric(index.Key, index.SrcRange)
		}
		next, diagnostics := step.TraversalStep(cty.UnknownVal(t))
		if d.Diagnostics = append(d.Diagnostics, diagnostics...); diagnostics.HasErrors() {
			return nil, false
		}
		var key cty.Value
		switch step := step.(type) {
		case hcl.TraverseAttr:
			key = cty.StringVal(step.Name)
		case hcl.TraverseIndex:
			key = step.Key
		}
		switch position, err := convert.Convert(key, cty.Number); {
		case t.IsListType() && err == nil:
			path = path.Index(position)
		case t.IsObjectType():
			path = path.GetAttr(eval.Text(key))
		case t.IsMapType():
			path = path.IndexString(eval.Text(key))
		default:
			path = path.Index(key)
		}
		t = next.Type()
	}
	return path, true
}
