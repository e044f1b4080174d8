package config

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Settled returns the instance as a real plan shows it to be: valid, and with the planned value in
// each attribute that came out otherwise here. planned holds only what a configuration could set.
// has reports whether the real provider has a name that the schema lacks.
func (d *Decoded) Settled(planned cty.Value, has func(Stray) bool) *Decoded {
	settled, replaced := *d, map[string]bool{}
	attributes := make(map[string]cty.Value, len(d.schema.Attributes))
	for _, a := range d.schema.Attributes {
		v, truth := values.Attr(d.Value, a.Name), planned.GetAttr(a.Name)
		if !values.Fits(v, truth) || v.IsNull() && !a.Computed {
			v, replaced[a.Name] = truth, true
		}
		attributes[a.Name] = v
	}
	settled.Value, settled.Errors, settled.Misshapen = cty.ObjectVal(attributes), nil, nil
	settled.Strays = slices.DeleteFunc(slices.Clone(d.Strays), func(s Stray) bool { return !s.Dropped || has(s) })
	settled.guesses = slices.DeleteFunc(slices.Clone(d.guesses), func(g MadeUp) bool { return g.Attribute == "" || replaced[g.Attribute] })
	settled.Placeholders = slices.DeleteFunc(slices.Clone(d.Placeholders), func(p Placeholder) bool {
		name := values.Name(p.Path[0])
		return replaced[name] && d.PlaceholdersIn(values.Text(attributes[name])) == nil
	})
	return &settled
}
