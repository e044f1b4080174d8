package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// traceSteps is the cost of a call that panics, as cty then records the Go stack.
const traceSteps = 5000

// builtin is one of Terraform's functions.
type builtin struct {
	function.Function
	tolerance tolerance
	// first sees the arguments before they are weighed. It may answer, charging for itself, or rewrite them.
	first func(c *call) (cty.Value, bool)
	// cost charges for work that is not in proportion to the converted arguments.
	cost func(c *call)
}

// tolerance says which placeholders a function can work with. Any other makes its result one.
type tolerance int

const (
	// opaque functions look inside strings, so they can work with none.
	opaque tolerance = iota
	// searching functions can say that something is there, but not that it is missing.
	searching
	// carrying functions move those inside their arguments about.
	carrying
	// transparent functions also take one as a whole argument.
	transparent
)

// call is a function call whose arguments have been evaluated.
type call struct {
	*Evaluator
	name string
	args []cty.Value
	at   hcl.Range
}

func (c *call) spend(steps int) { c.Spend(steps, c.at) }

// text returns argument i if it is a string, and otherwise "".
func (c *call) text(i int) string {
	if i < len(c.args) && isString(c.args[i]) {
		return c.args[i].AsString()
	}
	return ""
}

func (c *call) placeholder() cty.Value {
	c.Weigh(cty.TupleVal(c.args), c.at)
	return c.Unknown(c.name+"("+describe(c.args...)+")", c.args...)
}

func (e *Evaluator) call(x *hclsyntax.FunctionCallExpr, s *Scope) cty.Value {
	c := &call{Evaluator: e, name: strings.TrimPrefix(x.Name, "core::"), at: x.Range()}
	if c.name == "try" || c.name == "can" {
		return c.try(x.Args, s)
	}
	if c.name == "ephemeralasnull" && len(x.Args) == 1 && !x.ExpandFinal {
		return e.withoutEphemerals(x.Args[0], s)
	}
	c.spend(len(x.Name) / bytesPerStep)
	f, known := builtins()[c.name]
	if !known && slices.Contains(heavy, c.name) {
		panic(fault.Omitted{})
	}
	if !known && !isExternal(c.name) {
		return e.unknownFunction(x)
	}
	var ok bool
	if c.args, ok = e.values(x.Args, s); !ok {
		return cty.DynamicVal
	}
	ready := *x
	if last := len(c.args) - 1; x.ExpandFinal && isSequence(c.args[last]) {
		e.Weigh(c.args[last], c.at)
		c.args, ready.ExpandFinal = append(c.args[:last:last], c.args[last].AsValueSlice()...), false
	} else if x.ExpandFinal && holdsPlaceholder(c.args[last]) {
		ready.ExpandFinal = false
	}
	if !known {
		return c.placeholder()
	}
	if f.first != nil && !ready.ExpandFinal {
		if v, ok := f.first(c); ok {
			return v
		}
	}
	if !e.Weigh(cty.TupleVal(c.args), c.at).Placeholder {
		return c.run(f, &ready)
	}
	if f.tolerance != opaque && (f.tolerance == transparent || !slices.ContainsFunc(c.args, isWhole)) {
		// A failure may be the placeholder's doing, so it is not reported.
		if v, _ := e.Quietly(func() cty.Value { return c.run(f, &ready) }); !Failed(v) && (f.tolerance != searching || v.True()) {
			return v
		}
	}
	return c.placeholder()
}

// run has hcl make the call. x is a copy that it may change.
func (c *call) run(f builtin, x *hclsyntax.FunctionCallExpr) cty.Value {
	c.spend(2*callSteps + len(c.args)*callSteps)
	written, params := x.Args, f.Params()
	x.Args = make([]hclsyntax.Expression, len(c.args))
	for i := range c.args {
		origin, param := written[min(i, len(written)-1)], f.VarParam()
		if i < len(params) {
			param = &params[i]
		}
		if param != nil && (!x.ExpandFinal || i < len(c.args)-1) {
			if converted, err := c.Convert(c.args[i], param.Type, origin.Range()); err == nil {
				c.args[i] = converted
			}
		}
		x.Args[i] = literal(c.args[i], origin)
	}
	if f.cost != nil {
		f.cost(c)
	}
	v, diagnostics := c.withoutTraces(x.Value(&hcl.EvalContext{Functions: map[string]function.Function{x.Name: f.Function}}))
	if diagnostics.HasErrors() {
		return c.take(v, diagnostics)
	}
	if c.Weigh(v, c.at).unknown {
		// cty answers unknown, and not with an error, to some calls with an untyped null.
		return c.Fail(c.at, "Invalid function argument", fmt.Sprintf("Call to function %q failed: an argument must not be null.", x.Name))
	}
	return v
}

func (c *call) try(candidates []hclsyntax.Expression, s *Scope) cty.Value {
	switch {
	case c.name == "try" && len(candidates) == 0:
		return c.Fail(c.at, "Error in function call", `Call to function "try" failed: at least one argument is required.`)
	case c.name == "can" && len(candidates) == 0:
		return c.Fail(c.at, "Not enough function arguments", `Function "can" expects 1 argument(s). Missing value for "expression".`)
	case c.name == "can" && len(candidates) > 1:
		return c.Fail(c.at, "Too many function arguments", `Function "can" expects only 1 argument(s).`)
	}
	var reasons strings.Builder
	for _, x := range candidates {
		v, diagnostics := c.attempt(x, s)
		switch {
		case c.name == "can" && isWhole(v):
			c.args = []cty.Value{v}
			return c.placeholder()
		case c.name == "can":
			return cty.BoolVal(!Failed(v))
		case !Failed(v):
			return v
		}
		for _, d := range diagnostics {
			c.spend(len(d.Detail) / bytesPerStep)
			fmt.Fprintf(&reasons, "- %s (at %s)\n  %s\n", d.Summary, d.Subject, d.Detail)
		}
	}
	return c.Fail(c.at, "Error in function call", `Call to function "try" failed: no expression succeeded:`+"\n"+reasons.String()+"\nAt least one expression must produce a successful result.")
}

func (e *Evaluator) unknownFunction(x *hclsyntax.FunctionCallExpr) cty.Value {
	detail := fmt.Sprintf("There is no function named %q.", x.Name)
	names := slices.Concat(jsonv.Keys(builtins()), external, heavy, []string{"can", "try"})
	slices.Sort(names)
	names = slices.Compact(names)
	e.Spend(4*len(names), x.NameRange)
	if near := source.Nearest(x.Name, names); near != "" {
		detail += fmt.Sprintf(" Did you mean %q?", near)
	}
	return e.Fail(x.NameRange, "Call to unknown function", detail)
}

// withoutTraces removes the Go stack that cty puts in the error of a function that panicked.
func (e *Evaluator) withoutTraces(v cty.Value, diagnostics hcl.Diagnostics) (cty.Value, hcl.Diagnostics) {
	for _, d := range diagnostics {
		if before, _, found := strings.Cut(d.Detail, "panic in function implementation"); found {
			e.Spend(traceSteps, *d.Subject)
			d.Detail = before + "it has no result for these arguments."
		}
	}
	return v, diagnostics
}

// withoutEphemerals makes null each part of an expression that uses an ephemeral value.
func (e *Evaluator) withoutEphemerals(x hclsyntax.Expression, s *Scope) cty.Value {
	each := func(part hclsyntax.Expression) hclsyntax.Expression {
		return literal(e.withoutEphemerals(part, s), part)
	}
	before := e.Ephemerals
	defer func() { e.Ephemerals = before }()
	switch x := x.(type) {
	case *hclsyntax.TupleConsExpr:
		tuple := hclsyntax.TupleConsExpr{SrcRange: x.SrcRange}
		for _, element := range x.Exprs {
			tuple.Exprs = append(tuple.Exprs, each(element))
		}
		return e.Value(&tuple, s)
	case *hclsyntax.ObjectConsExpr:
		object := hclsyntax.ObjectConsExpr{SrcRange: x.SrcRange}
		for _, item := range x.Items {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: item.KeyExpr, ValueExpr: each(item.ValueExpr)})
		}
		return e.Value(&object, s)
	}
	v := e.Value(x, s)
	if e.Ephemerals > before && !Failed(v) {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return v
}
