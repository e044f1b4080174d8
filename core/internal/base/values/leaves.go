package values

import "github.com/zclconf/go-cty/cty"

// Leaf is a string, number or bool within a value. Path has the names that lead to it and no
// indexes, so that the order of a list does not show.
type Leaf struct{ Path, Text string }

// Leaves returns the set of a value's leaves. A string's text has no quotes.
func Leaves(v cty.Value) map[Leaf]bool {
	all := map[Leaf]bool{}
	var walk func(path string, v cty.Value)
	walk = func(path string, v cty.Value) {
		switch t := v.Type(); {
		case !Present(v):
		case t == cty.String:
			all[Leaf{path, v.AsString()}] = true
		case t.IsPrimitiveType():
			all[Leaf{path, Text(v)}] = true
		case t.IsObjectType() || t.IsMapType():
			Each(v, func(step cty.PathStep, child cty.Value) { walk(path+"."+Name(step), child) })
		default:
			Each(v, func(_ cty.PathStep, child cty.Value) { walk(path, child) })
		}
	}
	walk("", v)
	return all
}
