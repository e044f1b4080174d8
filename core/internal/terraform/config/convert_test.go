package config

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) attribute(name string, depth int) *schema.Attribute {
	a := optional(name, pick(g, cty.String, cty.Number, cty.Bool, cty.List(cty.String), cty.Set(cty.Number), cty.Map(cty.Bool)))
	if depth > 0 && g.IntN(3) > 0 {
		a = nested(name, pick(g, schema.Single, schema.List, schema.Set, schema.Map), g.attribute("a", depth-1), g.attribute("b", depth-1))
	}
	if g.IntN(4) == 0 {
		a.Required, a.Optional = true, false
	}
	return a
}

// value writes an expression that mostly fits t.
func (g generator) value(t cty.Type) string {
	var items []string
	switch {
	case g.IntN(14) == 0:
		return pick(g, `null`, `"x"`, `1`, `true`, `[]`, `{}`, `tolist(["x"])`, `tomap({ a = "1" })`, `toset([])`, `(true ? null : "x")`, `tolist([{ a = 1 }])`)
	case t.IsObjectType():
		for _, name := range []string{"a", "b"} {
			if g.IntN(6) > 0 {
				items = append(items, name+" = "+g.value(t.AttributeType(name)))
			}
		}
		return "{" + strings.Join(append(items, pick(g, "", "", "stray = 1")), ", ") + "}"
	case t.IsMapType():
		return pick(g, "{}", "{ k = "+g.value(t.ElementType())+" }")
	case t.IsCollectionType():
		for range g.IntN(3) {
			items = append(items, g.value(t.ElementType()))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case t == cty.Bool:
		return pick(g, `true`, `"false"`)
	}
	return pick(g, `1`, `"2"`, `1.5`)
}

// constraint is the type that Terraform converts an attribute's value to.
func constraint(a *schema.Attribute) cty.Type {
	if a.Nested == nil {
		return a.Type
	}
	types := map[string]cty.Type{}
	var optionals []string
	for _, member := range a.Nested.Attributes {
		if types[member.Name] = constraint(member); !member.Required {
			optionals = append(optionals, member.Name)
		}
	}
	return a.Nesting.Of(cty.ObjectWithOptionalAttrs(types, optionals))
}

func TestConvertsAsCtyDoes(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	context := &hcl.EvalContext{Functions: map[string]function.Function{
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"toset":  stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	}}
	for range 3000 {
		a := g.attribute("v", 2)
		s := schema.NewObject([]*schema.Attribute{a})
		text := g.value(a.Type)
		x, _ := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
		given, _ := x.Value(context)
		d, problems := read(resource("v = "+text), "", s)
		if problems != nil {
			t.Fatal(text, problems)
		}
		// Of several faults, cty names one at random.
		var want cty.Value
		var err error
		agrees := false
		for tries := 0; tries < 200 && !agrees; tries++ {
			if want, err = convert.Convert(given, constraint(a)); err == nil {
				agrees = d.Errors == nil && d.Value.GetAttr("v").RawEquals(want)
			} else {
				agrees = d.Errors != nil && d.Errors[0].Detail == fmt.Sprintf(`Inappropriate value for attribute "v": %s.`, err)
			}
		}
		if !agrees {
			t.Errorf("%s\n  as %#v\n got %s\nwant %#v, %v", text, constraint(a), outcome(d), want, err)
		}
	}
}
