// Package eval evaluates Terraform expressions within a budget, and stands placeholders in for
// what cannot be known here.
//
// It walks the syntax tree itself, so that it can charge for each step before taking it. Each
// operation is then handed to hcl with its operands as literals, which keeps hcl's results and
// diagnostics.
package eval

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Names gives meaning to references.
type Names interface {
	// Resolve evaluates the start of a reference, and returns the steps that it did not use.
	Resolve(reference hcl.Traversal) (cty.Value, hcl.Traversal)
	// Member returns an attribute of the thing that a placeholder names, if that can be told.
	Member(expr, name string) (cty.Value, bool)
	// IsResource reports whether a placeholder names a resource or a data source.
	IsResource(expr string) bool
	// Given returns the value that the user gives in place of a placeholder.
	Given(expr string) (cty.Value, bool)
	// Files returns what the file functions read, or nil where there are none.
	Files() Files
}

// Scope is a chain of names bound by for expressions, dynamic blocks, count and for_each. The nil
// Scope is empty.
type Scope struct {
	name   string
	value  cty.Value
	parent *Scope
}

// With returns a scope that also binds name.
func (s *Scope) With(name string, value cty.Value) *Scope { return &Scope{name, value, s} }

func (s *Scope) find(name string) (cty.Value, bool) {
	for ; s != nil; s = s.parent {
		if s.name == name {
			return s.value, true
		}
	}
	return cty.NilVal, false
}

// Evaluator works within a budget. Its methods must run inside Guard. A value that it returns is either
// wholly known or Failed, and in that case Diagnostics says why.
type Evaluator struct {
	Diagnostics hcl.Diagnostics
	Guesses     []Guess
	// Ephemerals counts the uses of ephemeral values. Names keeps it.
	Ephemerals int

	names                Names
	spent, budget, depth int
	// openKeys is true once some map has a placeholder for a key. Until then none need be searched.
	openKeys bool
	// origins holds, for a placeholder that was worked out from others, what those stand for.
	origins map[string][]string
}

// New returns an Evaluator with a full budget.
func New(names Names) *Evaluator {
	return &Evaluator{names: names, budget: maxSteps, origins: map[string][]string{}}
}

// Restart begins other work, with a full budget.
func (e *Evaluator) Restart(names Names) {
	*e = Evaluator{names: names, budget: maxSteps, origins: e.origins, openKeys: e.openKeys}
}

// Within evaluates with other names.
func (e *Evaluator) Within(names Names, evaluate func() cty.Value) cty.Value {
	outer := e.names
	e.names = names
	defer func() { e.names = outer }()
	return evaluate()
}

// Failed reports whether v is the result of an evaluation that went wrong.
func Failed(v cty.Value) bool { return !v.IsKnown() }

// Fail records an error and returns a Failed value.
func (e *Evaluator) Fail(at hcl.Range, summary, detail string) cty.Value {
	e.Spend(errorSteps+len(detail)/bytesPerStep, at)
	e.Diagnostics = append(e.Diagnostics, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &at})
	return cty.DynamicVal
}

// Quietly runs evaluate, and returns its diagnostics instead of recording them.
func (e *Evaluator) Quietly(evaluate func() cty.Value) (cty.Value, hcl.Diagnostics) {
	outer := e.Diagnostics
	e.Diagnostics = nil
	v := evaluate()
	inner := e.Diagnostics
	e.Diagnostics = outer
	return v, inner
}

func (e *Evaluator) attempt(x hclsyntax.Expression, s *Scope) (cty.Value, hcl.Diagnostics) {
	return e.Quietly(func() cty.Value { return e.Value(x, s) })
}

// take records the outcome of a call into hcl.
func (e *Evaluator) take(v cty.Value, diagnostics hcl.Diagnostics) cty.Value {
	if diagnostics.HasErrors() {
		e.spent += errorSteps * len(diagnostics)
		e.Diagnostics = append(e.Diagnostics, diagnostics...)
		return cty.DynamicVal
	}
	return v
}

func literal(v cty.Value, of hclsyntax.Expression) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{Val: v, SrcRange: of.Range()}
}

// Value evaluates x. Parts of the result may be shared, so Weigh it before walking it.
func (e *Evaluator) Value(x hclsyntax.Expression, s *Scope) cty.Value {
	e.Spend(1, x.Range())
	if e.depth++; e.depth > maxDepth {
		Refuse(x.Range(), fmt.Sprintf("Expressions and the values they refer to nest more than %d deep.", maxDepth), "Shorten the chain of references.")
	}
	v := e.dispatch(x, s)
	e.depth--
	return v
}

func (e *Evaluator) dispatch(x hclsyntax.Expression, s *Scope) cty.Value {
	switch x := x.(type) {
	case *hclsyntax.ParenthesesExpr:
		return e.Value(x.Expression, s)
	case *hclsyntax.TemplateWrapExpr:
		return e.Value(x.Wrapped, s)
	case *hclsyntax.ScopeTraversalExpr:
		if v, ok := s.find(x.Traversal.RootName()); ok {
			return e.traverse(v, x.Traversal[1:])
		}
		e.Spend(2+(x.SrcRange.End.Byte-x.SrcRange.Start.Byte)/64, x.SrcRange)
		return e.traverse(e.names.Resolve(x.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		return e.traverse(e.Value(x.Source, s), x.Traversal)
	case *hclsyntax.IndexExpr:
		return e.index(e.Value(x.Collection, s), e.Value(x.Key, s), x.BracketRange)
	case *hclsyntax.SplatExpr:
		return e.splat(x, s)
	case *hclsyntax.AnonSymbolExpr:
		v, _ := s.find(splatItem)
		return v
	case *hclsyntax.TupleConsExpr:
		if values, ok := e.values(x.Exprs, s); ok {
			return cty.TupleVal(values)
		}
		return cty.DynamicVal
	case *hclsyntax.ObjectConsExpr:
		return e.object(x, s)
	case *hclsyntax.ObjectConsKeyExpr:
		if _, bare := x.Wrapped.(*hclsyntax.ScopeTraversalExpr); !x.ForceNonLiteral && (bare || hcl.ExprAsKeyword(x.Wrapped) != "") {
			return e.take(x.Value(nil))
		}
		return e.Value(x.Wrapped, s)
	case *hclsyntax.ForExpr:
		return e.comprehension(x, s)
	case *hclsyntax.TemplateExpr:
		return e.template(x, s)
	case *hclsyntax.TemplateJoinExpr:
		parts := e.Value(x.Tuple, s)
		if Failed(parts) {
			return parts
		}
		return e.join(parts.AsValueSlice(), func(int) hclsyntax.Expression { return x })
	case *hclsyntax.ConditionalExpr:
		return e.conditional(x, s)
	case *hclsyntax.BinaryOpExpr:
		return e.binary(x, s)
	case *hclsyntax.UnaryOpExpr:
		return e.unary(x, s)
	case *hclsyntax.FunctionCallExpr:
		return e.call(x, s)
	}
	return e.take(x.Value(nil))
}

func (e *Evaluator) values(xs []hclsyntax.Expression, s *Scope) ([]cty.Value, bool) {
	values, ok := make([]cty.Value, len(xs)), true
	for i, x := range xs {
		values[i] = e.Value(x, s)
		ok = ok && !Failed(values[i])
	}
	return values, ok
}

func (e *Evaluator) traverse(v cty.Value, steps hcl.Traversal) cty.Value {
	// Once the steps have entered a resource, path leads from it to v.
	var resource, path string
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseIndex:
			v, path = e.index(v, step.Key, step.SrcRange), path+"["+describe(step.Key)+"]"
		case hcl.TraverseAttr:
			e.Spend(1+len(step.Name)/bytesPerStep, step.SrcRange)
			if expr, whole := Whole(v); whole {
				resource, path = expr, ""
			}
			path += "." + step.Name
			switch member, ok := e.placeholderMember(v, step.Name, "."+step.Name, step.SrcRange); {
			case ok:
				v = member
			case resource != "" && isMapping(v) && !hasMember(v, step.Name) && e.names.IsResource(resource):
				v = e.Unknown(resource + path) // Its provider may add what its config does not set.
			case !Failed(v):
				v = e.take(hcl.GetAttr(v, step.Name, &step.SrcRange))
			}
		}
	}
	return v
}

func (e *Evaluator) index(collection, key cty.Value, at hcl.Range) cty.Value {
	if Failed(collection) || Failed(key) {
		return cty.DynamicVal
	}
	if e.Weigh(key, at).Placeholder {
		e.Weigh(collection, at)
		return e.Unknown(describe(collection)+"["+describe(key)+"]", collection, key)
	}
	if isString(key) {
		if member, ok := e.placeholderMember(collection, key.AsString(), "["+describe(key)+"]", at); ok {
			return member
		}
	} else if expr, ok := Whole(collection); ok {
		return e.member(expr, "["+describe(key)+"]")
	}
	if t := collection.Type(); t.IsListType() || t.IsTupleType() {
		CheckNumeric(key, at)
	}
	return e.take(hcl.Index(collection, key, &at))
}

// placeholderMember looks name up in a placeholder, or in a map that lacks it and was merged with one.
func (e *Evaluator) placeholderMember(v cty.Value, name, step string, at hcl.Range) (cty.Value, bool) {
	if expr, ok := Whole(v); ok {
		if member, ok := e.names.Member(expr, name); ok {
			return member, true
		}
		return e.member(expr, step), true
	}
	if !e.openKeys || !isMapping(v) || hasMember(v, name) {
		return v, false
	}
	e.spendOnKeys(v, at)
	if expr, ok := Open(v); ok {
		return e.member(expr, step), true
	}
	return v, false
}

func (e *Evaluator) object(x *hclsyntax.ObjectConsExpr, s *Scope) cty.Value {
	members, ok := make(map[string]cty.Value, len(x.Items)), true
	for _, item := range x.Items {
		key, v := e.Value(item.KeyExpr, s), e.Value(item.ValueExpr, s)
		if !Failed(key) && !isString(key) {
			e.Weigh(key, item.KeyExpr.Range())
			one := hclsyntax.ObjectConsExpr{Items: []hclsyntax.ObjectConsItem{{KeyExpr: literal(key, item.KeyExpr), ValueExpr: literal(cty.True, item.ValueExpr)}}}
			if Failed(e.take(one.Value(nil))) {
				key = cty.DynamicVal
			}
		}
		if ok = ok && !Failed(key) && !Failed(v); ok {
			name := Text(key)
			e.Spend(3+len(name)/bytesPerStep, x.SrcRange)
			members[name], e.openKeys = v, e.openKeys || isWhole(key)
		}
	}
	if !ok {
		return cty.DynamicVal
	}
	return cty.ObjectVal(members)
}

func (e *Evaluator) template(x *hclsyntax.TemplateExpr, s *Scope) cty.Value {
	if x.IsStringLiteral() {
		return x.Parts[0].(*hclsyntax.LiteralValueExpr).Val
	}
	parts, ok := e.values(x.Parts, s)
	if !ok {
		return cty.DynamicVal
	}
	return e.join(parts, func(i int) hclsyntax.Expression { return x.Parts[i] })
}

func (e *Evaluator) join(parts []cty.Value, origin func(int) hclsyntax.Expression) cty.Value {
	var b strings.Builder
	for i, part := range parts {
		x := origin(i)
		e.Weigh(part, x.Range())
		if part.IsNull() || !part.Type().IsPrimitiveType() {
			return e.take((&hclsyntax.TemplateExpr{Parts: []hclsyntax.Expression{literal(part, x)}}).Value(nil))
		}
		b.WriteString(Text(part))
		checkLength(b.Len(), x.Range())
	}
	return cty.StringVal(b.String())
}
