package eval

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// renderTemplate is templatestring.
func renderTemplate(c *call) (cty.Value, bool) {
	if len(c.args) != 2 || !isString(c.args[0]) || isWhole(c.args[0]) || !isMapping(c.args[1]) {
		return cty.NilVal, false
	}
	return c.render(c.text(0)), true
}

// ParseTemplate parses a template that is within the limits. It must run inside Guard.
func ParseTemplate(text, file string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	Lex(text, func(src []byte) (hclsyntax.Tokens, hcl.Diagnostics) { return hclsyntax.LexTemplate(src, file, start) })
	return hclsyntax.ParseTemplate([]byte(text), file, start)
}

// render fills in a template from the call's second argument.
func (c *call) render(template string) cty.Value {
	c.spend(2*len(template) + c.args[1].LengthInt())
	var v cty.Value
	var diagnostics hcl.Diagnostics
	guessed := len(c.Guesses)
	limit := Guard(func() {
		var x hclsyntax.Expression
		if x, diagnostics = ParseTemplate(template, "", hcl.InitialPos); diagnostics.HasErrors() {
			return
		}
		// Only a template that is one interpolation and comes from a file keeps its value's type.
		if c.name == "templatestring" {
			x = &hclsyntax.TemplateExpr{Parts: []hclsyntax.Expression{x, literal(cty.StringVal(""), x)}}
		}
		c.Within(templateNames{c.names, c.Evaluator, c.args[1]}, func() cty.Value {
			v, diagnostics = c.attempt(x, nil)
			return v
		})
	})
	// Places in the template mean nothing in the configuration.
	if limit != nil {
		Refuse(c.at, limit.Message, limit.Suggestion)
	}
	for i := range c.Guesses[guessed:] {
		c.Guesses[guessed+i].Range = c.at
	}
	if diagnostics.HasErrors() {
		return c.Fail(c.at, "Error in function call", fmt.Sprintf("Call to function %q failed: %s; %s", c.name, diagnostics[0].Summary, diagnostics[0].Detail))
	}
	return v
}

// templateNames resolves a template's references among its variables alone.
type templateNames struct {
	Names
	evaluator *Evaluator
	variables cty.Value
}

func (t templateNames) Resolve(reference hcl.Traversal) (cty.Value, hcl.Traversal) {
	if name := reference.RootName(); !hasMember(t.variables, name) {
		return t.evaluator.Fail(reference.SourceRange(), "Unknown variable", fmt.Sprintf("There is no variable named %q.", name)), nil
	}
	return member(t.variables, reference.RootName()), reference[1:]
}
