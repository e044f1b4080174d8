package eval

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// conversionFunctions change a value's type or marks. Marks are not modelled, as they do not
// affect what is sent.
func conversionFunctions() map[string]builtin {
	same := builtin{Function: define(func(args []cty.Value) (cty.Value, error) { return args[0], nil }, nullable("value")), tolerance: transparent}
	return map[string]builtin{
		"ephemeralasnull": same, "nonsensitive": same, "sensitive": same,
		"tobool":   conversion(cty.Bool),
		"tolist":   conversion(cty.List(cty.DynamicPseudoType)),
		"tomap":    conversion(cty.Map(cty.DynamicPseudoType)),
		"tonumber": conversion(cty.Number),
		"toset":    conversion(cty.Set(cty.DynamicPseudoType)),
		"tostring": conversion(cty.String),
	}
}

// conversion leaves only the wording of a failure to cty.
func conversion(want cty.Type) builtin {
	return builtin{Function: stdlib.MakeToFunc(want), first: func(c *call) (cty.Value, bool) {
		if len(c.args) != 1 {
			return cty.NilVal, false
		}
		if isWhole(c.args[0]) {
			return c.args[0], true
		}
		w := c.Weigh(c.args[0], c.at)
		v, err := c.Convert(c.args[0], want, c.at)
		if err != nil && w.Placeholder && want.IsCollectionType() {
			// The elements' types differ only because a placeholder has none yet.
			return c.args[0], isSequence(c.args[0]) || isMapping(c.args[0])
		}
		return v, err == nil
	}}
}
