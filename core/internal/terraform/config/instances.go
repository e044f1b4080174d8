package config

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

const (
	maxInstances  = 10_000
	instanceSteps = 10
)

// instance is one object that a resource, data or module block declares.
type instance struct {
	block *hclsyntax.Block
	scope *scope
	key   terraform.Key
	// name is the key that for_each gave it, and bound holds count or each.
	name  string
	bound *eval.Scope
}

func (in instance) address() string { return in.scope.prefix + addressOf(in.block) + string(in.key) }

// called returns the scope inside an instance of a module block, or nil if the module is not there.
func (in instance) called() *scope {
	key := calledKey(in.scope.key, in.block)
	m := in.scope.modules[key]
	if m == nil {
		return nil
	}
	calls := append(slices.Clip(in.scope.path), terraform.Call{Name: in.block.Labels[0], Key: in.key})
	return &scope{Configuration: in.scope.Configuration, module: m, key: key, prefix: in.address() + ".", path: calls, caller: in}
}

// expansion is the outcome of a block's count or for_each. One that fails has a single instance,
// which carries the errors.
type expansion struct {
	instances   []instance
	diagnostics hcl.Diagnostics
	// guessed is true when the count or collection is a placeholder, and one instance stands for all.
	guessed bool
}

// expand records the errors of a block's count or for_each, as well as returning them.
func (s *scope) expand(block *hclsyntax.Block) expansion {
	count, forEach := block.Body.Attributes["count"], block.Body.Attributes["for_each"]
	single := []instance{{block: block, scope: s}}
	if count == nil && forEach == nil {
		return expansion{instances: single}
	}
	return s.once("the instances of "+addressOf(block), block.DefRange(), func(v *evaluated) {
		switch {
		case count != nil && forEach != nil:
			s.Fail(forEach.NameRange, `Invalid combination of "count" and "for_each"`,
				`The "count" and "for_each" meta-arguments are mutually-exclusive, only one should be used to be explicit about the number of resources to be created.`)
		case count != nil:
			v.expansion = s.count(block, count.Expr)
		default:
			v.expansion = s.forEach(block, forEach.Expr)
		}
		if s.Diagnostics.HasErrors() {
			v.expansion = expansion{instances: single, diagnostics: s.Diagnostics}
		}
	}).expansion
}

func (s *scope) admit(block *hclsyntax.Block, n int64, at hcl.Range) {
	if n > maxInstances {
		eval.Refuse(at, "This makes more than the limit of 10,000 instances.", "Use fewer.")
	}
	s.Spend(int(n)*(instanceSteps+len(addressOf(block))/16), at)
}

func (s *scope) count(block *hclsyntax.Block, x hclsyntax.Expression) (e expansion) {
	invalid := func(detail string) expansion {
		s.Fail(x.Range(), "Invalid count argument", `The given "count" argument value is `+detail+".")
		return e
	}
	v := s.Value(x, nil)
	switch {
	case eval.Failed(v):
		return e
	case v.IsNull():
		return invalid("null. An integer is required")
	case s.Weigh(v, x.Range()).Placeholder:
		s.Assume(v, "is taken to give a `count` of 1", x.Range())
		v, e.guessed = cty.NumberIntVal(1), true
	}
	v, err := s.Convert(v, cty.Number, x.Range())
	if err != nil {
		s.Fail(x.Range(), "Incorrect value type", fmt.Sprintf("Invalid expression value: %s.", err))
		return e
	}
	n, accuracy := v.AsBigFloat().Int64()
	s.admit(block, max(n, 0), x.Range())
	if accuracy != big.Exact {
		return invalid("unsuitable: value must be a whole number, between -9223372036854775808 and 9223372036854775807")
	} else if n < 0 {
		return invalid("unsuitable: must be greater than or equal to zero")
	}
	for i := range n {
		e.instances = append(e.instances, instance{
			block: block, scope: s, key: terraform.IndexKey(int(i)),
			bound: new(eval.Scope).With("count", cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(i)})),
		})
	}
	return e
}

func (s *scope) forEach(block *hclsyntax.Block, x hclsyntax.Expression) (e expansion) {
	invalid := func(summary, detail string) expansion {
		s.Fail(x.Range(), summary, `The given "for_each" argument value is unsuitable: `+detail+".")
		return e
	}
	const argument, setArgument = "Invalid for_each argument", "Invalid for_each set argument"
	v := s.Value(x, nil)
	_, e.guessed = eval.Whole(v)
	switch t := v.Type(); {
	case eval.Failed(v):
		return e
	case e.guessed:
	case v.IsNull():
		return invalid(argument, `the given "for_each" argument value is null. A map, or set of strings is allowed`)
	case !t.IsMapType() && !t.IsObjectType() && !t.IsSetType():
		return invalid(argument, `the "for_each" argument must be a map, or set of strings, and you have provided a value of type `+t.FriendlyName())
	case t.IsSetType() && v.LengthInt() > 0 && t.ElementType() != cty.String:
		return invalid(setArgument, `"for_each" supports maps and sets of strings, but you have provided a set containing type `+t.ElementType().FriendlyName())
	default:
		s.admit(block, int64(v.LengthInt()), x.Range())
	}
	elements, _ := s.Elements(v, x.Range())
	for key, value := range elements {
		if key.IsNull() {
			return invalid(setArgument, `"for_each" sets must not contain null values`)
		}
		s.Weigh(key, x.Range())
		e.instances = append(e.instances, instance{
			block: block, scope: s, key: terraform.NameKey(eval.Shown(key.AsString())), name: key.AsString(),
			bound: new(eval.Scope).With("each", entry(key, value)),
		})
	}
	return e
}

// entry is the value of `each`, and of a dynamic block's iterator.
func entry(key, value cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})
}
