package config

import (
	"fmt"
	"math/big"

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

// instance is one object that a resource block declares.
type instance struct {
	block        *hclsyntax.Block
	address, key string
	scope        *eval.Scope
}

// expansion is the outcome of a block's count or for_each. One that fails has a single instance,
// which carries the errors.
type expansion struct {
	instances   []instance
	diagnostics hcl.Diagnostics
	// guessed is true when the count or collection is a placeholder, and one instance stands for all.
	guessed bool
}

func (m *module) expand(block *hclsyntax.Block) expansion {
	e, ok := m.expansions[block]
	if ok {
		return e
	}
	count, forEach := block.Body.Attributes["count"], block.Body.Attributes["for_each"]
	_, diagnostics := m.Quietly(func() cty.Value {
		switch {
		case count != nil && forEach != nil:
			m.Fail(forEach.NameRange, `Invalid combination of "count" and "for_each"`,
				`The "count" and "for_each" meta-arguments are mutually-exclusive, only one should be used to be explicit about the number of resources to be created.`)
		case count != nil:
			e = m.count(block, count.Expr)
		case forEach != nil:
			e = m.forEach(block, forEach.Expr)
		}
		return cty.NilVal
	})
	if diagnostics.HasErrors() || count == nil && forEach == nil {
		e = expansion{instances: []instance{{block: block, address: addressOf(block)}}, diagnostics: diagnostics}
	}
	m.expansions[block] = e
	return e
}

func (m *module) admit(block *hclsyntax.Block, n int64, at hcl.Range) {
	if n > maxInstances {
		eval.Refuse(at, "This makes more than the limit of 10,000 instances.", "Use fewer: only one instance is run.")
	}
	m.Spend(int(n)*(instanceSteps+len(addressOf(block))/16), at)
}

func (m *module) count(block *hclsyntax.Block, x hclsyntax.Expression) (e expansion) {
	invalid := func(detail string) expansion {
		m.Fail(x.Range(), "Invalid count argument", `The given "count" argument value is `+detail+".")
		return e
	}
	v := m.Value(x, nil)
	switch {
	case eval.Failed(v):
		return e
	case v.IsNull():
		return invalid("null. An integer is required")
	case m.Weigh(v, x.Range()).Placeholder:
		v, e.guessed = cty.NumberIntVal(1), true
	}
	v, err := m.Convert(v, cty.Number, x.Range())
	if err != nil {
		m.Fail(x.Range(), "Incorrect value type", fmt.Sprintf("Invalid expression value: %s.", err))
		return e
	}
	n, accuracy := v.AsBigFloat().Int64()
	m.admit(block, max(n, 0), x.Range())
	if accuracy != big.Exact {
		return invalid("unsuitable: value must be a whole number, between -9223372036854775808 and 9223372036854775807")
	} else if n < 0 {
		return invalid("unsuitable: must be greater than or equal to zero")
	}
	for i := range n {
		e.instances = append(e.instances, instance{
			block: block, address: fmt.Sprintf("%s[%d]", addressOf(block), i),
			scope: new(eval.Scope).With("count", cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(i)})),
		})
	}
	return e
}

func (m *module) forEach(block *hclsyntax.Block, x hclsyntax.Expression) (e expansion) {
	invalid := func(summary, detail string) expansion {
		m.Fail(x.Range(), summary, `The given "for_each" argument value is unsuitable: `+detail+".")
		return e
	}
	const argument, setArgument = "Invalid for_each argument", "Invalid for_each set argument"
	v := m.Value(x, nil)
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
		m.admit(block, int64(v.LengthInt()), x.Range())
	}
	elements, _ := m.Elements(v, x.Range())
	for key, value := range elements {
		if key.IsNull() {
			return invalid(setArgument, `"for_each" sets must not contain null values`)
		}
		m.Weigh(key, x.Range())
		e.instances = append(e.instances, instance{
			block: block, address: addressOf(block) + "[" + terraform.Quote(key.AsString()) + "]", key: key.AsString(),
			scope: new(eval.Scope).With("each", entry(key, value)),
		})
	}
	return e
}

// entry is the value of `each`, and of a dynamic block's iterator.
func entry(key, value cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})
}
