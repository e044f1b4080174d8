package anyprovider

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
)

// resultFor changes what a provider that keeps to its plan would return, as the claims say.
func resultFor(root place, planned cty.Value, claims []claim, legacy bool) any {
	result := declared.WellBehaved(planned, cty.NullVal(planned.Type()), legacy).Document
	for _, c := range claims {
		switch c.symptom {
		case rootVanished, noState:
			return nil
		case stillUnknown:
			last := len(c.path) - 1
			result = root.alter(result, c.path[:last], func(p place, v any) any { return without(p, v, c.path[last].name) })
		default:
			result = root.alter(result, c.path, c.returned)
		}
	}
	// What is left out stays as planned.
	members := root.members(result)
	maps.DeleteFunc(members, func(name string, v any) bool {
		return values.WhollyKnown(planned.GetAttr(name)) && jsonv.Equal(v, values.ToJSON(planned.GetAttr(name)))
	})
	return members
}

func without(p place, v any, names ...string) map[string]any {
	members := p.members(v)
	maps.DeleteFunc(members, func(name string, _ any) bool { return slices.Contains(names, name) })
	return members
}

// returned gives the value that the claim needs in the result, from the one so far.
func (c claim) returned(p place, v any) any {
	elements, _ := v.([]any)
	switch c.symptom {
	case changed:
		return c.now.value
	case wrongType:
		return p.alter(v, c.within, func(p place, v any) any {
			if extra, ok := c.now.value.(map[string]any); ok && len(extra) > 0 || c.lacks != nil {
				members := without(p, v, c.lacks...)
				maps.Copy(members, extra)
				return members
			}
			return c.now.value
		})
	case hidden:
		return p.other(v)
	case blockAppeared:
		return p.sample(returned)
	case setElementLost:
		return slices.DeleteFunc(append([]any{}, elements...), func(element any) bool { return becomes(asPlanned(c.was.value), element) })
	case setElementNew:
		return append(slices.Clip(elements), c.now.value)
	case elementVanished:
		if c.key.in == mapKind {
			return without(p, v, c.key.name)
		}
		return p.resized(v, min(len(elements), c.key.index), returned)
	case elementAppeared:
		return p.alter(v, path{c.key}, func(p place, _ any) any { return p.sample(returned + c.key.index) })
	case setGrew, blockSetGrew:
		return p.grown(elements, c.to)
	case blockCount:
		return p.resized(v, c.to, returned)
	case blockVanished, stillUnknown, rootVanished, noState:
	}
	return nil
}

// grown fills a set up to a size. Where it can, it repeats an element with other computed values,
// so that no element is out of place.
func (p place) grown(elements []any, size int) []any {
	if s := p.attribute.Nested; s != nil && len(elements) > 0 {
		for _, a := range s.Attributes {
			for a.Computed && a.Type == cty.String && len(elements) < size {
				copied := p.element().members(elements[0])
				copied[a.Name] = madeUp(returned + len(elements))
				elements = append(slices.Clip(elements), copied)
			}
		}
	}
	return p.resized(elements, max(size, len(elements)), returned)
}

// describe says what the result is taken to be, and what in it the error does not show.
func (c claim) describe() string {
	name := prose.Code(c.path.String())
	switch c.symptom {
	case changed:
		return fmt.Sprintf("The provider returns %s as %s, as the error says.", name, prose.Code(jsonv.Brief(c.now.value)))
	case wrongType:
		return fmt.Sprintf("The provider returns %s in another type. The error shows no value, so one is made up.", name)
	case hidden:
		return fmt.Sprintf("The provider returns another value for %s. Terraform hides it, so one is made up.", name)
	case stillUnknown:
		return fmt.Sprintf("The provider never sets %s, as the error says.", name)
	case blockVanished:
		return fmt.Sprintf("The provider leaves the block %s out, as the error says.", name)
	case setElementLost:
		return fmt.Sprintf("The provider leaves an element of %s out. It may as well have changed it: the error shows only the planned one.", name)
	case setElementNew:
		return fmt.Sprintf("The provider adds %s to %s, as the error says.", prose.Code(jsonv.Brief(c.now.value)), name)
	case elementVanished:
		return fmt.Sprintf("The provider leaves %s out, as the error says.", prose.Code(append(slices.Clip(c.path), c.key).String()))
	case elementAppeared:
		return fmt.Sprintf("The provider adds %s. The error does not show its value, so one is made up.", prose.Code(append(slices.Clip(c.path), c.key).String()))
	case blockAppeared:
		return fmt.Sprintf("The provider adds the block %s. The error does not show what it holds, so that is made up.", name)
	case setGrew, blockSetGrew, blockCount:
		return fmt.Sprintf("The provider returns %s in %s. Which ones is made up where the error does not show it.", prose.Count(c.to, "element"), name)
	case rootVanished, noState:
	}
	return "The provider returns no resource, as the error says."
}
