package values

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Fits reports whether v has everything that a configured value sets, arrays in any order. Nothing
// fits an unknown, which a plan may hold.
func Fits(configured, v cty.Value) bool {
	switch t := configured.Type(); {
	case configured.IsNull():
		return true
	case !Present(v) || !configured.IsKnown():
		return false
	case t.IsObjectType():
		for name := range t.AttributeTypes() {
			if !Fits(configured.GetAttr(name), v.GetAttr(name)) {
				return false
			}
		}
		return true
	case !t.IsCollectionType():
		return Equal(configured, v)
	}
	if configured.LengthInt() != v.LengthInt() {
		return false
	}
	if IsArray(v) {
		return allFit(Elements(configured), Elements(v))
	}
	fits := true
	Each(configured, func(step cty.PathStep, element cty.Value) { fits = fits && Fits(element, At(v, cty.Path{step})) })
	return fits
}

// allFit gives each configured element the first unused one that fits it. Only an element with the
// same strings can, so those are looked up, which keeps a long shuffled array linear.
func allFit(configured, elements []cty.Value) bool {
	for len(configured) > 0 && Fits(configured[0], elements[0]) {
		configured, elements = configured[1:], elements[1:]
	}
	used := make([]bool, len(elements))
	lookups := map[string]map[string][]int{}
	for _, wanted := range configured {
		names := stringsSet(wanted)
		kind := strings.Join(names, " ")
		if lookups[kind] == nil {
			lookups[kind] = map[string][]int{}
			for i, element := range elements {
				key := stringsAt(element, names)
				lookups[kind][key] = append(lookups[kind][key], i)
			}
		}
		candidates := lookups[kind][stringsAt(wanted, names)]
		i := slices.IndexFunc(candidates, func(i int) bool { return !used[i] && Fits(wanted, elements[i]) })
		if i < 0 {
			return false
		}
		used[candidates[i]] = true
	}
	return true
}

// itself stands for a string among the names of an object's attributes.
const itself = "."

// stringsSet names the attributes of v that hold a string.
func stringsSet(v cty.Value) (names []string) {
	if isString(v) {
		return []string{itself}
	}
	if v.Type().IsObjectType() {
		Each(v, func(step cty.PathStep, child cty.Value) {
			if isString(child) {
				names = append(names, Name(step))
			}
		})
	}
	return names
}

func stringsAt(v cty.Value, names []string) string {
	var joined strings.Builder
	for _, name := range names {
		part := v
		if v.Type().IsObjectType() && v.Type().HasAttribute(name) {
			part = Attr(v, name)
		}
		if isString(part) {
			joined.WriteString(part.AsString())
		}
		joined.WriteByte(0)
	}
	return joined.String()
}

func isString(v cty.Value) bool { return v.Type() == cty.String && Present(v) }

// IsArray reports whether v is a list or a set.
func IsArray(v cty.Value) bool { return v.Type().IsListType() || v.Type().IsSetType() }

// IsReordering reports whether a list has the configured elements, but not in their positions.
func IsReordering(configured, list cty.Value) bool {
	inPlace := true
	Each(configured, func(step cty.PathStep, element cty.Value) {
		inPlace = inPlace && Fits(element, At(list, cty.Path{step}))
	})
	return !inPlace && Fits(configured, list)
}
