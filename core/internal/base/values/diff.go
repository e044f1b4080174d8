package values

import (
	"maps"

	"github.com/zclconf/go-cty/cty"
)

// Difference is a place at which two values of one type differ.
type Difference struct {
	Path     cty.Path
	Was, Now cty.Value
}

// Differences lists the innermost places at which two values differ. It enters objects, lists of one
// length and maps with the same keys, but none for which whole returns true. whole may be nil.
func Differences(was, now cty.Value, whole func(Difference) bool) []Difference {
	var found []Difference
	var visit func(Difference)
	visit = func(d Difference) {
		switch {
		case Equal(d.Was, d.Now):
		case !samePlaces(d) || whole != nil && len(d.Path) > 0 && whole(d):
			found = append(found, d)
		default:
			Each(d.Was, func(step cty.PathStep, child cty.Value) {
				visit(Difference{Extend(d.Path, step), child, At(d.Now, cty.Path{step})})
			})
		}
	}
	visit(Difference{Was: was, Now: now})
	return found
}

func samePlaces(d Difference) bool {
	switch t := d.Was.Type(); {
	case !Present(d.Was) || !Present(d.Now):
		return false
	case t.IsObjectType():
		// Only a dynamic attribute can have another type on each side.
		return d.Now.Type().IsObjectType() && maps.EqualFunc(t.AttributeTypes(), d.Now.Type().AttributeTypes(), func(_, _ cty.Type) bool { return true })
	case t.IsListType():
		return d.Now.Type().IsListType() && d.Was.LengthInt() == d.Now.LengthInt()
	case t.IsMapType():
		return d.Now.Type().IsMapType() && maps.EqualFunc(d.Was.AsValueMap(), d.Now.AsValueMap(), func(_, _ cty.Value) bool { return true })
	}
	return false
}

// Without removes an element in time that grows with its index, which is mostly 0.
func Without[E any](s []E, i int) []E {
	copy(s[1:], s[:i])
	return s[1:]
}
