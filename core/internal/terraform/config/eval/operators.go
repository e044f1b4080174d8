package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// callSteps is the cost of a call through cty's function machinery.
const callSteps = 4

var symbols = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpNegate: "-",
	hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
}

func (e *Evaluator) unary(x *hclsyntax.UnaryOpExpr, s *Scope) cty.Value {
	v := e.Value(x.Val, s)
	if Failed(v) {
		return v
	}
	if e.Weigh(v, x.SrcRange).Placeholder {
		return e.Unknown(symbols[x.Op]+describe(v), v)
	}
	CheckNumeric(v, x.SrcRange)
	e.Spend(callSteps, x.SrcRange)
	ready := *x
	ready.Val = literal(v, x.Val)
	return e.take(ready.Value(nil))
}

func (e *Evaluator) binary(x *hclsyntax.BinaryOpExpr, s *Scope) cty.Value {
	left := e.Value(x.LHS, s)
	if Failed(left) {
		return left
	}
	logical := x.Op == hclsyntax.OpLogicalAnd || x.Op == hclsyntax.OpLogicalOr
	decisive := cty.BoolVal(x.Op == hclsyntax.OpLogicalOr)
	if logical && left.RawEquals(decisive) {
		return decisive
	}
	right, diagnostics := e.attempt(x.RHS, s)
	if logical && right.RawEquals(decisive) && (left.Type() == cty.Bool || isWhole(left)) {
		return decisive
	}
	if Failed(e.take(right, diagnostics)) {
		return cty.DynamicVal
	}
	equality := x.Op == hclsyntax.OpEqual || x.Op == hclsyntax.OpNotEqual
	if equality && (left.IsNull() || right.IsNull()) {
		for _, side := range []cty.Value{left, right} {
			// Text around a placeholder makes it a string, and a resource is never null.
			if expr, whole := Whole(side); whole && !e.names.IsResource(expr) {
				e.Assume(side, "is taken not to be null", x.SrcRange)
			}
		}
		return cty.BoolVal((left.IsNull() == right.IsNull()) == (x.Op == hclsyntax.OpEqual))
	}
	if e.Weigh(cty.TupleVal([]cty.Value{left, right}), x.SrcRange).Placeholder {
		if x.Op == hclsyntax.OpNotEqual {
			// As the negation of an equality, it gets the opposite made-up value.
			return e.Unknown("!("+describe(left)+" == "+describe(right)+")", left, right)
		}
		return e.Unknown("("+describe(left)+" "+symbols[x.Op]+" "+describe(right)+")", left, right)
	}
	if !equality {
		CheckNumeric(left, x.LHS.Range())
		CheckNumeric(right, x.RHS.Range())
	}
	e.Spend(callSteps, x.SrcRange)
	ready := *x
	ready.LHS, ready.RHS = literal(left, x.LHS), literal(right, x.RHS)
	v := e.take(e.withoutTraces(ready.Value(nil)))
	if values.Present(v) && v.Type() == cty.Number {
		checkNumber(v, x.SrcRange)
	}
	return v
}

func (e *Evaluator) conditional(x *hclsyntax.ConditionalExpr, s *Scope) cty.Value {
	condition := e.Value(x.Condition, s)
	if Failed(condition) {
		return condition
	}
	e.Weigh(condition, x.Condition.Range())
	yes, yesDiagnostics := e.attempt(x.TrueResult, s)
	no, noDiagnostics := e.attempt(x.FalseResult, s)
	weight := e.Weigh(cty.TupleVal([]cty.Value{yes, no}), x.SrcRange)
	if holdsPlaceholder(condition) {
		if !Failed(yes) && yes.RawEquals(no) {
			return yes
		}
		return e.Unknown("("+describe(condition)+" ? "+describe(yes)+" : "+describe(no)+")", condition, yes, no)
	}

	ready := *x
	ready.Condition = literal(condition, x.Condition)
	choose := func(yes, no cty.Value) (cty.Value, hcl.Diagnostics) {
		ready.TrueResult, ready.FalseResult = literal(yes, x.TrueResult), literal(no, x.FalseResult)
		return e.withoutTraces(ready.Value(nil))
	}
	taken := e.take(choose(cty.True, cty.False))
	if Failed(taken) {
		return taken
	}
	chosen, diagnostics, other := yes, yesDiagnostics, no
	if taken.False() {
		chosen, diagnostics, other = no, noDiagnostics, yes
	}
	// A placeholder has no type of its own, so there is nothing to agree on.
	if Failed(chosen) || Failed(other) || weight.Placeholder || yes.Type().Equals(no.Type()) ||
		other.Type() == cty.DynamicPseudoType {
		return e.take(chosen, diagnostics)
	}
	e.spendOnUnifying(weight, x.SrcRange)
	return e.take(choose(yes, no))
}
