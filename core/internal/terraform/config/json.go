package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// blockLabels says how many labels each top-level block has that is read from JSON.
var blockLabels = map[string]int{"resource": 2, "data": 2, "variable": 1, "module": 1, "output": 1, "locals": 0, "moved": 0}

// jsonReader gives a file in Terraform's JSON syntax the tree that native syntax would have.
type jsonReader struct {
	file        *file
	outline     *jsonv.Outline
	diagnostics hcl.Diagnostics
}

func parseJSON(f *file) (*hclsyntax.Body, hcl.Diagnostics, *source.Problem) {
	document, problem := jsonv.Parse(f.text)
	members, isObject := document.(map[string]any)
	if problem == nil && !isObject {
		problem = f.text.Problem(0, 1, f.text.Name()+" must hold a JSON object.", "Start it with `{`.")
	}
	if problem != nil {
		return nil, nil, problem
	}
	r := &jsonReader{file: f, outline: jsonv.NewOutline(f.text)}
	body := &hclsyntax.Body{}
	problems := places{f.name: f}.guard(func() {
		if strings.HasSuffix(f.name, ".tfvars.json") {
			body = r.body("variable", nil, members)
			return
		}
		for _, kind := range jsonv.Keys(members) {
			if _, known := blockLabels[kind]; known {
				body.Blocks = append(body.Blocks, r.blocks(kind, nil, jsonv.Path{kind}, members[kind])...)
			}
		}
	})
	if problems != nil {
		return nil, nil, &problems[0]
	}
	slices.SortFunc(body.Blocks, func(a, b *hclsyntax.Block) int { return a.OpenBraceRange.Start.Byte - b.OpenBraceRange.Start.Byte })
	return body, r.diagnostics, nil
}

func (r *jsonReader) ranges(at jsonv.Path) (name, value hcl.Range) {
	between := func(from, to int) hcl.Range {
		line := r.file.text.Range(from, from).Line
		return hcl.Range{Filename: r.file.name, Start: hcl.Pos{Line: line, Column: 1, Byte: from}, End: hcl.Pos{Line: line, Column: 1, Byte: to}}
	}
	nameFrom, nameTo, from, to := r.outline.Bytes(at)
	return between(nameFrom, max(nameTo, nameFrom+1)), between(from, to)
}

// blocks reads the blocks of a kind under v, which is as many objects deep as labels are missing. An
// array at any level holds several.
func (r *jsonReader) blocks(kind string, labels []jsonv.Path, at jsonv.Path, v any) (blocks []*hclsyntax.Block) {
	name, whole := r.ranges(at)
	switch v := v.(type) {
	case []any:
		for i, element := range v {
			blocks = append(blocks, r.blocks(kind, labels, at.Child(strconv.Itoa(i)), element)...)
		}
	case map[string]any:
		if len(labels) < blockLabels[kind] {
			for _, label := range jsonv.Keys(v) {
				blocks = append(blocks, r.blocks(kind, append(slices.Clip(labels), at.Child(label)), at.Child(label), v[label])...)
			}
			return blocks
		}
		block := &hclsyntax.Block{Type: kind, Body: r.body(kind, at, v), TypeRange: name, OpenBraceRange: whole, CloseBraceRange: whole}
		for _, label := range labels {
			labelRange, _ := r.ranges(label)
			block.Labels, block.LabelRanges = append(block.Labels, label[len(label)-1]), append(block.LabelRanges, labelRange)
		}
		return []*hclsyntax.Block{block}
	default:
		if at[len(at)-1] != "//" {
			r.diagnostics = append(r.diagnostics, diagnostic(whole, "Incorrect JSON value type", fmt.Sprintf("A %s block is a JSON object.", kind)))
		}
	}
	return blocks
}

func (r *jsonReader) body(kind string, at jsonv.Path, members map[string]any) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	_, body.SrcRange = r.ranges(at)
	for _, name := range jsonv.Keys(members) {
		path, v := at.Child(name), members[name]
		nameRange, valueRange := r.ranges(path)
		a := &hclsyntax.Attribute{Name: name, NameRange: nameRange, SrcRange: hcl.RangeBetween(nameRange, valueRange)}
		text, isText := v.(string)
		switch {
		case name == "//":
			continue
		case kind == "resource" && slices.Contains(metaBlocks, name):
			if name == "lifecycle" {
				body.Blocks = append(body.Blocks, r.blocks(name, nil, path, v)...)
			}
			continue
		case isText && (kind == "variable" && name == "type" && len(at) > 0 || kind == "lifecycle" || kind == "moved"):
			// These strings hold an expression itself.
			a.Expr = r.template("${"+text+"}", valueRange)
			if wrapper, ok := a.Expr.(*hclsyntax.TemplateWrapExpr); ok {
				a.Expr = wrapper.Wrapped
			}
		default:
			a.Expr = r.expression(path, v, kind != "variable")
		}
		body.Attributes[name] = a
	}
	return body
}

func (r *jsonReader) expression(at jsonv.Path, v any, interpolates bool) hclsyntax.Expression {
	_, whole := r.ranges(at)
	switch v := v.(type) {
	case string:
		return r.text(v, whole, interpolates)
	case []any:
		tuple := &hclsyntax.TupleConsExpr{SrcRange: whole, OpenRange: whole}
		for i, element := range v {
			tuple.Exprs = append(tuple.Exprs, r.expression(at.Child(strconv.Itoa(i)), element, interpolates))
		}
		return tuple
	case map[string]any:
		object := &hclsyntax.ObjectConsExpr{SrcRange: whole, OpenRange: whole}
		for _, name := range jsonv.Keys(v) {
			nameRange, _ := r.ranges(at.Child(name))
			key := &hclsyntax.ObjectConsKeyExpr{Wrapped: r.text(name, nameRange, interpolates)}
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: r.expression(at.Child(name), v[name], interpolates)})
		}
		return object
	}
	return &hclsyntax.LiteralValueExpr{Val: values.Infer(v), SrcRange: whole}
}

func (r *jsonReader) text(text string, at hcl.Range, interpolates bool) hclsyntax.Expression {
	if interpolates && (strings.Contains(text, "${") || strings.Contains(text, "%{")) {
		return r.template(text, at)
	}
	return &hclsyntax.TemplateExpr{Parts: []hclsyntax.Expression{&hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: at}}, SrcRange: at}
}

func (r *jsonReader) template(text string, at hcl.Range) hclsyntax.Expression {
	start := at.Start
	start.Byte++
	x, diagnostics := eval.ParseTemplate(text, r.file.name, start)
	r.diagnostics = append(r.diagnostics, diagnostics...)
	return x
}

// withBlocks returns a block from a JSON file with the arguments that a schema has as blocks turned
// into those, since only the schema tells the two apart.
func withBlocks(block *hclsyntax.Block, s *schema.Object) *hclsyntax.Block {
	copied, body := *block, *block.Body
	copied.Body, body.Attributes = &body, maps.Clone(body.Attributes)
	for _, a := range s.Attributes {
		given := body.Attributes[a.Name]
		if given == nil || !a.Block || a.Nesting == schema.Map {
			continue
		}
		delete(body.Attributes, a.Name)
		elements := []hclsyntax.Expression{given.Expr}
		if tuple, ok := given.Expr.(*hclsyntax.TupleConsExpr); ok {
			elements = tuple.Exprs
		}
		for _, element := range elements {
			object, ok := element.(*hclsyntax.ObjectConsExpr)
			if !ok {
				body.Attributes[a.Name] = given
				continue
			}
			inner := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.SrcRange}
			for _, item := range object.Items {
				name, _ := keyName(item.KeyExpr)
				inner.Attributes[name] = &hclsyntax.Attribute{Name: name, Expr: item.ValueExpr, NameRange: item.KeyExpr.Range(), SrcRange: item.ValueExpr.Range()}
			}
			nested := &hclsyntax.Block{Type: a.Name, Body: inner, TypeRange: given.NameRange, OpenBraceRange: object.SrcRange, CloseBraceRange: object.SrcRange}
			body.Blocks = append(slices.Clip(body.Blocks), withBlocks(nested, a.Nested))
		}
	}
	return &copied
}
