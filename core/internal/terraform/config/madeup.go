package config

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// MadeUp is an expression that cannot be evaluated here, and what stands in its place.
type MadeUp struct {
	Expr string
	// Text says so in a sentence.
	Text string
	// Attribute is the resource's own that it goes into, or empty if it decides the instance itself.
	Attribute string
	Range     *source.Range
}

// MadeUp lists each placeholder, then each that only decided a shape. d may be nil.
func (d *Decoded) MadeUp() (all []MadeUp) {
	if d == nil {
		return nil
	}
	for _, p := range d.Placeholders {
		for _, expr := range p.Exprs {
			text := fmt.Sprintf("%s is not known, so %s has a placeholder.", prose.Code(expr), prose.Code(schema.PathText(p.Path)))
			if t := p.Value.Type(); t == cty.Number || t == cty.Bool {
				text = fmt.Sprintf("%s is not known, so %s is made up as `%s`.", prose.Code(expr), prose.Code(schema.PathText(p.Path)), values.Text(p.Value))
			}
			all = append(all, MadeUp{Expr: expr, Text: text, Attribute: values.Name(p.Path[0]), Range: p.Range})
		}
	}
	return append(all, d.guesses...)
}

// PlaceholdersIn lists what the placeholders of this value that occur in a text stand for. Other text
// between angle brackets is ordinary. d may be nil.
func (d *Decoded) PlaceholdersIn(text string) (exprs []string) {
	for d != nil && len(d.shown) > 0 && text != "" {
		var inner string
		inner, text, _ = strings.Cut(text, "⟩")
		if at := strings.LastIndex(inner, "⟨"); at >= 0 {
			exprs = append(exprs, d.shown[inner[at+len("⟨"):]]...)
		}
	}
	return exprs
}

func (d *decoder) noteGuesses(attribute string) {
	for _, g := range d.Guesses {
		text := fmt.Sprintf("%s is not known, and %s.", prose.Code(g.Expr), g.Text)
		d.out.guesses = append(d.out.guesses, MadeUp{Expr: g.Expr, Text: text, Attribute: attribute, Range: d.place(g.Range)})
	}
	d.Guesses = nil
}

// show writes the placeholders in a weighed value for people, and notes that they stand for exprs.
func (d *decoder) show(v cty.Value, exprs []string) cty.Value {
	if v.Type() == cty.String && values.Present(v) {
		return cty.StringVal(d.showText(v.AsString(), exprs))
	}
	t := v.Type()
	members, elements := map[string]cty.Value{}, []cty.Value(nil)
	values.Each(v, func(step cty.PathStep, child cty.Value) {
		if child = d.show(child, exprs); t.IsObjectType() || t.IsMapType() {
			members[d.showText(values.Name(step), exprs)] = child
		} else {
			elements = append(elements, child)
		}
	})
	switch {
	case len(members)+len(elements) == 0:
		return v
	case t.IsObjectType():
		return cty.ObjectVal(members)
	case t.IsMapType():
		return collectMap(t, members)
	case t.IsTupleType():
		return cty.TupleVal(elements)
	}
	return collectSequence(t, elements)
}

func (d *decoder) showText(text string, exprs []string) string {
	for _, expr, rest, found := eval.Cut(text); found; _, expr, rest, found = eval.Cut(rest) {
		if d.out.shown[expr] = exprs; exprs == nil {
			d.out.shown[expr] = d.Origins(eval.Placeholder(expr))
		}
	}
	return eval.Shown(text)
}
