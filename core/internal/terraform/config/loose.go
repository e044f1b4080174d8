package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Loosely evaluates the instance with no schema. A block is an object in a tuple, and what fails is
// null. It also returns the names of the blocks, as paths without indexes.
func (r *Resource) Loosely() (v cty.Value, blocks map[string]bool) {
	d := &decoder{scope: r.scope, out: &Decoded{shown: map[string][]string{}}}
	v, blocks = cty.EmptyObjectVal, map[string]bool{}
	body := *r.block.Body
	body.Attributes = maps.Clone(body.Attributes)
	maps.DeleteFunc(body.Attributes, func(name string, _ *hclsyntax.Attribute) bool { return slices.Contains(metaArguments, name) })
	body.Blocks = slices.DeleteFunc(slices.Clone(body.Blocks), func(b *hclsyntax.Block) bool { return slices.Contains(metaBlocks, b.Type) })
	r.scope.run(r.scope, func() { v = d.show(d.looseBody(&body, "", r.bound, blocks), nil) })
	return v, blocks
}

// loosely evaluates what Terraform would not look at. What fails is null.
func (d *decoder) loosely(x hclsyntax.Expression, scope *eval.Scope) cty.Value {
	v, _ := d.Quietly(func() cty.Value { return d.Value(x, scope) })
	if eval.Failed(v) {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	d.Weigh(v, x.Range())
	return v
}

// looseBlocks returns the value that blocks were meant to give the argument a, which may be nil.
func (d *decoder) looseBlocks(blocks []*hclsyntax.Block, a *schema.Attribute, bound *eval.Scope) cty.Value {
	return singled(d.looseRepeats(blocks, "", bound, map[string]bool{}), a, blocks)
}

// singled takes each lone block out of its tuple, unless a wants a list or a set.
func singled(tuple cty.Value, a *schema.Attribute, blocks []*hclsyntax.Block) cty.Value {
	objects := tuple.AsValueSlice()
	nested := map[string][]*hclsyntax.Block{}
	for _, block := range blocks {
		for _, inner := range contentOf(block).Blocks {
			name, _ := blockName(inner)
			nested[name] = append(nested[name], inner)
		}
	}
	for i, object := range objects {
		members := object.AsValueMap()
		for name, inner := range nested {
			// An argument of the same name in another block is no tuple of objects.
			member, ok := members[name]
			if ok && a != nil && member.Type().IsTupleType() && !slices.ContainsFunc(member.Type().TupleElementTypes(), func(t cty.Type) bool { return !t.IsObjectType() }) {
				members[name] = singled(member, a.Nested.Get(name), inner)
			}
		}
		objects[i] = cty.ObjectVal(members)
	}
	if len(objects) == 1 && (a == nil || !a.Type.IsListType() && !a.Type.IsSetType()) {
		return objects[0]
	}
	return cty.TupleVal(objects)
}

func contentOf(block *hclsyntax.Block) *hclsyntax.Body {
	if block.Type == "dynamic" && len(block.Body.Blocks) > 0 {
		return block.Body.Blocks[0].Body
	}
	return block.Body
}

// looseRepeats returns a tuple with an object for each block.
func (d *decoder) looseRepeats(blocks []*hclsyntax.Block, prefix string, bound *eval.Scope, names map[string]bool) cty.Value {
	var repeats []repeat
	_, _ = d.Quietly(func() cty.Value {
		repeats, _ = d.repeats(blocks, bound)
		return cty.NilVal
	})
	var objects []cty.Value
	for _, r := range repeats {
		objects = append(objects, d.looseBody(r.block.Body, prefix, r.scope, names))
	}
	return cty.TupleVal(objects)
}

// looseBody notes in names the dotted name of each block that it meets.
func (d *decoder) looseBody(body *hclsyntax.Body, prefix string, bound *eval.Scope, names map[string]bool) cty.Value {
	d.Spend(len(body.Blocks), body.SrcRange)
	members, nested := map[string]cty.Value{}, map[string][]*hclsyntax.Block{}
	for _, name := range jsonv.Keys(body.Attributes) {
		members[name] = d.loosely(body.Attributes[name].Expr, bound)
	}
	for _, block := range body.Blocks {
		name, _ := blockName(block)
		nested[name], names[prefix+name] = append(nested[name], block), true
	}
	for _, name := range jsonv.Keys(nested) {
		members[name] = d.looseRepeats(nested[name], prefix+name+".", bound, names)
	}
	return cty.ObjectVal(members)
}
