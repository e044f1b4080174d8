package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// blockSteps is the cost of decoding one block, apart from its contents.
const blockSteps = 20

// repeat is a nested block as written, or one of those that a dynamic block makes.
type repeat struct {
	block     *hclsyntax.Block
	labels    []string
	scope     *eval.Scope
	generated bool
}

// repeats expands dynamic blocks. certain is false when the number of blocks is not known.
func (d *decoder) repeats(blocks []*hclsyntax.Block, scope *eval.Scope) (all []repeat, certain bool) {
	certain = true
	for _, block := range blocks {
		d.Spend(blockSteps, block.TypeRange)
		if block.Type != "dynamic" {
			all = append(all, repeat{block: block, labels: block.Labels, scope: scope})
			continue
		}
		made, known := d.dynamic(block, scope)
		all, certain = append(all, made...), certain && known
	}
	return all, certain
}

func (d *decoder) dynamic(block *hclsyntax.Block, scope *eval.Scope) (made []repeat, certain bool) {
	content, diagnostics := block.Body.Content(&hcl.BodySchema{
		Attributes: []hcl.AttributeSchema{{Name: "for_each", Required: true}, {Name: "iterator"}, {Name: "labels"}},
		Blocks:     []hcl.BlockHeaderSchema{{Type: "content"}},
	})
	d.Diagnostics = append(d.Diagnostics, diagnostics...)
	switch {
	case diagnostics.HasErrors() || len(block.Labels) != 1:
		return nil, false
	case len(content.Blocks) == 0:
		d.Fail(block.DefRange(), "Missing dynamic content block", `A dynamic block must have a nested block of type "content" to describe the body of each generated block.`)
		return nil, false
	case len(content.Blocks) > 1:
		d.Fail(content.Blocks[1].DefRange, "Extraneous dynamic content block", "Only one nested content block is allowed for each dynamic block.")
		return nil, false
	}
	iterator := block.Labels[0]
	if named := block.Body.Attributes["iterator"]; named != nil {
		if iterator = hcl.ExprAsKeyword(named.Expr); iterator == "" {
			d.Fail(named.Expr.Range(), "Invalid dynamic iterator name", "Dynamic iterator must be a single variable name.")
			return nil, false
		}
	}
	x := block.Body.Attributes["for_each"].Expr
	collection := d.Value(x, scope)
	elements, ok := d.Elements(collection, x.Range())
	if !ok {
		if t := collection.Type(); !eval.Failed(collection) && t.IsPrimitiveType() {
			d.Fail(x.Range(), "Invalid dynamic for_each value", fmt.Sprintf("Cannot use a %s value in for_each. An iterable collection is required.", t.FriendlyName()))
		} else if !eval.Failed(collection) {
			d.Fail(x.Range(), "Invalid dynamic for_each value", "Cannot use a null value in for_each.")
		}
		return nil, false
	}
	for key, value := range elements {
		d.Spend(blockSteps, x.Range())
		r := repeat{block: block.Body.Blocks[0], scope: scope.With(iterator, entry(key, value)), generated: true}
		if labels := block.Body.Attributes["labels"]; labels != nil {
			r.labels = d.labels(labels.Expr, r.scope)
		}
		made = append(made, r)
	}
	_, guessed := eval.Whole(collection)
	return made, !guessed
}

func (d *decoder) labels(x hclsyntax.Expression, scope *eval.Scope) (labels []string) {
	elements, ok := d.Elements(d.loosely(x, scope), x.Range())
	if !ok {
		return nil
	}
	for _, label := range elements {
		if !label.IsNull() && label.Type().IsPrimitiveType() {
			labels = append(labels, d.showText(eval.Text(label), nil))
		}
	}
	return labels
}

// blocks decodes all the blocks that set a.
func (d *decoder) blocks(n *node, a *schema.Attribute, scope *eval.Scope) cty.Value {
	repeats, certain := d.repeats(n.blocks, scope)
	d.spendOnCollecting(n, len(repeats), a.Nested)
	if certain {
		d.checkCount(n, a, repeats)
	}
	decode := func(child *node, r repeat) cty.Value {
		child.block, child.generated, child.opened, child.expr = r.block, r.generated, false, nil
		if child != n {
			child.whole = r.block.Range()
		}
		child.value = d.body(child, a.Nested, r.scope)
		return child.value
	}
	switch a.Nesting {
	case schema.Single:
		if len(repeats) == 0 {
			return cty.NullVal(a.Type)
		}
		return decode(n, repeats[0])
	case schema.Map:
		members := map[string]cty.Value{}
		for _, r := range repeats {
			if len(r.labels) != 1 {
				if r.generated {
					d.Fail(r.block.DefRange(), "Insufficient dynamic block labels", fmt.Sprintf("Blocks of type %q require 1 label(s).", a.Name))
				}
			} else if child := n.key(r.labels[0]); child.block != nil {
				d.Fail(r.block.DefRange(), fmt.Sprintf("Duplicate %s block", a.Name),
					fmt.Sprintf("A block for %q was already defined. The %s labels must be unique.", r.labels[0], a.Name))
			} else {
				members[r.labels[0]] = decode(child, r)
			}
		}
		return collectMap(a.Type, members)
	}
	n.isSet = a.Nesting == schema.Set
	elements := make([]cty.Value, len(repeats))
	for i, r := range repeats {
		elements[i] = decode(n.element(i), r)
	}
	return collectSequence(a.Type, elements)
}

func (d *decoder) checkCount(n *node, a *schema.Attribute, repeats []repeat) {
	header := n.parent.block.DefRange()
	switch single := a.Nesting == schema.Single; {
	case single && len(repeats) > 1:
		d.Fail(repeats[1].block.DefRange(), fmt.Sprintf("Duplicate %s block", a.Name),
			fmt.Sprintf("Only one block of type %q is allowed. Previous definition was at %s.", a.Name, repeats[0].block.DefRange()))
	case single && len(repeats) < a.MinItems:
		d.Fail(header, fmt.Sprintf("Missing %s block", a.Name), fmt.Sprintf("A block of type %q is required here.", a.Name))
	case len(repeats) < a.MinItems:
		d.Fail(header, fmt.Sprintf("Insufficient %s blocks", a.Name), fmt.Sprintf("At least %d %q blocks are required.", a.MinItems, a.Name))
	case a.MaxItems > 0 && len(repeats) > a.MaxItems:
		d.Fail(repeats[a.MaxItems].block.DefRange(), fmt.Sprintf("Too many %s blocks", a.Name), fmt.Sprintf("No more than %d %q blocks are allowed", a.MaxItems, a.Name))
	}
}
