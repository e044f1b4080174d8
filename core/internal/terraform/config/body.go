package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// What Terraform itself reads in a resource block, and keeps from the provider.
var (
	metaArguments = []string{"count", "for_each", "provider", "depends_on"}
	metaBlocks    = []string{"lifecycle", "connection", "provisioner"}
)

// strangerSteps is the cost of an unknown name, for each name that it is compared with.
const strangerSteps = 4

// body decodes the block of n.
func (d *decoder) body(n *node, s *schema.Object, scope *eval.Scope) cty.Value {
	body := n.block.Body
	d.Spend(len(s.Attributes)+len(body.Attributes)+len(body.Blocks), n.block.DefRange())
	own := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: n.block.DefRange()}
	for name, a := range body.Attributes {
		if n.parent != nil || !slices.Contains(metaArguments, name) {
			own.Attributes[name] = a
		}
	}
	for _, block := range body.Blocks {
		if n.parent != nil || !slices.Contains(metaBlocks, block.Type) {
			own.Blocks = append(own.Blocks, block)
		}
	}
	d.checkNames(n, own, s, scope)

	values := make(map[string]cty.Value, len(s.Attributes))
	for _, a := range s.Attributes {
		switch given := own.Attributes[a.Name]; {
		case a.Block:
			values[a.Name] = d.blocks(n.member(a.Name), a, scope)
		case given != nil:
			values[a.Name] = d.attribute(n.member(a.Name), a, scope)
		case takesBlocks(n, s, a):
			values[a.Name] = d.blocks(n.member(a.Name), asBlock(a), scope)
		default:
			values[a.Name] = cty.NullVal(a.Type)
		}
		if n.parent == nil {
			d.noteGuesses(a.Name)
		}
	}
	return cty.ObjectVal(values)
}

// takesBlocks reports whether n sets a with blocks, which Terraform allows for a plain list or set
// of objects in a schema that the legacy SDK could have made.
func takesBlocks(n *node, s *schema.Object, a *schema.Attribute) bool {
	n.open()
	child := n.members[a.Name]
	return child != nil && child.expr == nil && len(child.blocks) > 0 && holdsObjects(a) &&
		!slices.ContainsFunc(s.Attributes, func(a *schema.Attribute) bool { return a.Nested != nil && !a.Block })
}

func holdsObjects(a *schema.Attribute) bool {
	return a.Nested == nil && (a.Type.IsListType() || a.Type.IsSetType()) && a.Type.ElementType().IsObjectType()
}

// asBlock describes a plain list or set of objects as a block whose arguments are all optional.
func asBlock(a *schema.Attribute) *schema.Attribute {
	var members []*schema.Attribute
	for name, t := range a.Type.ElementType().AttributeTypes() {
		members = append(members, &schema.Attribute{Name: name, Type: t, Optional: true})
	}
	block := &schema.Attribute{Name: a.Name, Type: a.Type, Block: true, Nesting: schema.List, Nested: schema.NewObject(members)}
	if a.Type.IsSetType() {
		block.Nesting = schema.Set
	}
	return block
}

// checkNames has hcl report what is missing from a body and what does not belong in it.
func (d *decoder) checkNames(n *node, own *hclsyntax.Body, s *schema.Object, scope *eval.Scope) {
	expected := &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "dynamic", LabelNames: []string{"type"}}}}
	isBlock := func(a *schema.Attribute) bool { return a != nil && (a.Block || takesBlocks(n, s, a)) }
	for _, a := range s.Attributes {
		if isBlock(a) {
			expected.Blocks = append(expected.Blocks, hcl.BlockHeaderSchema{Type: a.Name, LabelNames: labelNames(a)})
		} else {
			expected.Attributes = append(expected.Attributes, hcl.AttributeSchema{Name: a.Name, Required: a.Required})
		}
	}
	stranger := func(name string, at hcl.Range) {
		d.Spend(strangerSteps*len(s.Attributes)*(1+len(name)/32), at)
	}
	for _, name := range jsonv.Keys(own.Attributes) {
		given := own.Attributes[name]
		if a := s.Get(name); a == nil {
			stranger(name, given.NameRange)
			d.noteStray(n.member(name), name, false)
		} else if a.Block {
			d.noteMisshapen(n.member(name), Misshapen{Got: d.loosely(given.Expr, scope), Want: a.Type, AsArgument: true})
		}
	}
	for _, block := range own.Blocks {
		name, at := blockName(block)
		a, child := s.Get(name), n.member(name)
		if isBlock(a) || name == "dynamic" {
			continue
		}
		stranger(name, at)
		if block.Type == "dynamic" {
			d.Fail(at, "Unsupported block type", fmt.Sprintf("Blocks of type %q are not expected here.", name))
		}
		if block != child.blocks[0] {
			continue
		}
		if a == nil {
			d.noteStray(child, name, false)
		} else {
			d.noteMisshapen(child, Misshapen{Got: d.looseBlocks(child.blocks, a, scope), Want: a.Type, AsBlock: true})
		}
	}
	_, diagnostics := own.Content(expected)
	for _, found := range diagnostics {
		if found.Subject.Empty() {
			found.Subject = &own.SrcRange
		}
	}
	d.Diagnostics = append(d.Diagnostics, diagnostics...)
}

func labelNames(a *schema.Attribute) []string {
	if a.Nesting == schema.Map {
		return []string{"key"}
	}
	return nil
}

func (d *decoder) attribute(n *node, a *schema.Attribute, scope *eval.Scope) cty.Value {
	v := d.Value(n.expr, scope)
	if eval.Failed(v) {
		return cty.NullVal(a.Type)
	}
	d.Weigh(v, n.expr.Range())
	converted, wrong := d.convert(n, v, targetOf(a))
	if wrong != nil {
		d.Fail(n.expr.Range(), "Incorrect attribute value type", fmt.Sprintf("Inappropriate value for attribute %q: %s.", a.Name, wrong.text))
	}
	return converted
}
