package eval

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func (e *Evaluator) call(x *hclsyntax.FunctionCallExpr, s *Scope) cty.Value {
	args, ok := e.values(x.Args, s)
	if !ok {
		return cty.DynamicVal
	}
	e.Weigh(cty.TupleVal(args), x.Range())
	if x.Name != "jsonencode" {
		return Placeholder(x.Name + "(" + describe(args...) + ")")
	}
	ready := *x
	ready.Args = nil
	for i, v := range args {
		ready.Args = append(ready.Args, literal(v, x.Args[i]))
	}
	return e.take(withoutTraces(ready.Value(&hcl.EvalContext{Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}})))
}

// withoutTraces removes the Go stack that cty puts in the error of a function that panicked.
func withoutTraces(v cty.Value, diagnostics hcl.Diagnostics) (cty.Value, hcl.Diagnostics) {
	for _, d := range diagnostics {
		if before, _, found := strings.Cut(d.Detail, "panic in function implementation"); found {
			d.Detail = before + "it has no result for these arguments."
		}
	}
	return v, diagnostics
}
