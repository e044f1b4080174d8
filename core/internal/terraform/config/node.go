package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// node joins one value of the resource to the text that gave it. Its children are found on demand.
type node struct {
	parent *node
	// step leads here from the parent. In a set its key is the position as written.
	step cty.PathStep

	// whole covers the value with its name, and is empty for one that is not written in place.
	whole, name hcl.Range
	// expr is set for a value written in place, block for one block, and blocks for all of a name.
	expr   hclsyntax.Expression
	block  *hclsyntax.Block
	blocks []*hclsyntax.Block
	// generated marks a block made by a dynamic block, whose text serves its siblings too.
	generated bool

	opened   bool
	members  map[string]*node
	elements []*node

	// value is kept for the elements of a set, and byHash finds them by it.
	value  cty.Value
	isSet  bool
	byHash map[int][]*node

	// placeholder is true when the value is one, and tainted when one is at or under it.
	placeholder, tainted bool
}

func (n *node) written() bool { return !n.whole.Empty() }

// container returns the literal object or tuple that n's expression comes down to, or nil.
func (n *node) container() hclsyntax.Expression {
	for x := n.expr; ; {
		switch inner := x.(type) {
		case *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr:
			return x
		case *hclsyntax.ParenthesesExpr:
			x = inner.Expression
		case *hclsyntax.FunctionCallExpr:
			// toset reorders its elements, so positions in its result say nothing about the text.
			if len(inner.Args) != 1 || inner.ExpandFinal || !slices.Contains([]string{"jsonencode", "tolist", "tomap", "sensitive"}, inner.Name) {
				return nil
			}
			x = inner.Args[0]
		default:
			return nil
		}
	}
}

// keyName returns the name of an object's item, when it is written as a constant.
func keyName(key hclsyntax.Expression) (string, bool) {
	wrapper, ok := key.(*hclsyntax.ObjectConsKeyExpr)
	if !ok || wrapper.ForceNonLiteral {
		return "", false
	}
	if name := hcl.ExprAsKeyword(wrapper.Wrapped); name != "" {
		return cty.NormalizeString(name), true
	}
	x := wrapper.Wrapped
	if template, ok := x.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		x = template.Parts[0]
	}
	if constant, ok := x.(*hclsyntax.LiteralValueExpr); ok && !constant.Val.IsNull() {
		return eval.Text(constant.Val), true
	}
	return "", false
}

// open makes a child for each member and element that is written in place.
func (n *node) open() {
	if n.opened {
		return
	}
	n.opened = true
	if n.block != nil {
		n.openBody()
	}
	switch x := n.container().(type) {
	case *hclsyntax.ObjectConsExpr:
		for _, item := range x.Items {
			if name, ok := keyName(item.KeyExpr); ok {
				child := n.member(name)
				child.name, child.expr = item.KeyExpr.Range(), item.ValueExpr
				child.whole = hcl.RangeBetween(child.name, item.ValueExpr.Range())
			}
		}
	case *hclsyntax.TupleConsExpr:
		for i, element := range x.Exprs {
			child := n.element(i)
			child.whole, child.expr = element.Range(), element
		}
	}
}

func (n *node) openBody() {
	for name, a := range n.block.Body.Attributes {
		child := n.member(name)
		child.whole, child.name, child.expr = a.SrcRange, a.NameRange, a.Expr
	}
	for _, block := range n.block.Body.Blocks {
		name, at := blockName(block)
		child := n.member(name)
		if child.blocks = append(child.blocks, block); !child.written() {
			child.whole, child.name = block.Range(), at
		} else if child.expr == nil {
			child.whole.End = block.Range().End
		}
	}
}

// blockName returns the attribute that a nested block sets, and where that is written.
func blockName(block *hclsyntax.Block) (string, hcl.Range) {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0], block.LabelRanges[0]
	}
	return block.Type, block.TypeRange
}

// member returns the child of that name, adding it if it is not written in place.
func (n *node) member(name string) *node {
	n.open()
	if n.members[name] == nil {
		if n.members == nil {
			n.members = map[string]*node{}
		}
		n.members[name] = &node{parent: n, step: cty.GetAttrStep{Name: name}}
	}
	return n.members[name]
}

// key is member for a map.
func (n *node) key(name string) *node {
	child := n.member(name)
	child.step = cty.IndexStep{Key: cty.StringVal(name)}
	return child
}

// element returns the child at a position, adding it if it is not written in place.
func (n *node) element(i int) *node {
	n.open()
	for len(n.elements) <= i {
		n.elements = append(n.elements, &node{parent: n, step: values.IndexStep(len(n.elements))})
	}
	return n.elements[i]
}

func (n *node) taint() {
	for ; n != nil && !n.tainted; n = n.parent {
		n.tainted = true
	}
}

func (n *node) path() cty.Path {
	var path cty.Path
	for ; n.parent != nil; n = n.parent {
		if n.parent.isSet && n.value.Type() != cty.NilType {
			path = append(path, cty.IndexStep{Key: n.value})
		} else {
			path = append(path, n.step)
		}
	}
	slices.Reverse(path)
	return path
}

// stepName returns the attribute name or map key of a step.
func stepName(step cty.PathStep) (string, bool) {
	switch step := step.(type) {
	case cty.GetAttrStep:
		return step.Name, true
	case cty.IndexStep:
		if step.Key.Type() == cty.String && step.Key.IsKnown() && !step.Key.IsNull() {
			return step.Key.AsString(), true
		}
	}
	return "", false
}

// child follows one step, or returns nil.
func (n *node) child(step cty.PathStep) *node {
	n.open()
	index, indexed := step.(cty.IndexStep)
	if indexed && n.isSet {
		return n.setElement(index.Key)
	}
	if name, ok := stepName(step); ok {
		return n.members[name]
	}
	if key := index.Key; key.Type() == cty.Number && key.IsKnown() && !key.IsNull() {
		if i, _ := key.AsBigFloat().Int64(); i >= 0 && i < int64(len(n.elements)) {
			return n.elements[i]
		}
	}
	return nil
}

func (n *node) setElement(v cty.Value) *node {
	if n.byHash == nil {
		n.byHash = map[int][]*node{}
		for _, element := range n.elements {
			if element.value.Type() != cty.NilType {
				hash := element.value.Hash()
				n.byHash[hash] = append(n.byHash[hash], element)
			}
		}
	}
	for _, element := range n.byHash[v.Hash()] {
		if element.value.RawEquals(v) {
			return element
		}
	}
	return nil
}

// find follows path as far as it can, and returns the steps that are left.
func (n *node) find(path cty.Path) (*node, cty.Path) {
	for i, step := range path {
		child := n.child(step)
		if child == nil {
			return n, path[i:]
		}
		n = child
	}
	return n, nil
}

// nearest returns the innermost node at or above n that is written in place.
func (n *node) nearest() *node {
	for !n.written() {
		n = n.parent
	}
	return n
}
