package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// graft copies a syntax tree with one node replaced, and moves what follows that node. Earlier results
// still point into the old tree, so it stays as it is. Copying by reflection costs nearly a whole parse.
type graft struct {
	old, fresh       hclsyntax.Node
	oldEnd, freshEnd hcl.Pos
	// symbols holds the copy of each splat's symbol, which hcl tells by its address.
	symbols map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr
	// isIncomplete is true once it has met a kind of node that it cannot copy.
	isIncomplete bool
}

func (g *graft) body(b *hclsyntax.Body) *hclsyntax.Body {
	attributes := make(hclsyntax.Attributes, len(b.Attributes))
	for name, a := range b.Attributes {
		a = new(*a)
		a.Expr, attributes[name] = g.expression(a.Expr), a
		g.move(&a.SrcRange, &a.NameRange, &a.EqualsRange)
	}
	b = new(*b)
	b.Attributes, b.Blocks = attributes, copyEach(b.Blocks, g.block)
	g.move(&b.SrcRange, &b.EndRange)
	return b
}

func (g *graft) block(b *hclsyntax.Block) *hclsyntax.Block {
	if b == g.old {
		return g.fresh.(*hclsyntax.Block)
	}
	b = new(*b)
	b.Body, b.LabelRanges = g.body(b.Body), copyEach(b.LabelRanges, g.moved)
	g.move(&b.TypeRange, &b.OpenBraceRange, &b.CloseBraceRange)
	return b
}

func (g *graft) expression(x hclsyntax.Expression) hclsyntax.Expression {
	if x == g.old {
		return g.fresh.(hclsyntax.Expression)
	}
	switch x := x.(type) {
	case nil:
		return nil
	case *hclsyntax.LiteralValueExpr:
		x = new(*x)
		g.move(&x.SrcRange)
		return x
	case *hclsyntax.TemplateExpr:
		x = new(*x)
		x.Parts, x.SrcRange = copyEach(x.Parts, g.expression), g.moved(x.SrcRange)
		return x
	case *hclsyntax.TemplateWrapExpr:
		x = new(*x)
		x.Wrapped, x.SrcRange = g.expression(x.Wrapped), g.moved(x.SrcRange)
		return x
	case *hclsyntax.TemplateJoinExpr:
		return &hclsyntax.TemplateJoinExpr{Tuple: g.expression(x.Tuple)}
	case *hclsyntax.TupleConsExpr:
		x = new(*x)
		x.Exprs = copyEach(x.Exprs, g.expression)
		g.move(&x.SrcRange, &x.OpenRange)
		return x
	case *hclsyntax.ObjectConsExpr:
		x = new(*x)
		x.Items = copyEach(x.Items, g.item)
		g.move(&x.SrcRange, &x.OpenRange)
		return x
	case *hclsyntax.ObjectConsKeyExpr:
		x = new(*x)
		x.Wrapped = g.expression(x.Wrapped)
		return x
	case *hclsyntax.ScopeTraversalExpr:
		x = new(*x)
		x.Traversal, x.SrcRange = copyEach(x.Traversal, g.step), g.moved(x.SrcRange)
		return x
	case *hclsyntax.RelativeTraversalExpr:
		x = new(*x)
		x.Source, x.Traversal, x.SrcRange = g.expression(x.Source), copyEach(x.Traversal, g.step), g.moved(x.SrcRange)
		return x
	case *hclsyntax.IndexExpr:
		x = new(*x)
		x.Collection, x.Key = g.expression(x.Collection), g.expression(x.Key)
		g.move(&x.SrcRange, &x.OpenRange, &x.BracketRange)
		return x
	case *hclsyntax.SplatExpr:
		x = new(*x)
		x.Source, x.Each, x.Item = g.expression(x.Source), g.expression(x.Each), g.symbol(x.Item)
		g.move(&x.SrcRange, &x.MarkerRange)
		return x
	case *hclsyntax.AnonSymbolExpr:
		return g.symbol(x)
	case *hclsyntax.ParenthesesExpr:
		x = new(*x)
		x.Expression, x.SrcRange = g.expression(x.Expression), g.moved(x.SrcRange)
		return x
	case *hclsyntax.UnaryOpExpr:
		x = new(*x)
		x.Val = g.expression(x.Val)
		g.move(&x.SrcRange, &x.SymbolRange)
		return x
	case *hclsyntax.BinaryOpExpr:
		x = new(*x)
		x.LHS, x.RHS, x.SrcRange = g.expression(x.LHS), g.expression(x.RHS), g.moved(x.SrcRange)
		return x
	case *hclsyntax.ConditionalExpr:
		x = new(*x)
		x.Condition, x.TrueResult, x.FalseResult = g.expression(x.Condition), g.expression(x.TrueResult), g.expression(x.FalseResult)
		g.move(&x.SrcRange)
		return x
	case *hclsyntax.FunctionCallExpr:
		x = new(*x)
		x.Args = copyEach(x.Args, g.expression)
		g.move(&x.NameRange, &x.OpenParenRange, &x.CloseParenRange)
		return x
	case *hclsyntax.ForExpr:
		x = new(*x)
		x.CollExpr, x.CondExpr = g.expression(x.CollExpr), g.expression(x.CondExpr)
		x.KeyExpr, x.ValExpr = g.expression(x.KeyExpr), g.expression(x.ValExpr)
		g.move(&x.SrcRange, &x.OpenRange, &x.CloseRange)
		return x
	}
	g.isIncomplete = true
	return x
}

func (g *graft) item(item hclsyntax.ObjectConsItem) hclsyntax.ObjectConsItem {
	item.KeyExpr, item.ValueExpr = g.expression(item.KeyExpr), g.expression(item.ValueExpr)
	return item
}

func (g *graft) symbol(x *hclsyntax.AnonSymbolExpr) *hclsyntax.AnonSymbolExpr {
	if g.symbols[x] == nil {
		g.symbols[x] = &hclsyntax.AnonSymbolExpr{SrcRange: g.moved(x.SrcRange)}
	}
	return g.symbols[x]
}

func (g *graft) step(step hcl.Traverser) hcl.Traverser {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		g.move(&step.SrcRange)
		return step
	case hcl.TraverseAttr:
		g.move(&step.SrcRange)
		return step
	case hcl.TraverseIndex:
		g.move(&step.SrcRange)
		return step
	}
	g.isIncomplete = true
	return step
}

func (g *graft) move(ranges ...*hcl.Range) {
	for _, r := range ranges {
		*r = g.moved(*r)
	}
}

func (g *graft) moved(r hcl.Range) hcl.Range {
	for _, p := range [...]*hcl.Pos{&r.Start, &r.End} {
		if p.Byte < g.oldEnd.Byte {
			continue
		}
		if p.Line == g.oldEnd.Line {
			p.Column += g.freshEnd.Column - g.oldEnd.Column
		}
		p.Line += g.freshEnd.Line - g.oldEnd.Line
		p.Byte += g.freshEnd.Byte - g.oldEnd.Byte
	}
	return r
}

func copyEach[S ~[]E, E any](all S, copyOne func(E) E) S {
	all = slices.Clone(all)
	for i := range all {
		all[i] = copyOne(all[i])
	}
	return all
}
