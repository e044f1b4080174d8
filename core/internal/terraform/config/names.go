package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// module evaluates what a file declares, on demand and once, under one budget.
type module struct {
	*eval.Evaluator
	file *File
	done map[string]evaluated
	// pending lists the names being evaluated, outermost first.
	pending []string
	// instances holds those that expressions have referred to, by their placeholder's expression.
	instances  map[string]instance
	expansions map[*hclsyntax.Block]expansion
}

type evaluated struct {
	value       cty.Value
	diagnostics hcl.Diagnostics
}

func newModule(f *File) *module {
	m := &module{file: f, done: map[string]evaluated{}, instances: map[string]instance{}, expansions: map[*hclsyntax.Block]expansion{}}
	m.Evaluator = eval.New(m)
	return m
}

// once evaluates a named value the first time it is needed, and refuses one that needs itself.
func (m *module) once(name string, at hcl.Range, evaluate func() cty.Value) cty.Value {
	o, ok := m.done[name]
	if !ok {
		if i := slices.Index(m.pending, name); i >= 0 {
			cycle := append(slices.Clone(m.pending[i:min(i+8, len(m.pending))]), name)
			eval.Refuse(at, fmt.Sprintf("`%s` depends on itself: `%s`.", name, strings.Join(cycle, "` → `")), "Break the cycle; Terraform refuses it too.")
		}
		m.pending = append(m.pending, name)
		o.value, o.diagnostics = m.Quietly(evaluate)
		m.pending = m.pending[:len(m.pending)-1]
		// Later uses repeat only the first error, or errors would double along with the references.
		m.done[name] = evaluated{o.value, o.diagnostics[:min(1, len(o.diagnostics))]}
	}
	m.Diagnostics = append(m.Diagnostics, o.diagnostics...)
	return o.value
}

// Resolve implements eval.Names. What the file does not declare is a placeholder, so that one
// resource can be pasted without the rest of its module.
func (m *module) Resolve(reference hcl.Traversal) (cty.Value, hcl.Traversal) {
	root, at := reference.RootName(), reference.SourceRange()
	length := 2
	if root == "data" || root == "ephemeral" {
		length = 3
	}
	parts := []string{root}
	for i := 1; i < length; i++ {
		if i >= len(reference) {
			return m.invalidReference(root, at), nil
		}
		step, ok := reference[i].(hcl.TraverseAttr)
		if !ok {
			return m.invalidReference(root, at), nil
		}
		parts = append(parts, step.Name)
	}
	address, name, rest := strings.Join(parts, "."), parts[1], reference[length:]
	switch block := m.file.declared[address]; {
	case root == "local" && m.file.locals[name] != nil:
		return m.once(address, at, func() cty.Value { return m.Value(m.file.locals[name].Expr, nil) }), rest
	case address == "path.module" || address == "path.root":
		return cty.StringVal("."), rest
	case block == nil:
		return eval.Placeholder(address), rest
	case block.Type == "variable":
		return m.once(address, at, func() cty.Value { return m.variable(block) }), rest
	default:
		return m.once(address, at, func() cty.Value { return m.resource(block) }), rest
	}
}

func (m *module) invalidReference(root string, at hcl.Range) cty.Value {
	detail := "A reference to a resource type must be followed by at least one attribute access, specifying the resource name."
	switch root {
	case "data":
		detail = `The "data" object must be followed by two attribute names: the data source type and the resource name.`
	case "var", "local", "each", "count", "path", "terraform", "module":
		detail = fmt.Sprintf("The %q object cannot be accessed directly. Instead, access one of its attributes.", root)
	}
	return m.Fail(at, "Invalid reference", detail)
}

func (m *module) variable(block *hclsyntax.Block) cty.Value {
	given, declared := block.Body.Attributes["default"], block.Body.Attributes["type"]
	if given == nil {
		return eval.Placeholder(addressOf(block))
	}
	v, at := m.Value(given.Expr, nil), given.Expr.Range()
	if declared == nil || eval.Failed(v) || m.Weigh(v, at).Placeholder {
		return v
	}
	want, defaults := m.constraint(declared.Expr)
	if want == cty.NilType {
		return cty.DynamicVal
	}
	if defaults != nil && !v.IsNull() {
		m.SpendOnEach(v, declared.Expr.Range())
		v = defaults.Apply(v)
		m.Weigh(v, at)
	}
	v, err := m.Convert(v, want, at)
	if err != nil {
		return m.Fail(at, "Invalid default value for variable", fmt.Sprintf("This default value is not compatible with the variable's type constraint: %s.", err))
	}
	return v
}

// constraint reads a variable's type. It returns cty.NilType for one that is not valid.
func (m *module) constraint(x hclsyntax.Expression) (cty.Type, *typeexpr.Defaults) {
	switch hcl.ExprAsKeyword(x) {
	case "list":
		return cty.List(cty.DynamicPseudoType), nil
	case "map":
		return cty.Map(cty.DynamicPseudoType), nil
	}
	// typeexpr evaluates and converts the defaults of optional attributes outside the budget, so
	// they are paid for here first.
	_ = hclsyntax.VisitAll(x, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && call.Name == "optional" && len(call.Args) == 2 {
			_, _ = m.Quietly(func() cty.Value {
				v := m.Value(call.Args[1], nil)
				m.Weigh(v, call.Range())
				if t, _, diagnostics := typeexpr.TypeConstraintWithDefaults(withoutDefaults(call.Args[0])); !diagnostics.HasErrors() {
					_, _ = m.Convert(v, t, call.Range())
				}
				return v
			})
		}
		return nil
	})
	t, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(x)
	if diagnostics.HasErrors() {
		m.Diagnostics = append(m.Diagnostics, diagnostics...)
		return cty.NilType, nil
	}
	return t, defaults
}

// withoutDefaults copies a type expression, leaving out the second argument of each optional.
func withoutDefaults(x hclsyntax.Expression) hclsyntax.Expression {
	switch x := x.(type) {
	case *hclsyntax.FunctionCallExpr:
		call := *x
		if len(x.Args) > 0 {
			call.Args = []hclsyntax.Expression{withoutDefaults(x.Args[0])}
		}
		return &call
	case *hclsyntax.ObjectConsExpr:
		object := hclsyntax.ObjectConsExpr{Items: slices.Clone(x.Items)}
		for i := range object.Items {
			object.Items[i].ValueExpr = withoutDefaults(object.Items[i].ValueExpr)
		}
		return &object
	case *hclsyntax.TupleConsExpr:
		var tuple hclsyntax.TupleConsExpr
		for _, element := range x.Exprs {
			tuple.Exprs = append(tuple.Exprs, withoutDefaults(element))
		}
		return &tuple
	}
	return x
}

// resource is the value of a reference to a resource or data source: a placeholder for each instance.
func (m *module) resource(block *hclsyntax.Block) cty.Value {
	address, e := addressOf(block), m.expand(block)
	if e.guessed || e.diagnostics.HasErrors() {
		return eval.Placeholder(address)
	}
	var list []cty.Value
	byKey := map[string]cty.Value{}
	for _, in := range e.instances {
		v := eval.Placeholder(in.address)
		expr, _ := eval.Whole(v)
		m.instances[expr] = in
		list, byKey[in.key] = append(list, v), v
	}
	switch {
	case block.Body.Attributes["count"] != nil:
		return cty.TupleVal(list)
	case block.Body.Attributes["for_each"] != nil:
		return cty.ObjectVal(byKey)
	}
	return list[0]
}

// Member implements eval.Names. An argument that another resource sets to a string, number or bool
// is taken to keep that value. Anything larger may gain members from its provider.
func (m *module) Member(expr, name string) (cty.Value, bool) {
	in, ok := m.instances[expr]
	if !ok {
		return cty.NilVal, false
	}
	a := in.block.Body.Attributes[name]
	if a == nil || slices.Contains(metaArguments, name) {
		return cty.NilVal, false
	}
	v, _ := m.Quietly(func() cty.Value {
		return m.once(in.address+"."+name, a.NameRange, func() cty.Value { return m.Value(a.Expr, in.scope) })
	})
	return v, !eval.Failed(v) && !v.IsNull() && v.Type().IsPrimitiveType()
}
