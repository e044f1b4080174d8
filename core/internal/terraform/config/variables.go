package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// variable returns a variable's value, with its type. One that nothing sets is a placeholder.
func (s *scope) variable(block *hclsyntax.Block) cty.Value {
	says := func(name, keyword string) bool {
		a := block.Body.Attributes[name]
		return a != nil && hcl.ExprAsKeyword(a.Expr) == keyword
	}
	if says("ephemeral", "true") {
		s.Ephemerals++
	}
	want, defaults := cty.DynamicPseudoType, (*typeexpr.Defaults)(nil)
	declared, fallback := block.Body.Attributes["type"], block.Body.Attributes["default"]
	if declared != nil {
		if want, defaults = s.constraint(declared.Expr); want == cty.NilType {
			return cty.DynamicVal
		}
	}
	v, at, isSet := s.argument(block, want != cty.DynamicPseudoType && !want.IsPrimitiveType())
	summary, subject := "Invalid value for input variable", "The given value is not suitable for "+addressOf(block)
	switch {
	case isSet && (!v.IsNull() || fallback == nil || !says("nullable", "false")):
	case fallback != nil:
		v, at = s.Value(fallback.Expr, nil), fallback.Expr.Range()
		summary, subject = "Invalid default value for variable", "This default value is not compatible with the variable's type constraint"
	default:
		return s.Unknown(s.prefix + addressOf(block))
	}
	if declared == nil || eval.Failed(v) {
		return v
	}
	holdsPlaceholder := s.Weigh(v, at).Placeholder
	if defaults != nil && !v.IsNull() {
		s.SpendOnEach(v, declared.Expr.Range())
		v = defaults.Apply(v)
		s.Weigh(v, at)
	}
	if holdsPlaceholder {
		return s.conform(v, want, at)
	}
	v, err := s.Convert(v, want, at)
	if err != nil {
		return s.Fail(at, summary, fmt.Sprintf("%s: %s.", subject, err))
	}
	return v
}

// argument returns what the caller sets a variable to. For the root that is the user, or else a tfvars file.
func (s *scope) argument(variable *hclsyntax.Block, isStructured bool) (v cty.Value, at hcl.Range, isSet bool) {
	name := variable.Labels[0]
	if call := s.caller; call.block != nil {
		a := call.block.Body.Attributes[name]
		if a == nil {
			return cty.NilVal, at, false
		}
		return s.Within(call.scope, func() cty.Value { return s.Value(a.Expr, call.bound) }), a.Expr.Range(), true
	}
	if v, given := s.Given(addressOf(variable)); given {
		at = variable.DefRange()
		// As on Terraform's command line, text for a structured variable is an expression.
		if text, _ := s.source.Given[addressOf(variable)].(string); isStructured && strings.ContainsAny(text, "[{") {
			if x, diagnostics := eval.ParseTemplate("${"+text+"}", at.Filename, at.Start); !diagnostics.HasErrors() {
				v = s.Value(x, nil)
			}
		}
		return v, at, true
	}
	if a := s.variables[name]; a != nil {
		return s.Value(a.Expr, nil), a.Expr.Range(), true
	}
	return cty.NilVal, at, false
}

// conform is conversion for a weighed value with placeholders in it, which have no type yet. It
// converts what it can, and fails nowhere.
func (s *scope) conform(v cty.Value, want cty.Type, at hcl.Range) cty.Value {
	if _, whole := eval.Whole(v); whole {
		return v
	}
	if converted, err := s.Convert(v, want, at); err == nil {
		return converted
	}
	members, elements := map[string]cty.Value{}, []cty.Value(nil)
	t := v.Type()
	switch isMapping := t.IsObjectType() || t.IsMapType(); {
	case !values.Present(v) || t.IsPrimitiveType():
	case isMapping && want.IsObjectType():
		given := v.AsValueMap()
		for name, member := range want.AttributeTypes() {
			members[name] = cty.NullVal(member.WithoutOptionalAttributesDeep())
			if inner, ok := given[name]; ok {
				members[name] = s.conform(inner, member, at)
			}
		}
		return cty.ObjectVal(members)
	case isMapping && want.IsMapType():
		values.Each(v, func(step cty.PathStep, member cty.Value) {
			members[values.Name(step)] = s.conform(member, want.ElementType(), at)
		})
		return cty.ObjectVal(members)
	case !isMapping && want.IsCollectionType():
		values.Each(v, func(_ cty.PathStep, element cty.Value) {
			elements = append(elements, s.conform(element, want.ElementType(), at))
		})
		return cty.TupleVal(elements)
	}
	return v
}

// constraint reads a variable's type. It returns cty.NilType for one that is not valid.
func (s *scope) constraint(x hclsyntax.Expression) (cty.Type, *typeexpr.Defaults) {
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
			_, _ = s.Quietly(func() cty.Value {
				v := s.Value(call.Args[1], nil)
				s.Weigh(v, call.Range())
				if t, _, diagnostics := typeexpr.TypeConstraintWithDefaults(withoutDefaults(call.Args[0])); !diagnostics.HasErrors() {
					_, _ = s.Convert(v, t, call.Range())
				}
				return v
			})
		}
		return nil
	})
	t, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(x)
	if diagnostics.HasErrors() {
		s.Diagnostics = append(s.Diagnostics, diagnostics...)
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
