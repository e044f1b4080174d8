package anyprovider

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// plannedNull stands in a wanted plan for a null that an error shows. A plain nil there is only not
// configured, and so unknown if it is computed.
type plannedNull struct{}

func asPlanned(v any) any {
	return jsonv.MapLeaves(v, func(leaf any) any {
		switch leaf {
		case nil:
			return plannedNull{}
		case unknown{}:
			return nil
		}
		return leaf
	})
}

func asJSON(planned any) any {
	return jsonv.MapLeaves(planned, func(leaf any) any {
		if leaf == (plannedNull{}) {
			return nil
		}
		return leaf
	})
}

// wantedPlan changes a config's value as little as it can into a plan that the claims hold of. With
// fresh, the config is ccplay's own.
func wantedPlan(root place, config any, claims []claim, fresh bool) any {
	plan := config
	sized := map[string]bool{}
	for _, c := range claims {
		at := c.path
		if c.symptom == stillUnknown {
			at = at[:len(at)-1]
		}
		plan = root.alter(plan, at, func(p place, v any) any { return c.planned(p, v, fresh, fresh && !sized[at.String()]) })
		sized[at.String()] = sized[at.String()] || c.symptom == elementAppeared
	}
	return plan
}

// planned returns the value that the claim needs in the plan, given the one so far. With grow, a list
// is filled up to the element that appeared.
func (c claim) planned(p place, v any, fresh, grow bool) any {
	elements, _ := v.([]any)
	switch c.symptom {
	case changed:
		return asPlanned(c.was.value)
	case wrongType:
		return p.alter(v, c.within, func(p place, v any) any {
			if v == nil {
				v = c.was.value
			}
			for _, name := range c.lacks {
				v = p.alter(v, path{{in: objectKind, name: name}}, orSample)
			}
			return v
		})
	case hidden:
		if fresh {
			return orSample(p, v)
		}
	case stillUnknown, blockVanished:
		return orSample(p, v)
	case blockAppeared:
		return nil
	case setElementLost:
		want := asPlanned(c.was.value)
		if i := slices.IndexFunc(elements, func(element any) bool { return asks(element, want) }); i >= 0 && !fresh {
			return slices.Replace(slices.Clone(elements), i, i+1, want)
		}
		return append(slices.Clip(elements), want)
	case setElementNew:
		return slices.DeleteFunc(append([]any{}, elements...), func(element any) bool { return jsonv.Equal(element, c.now.value) })
	case elementVanished:
		return p.alter(v, path{c.key}, orSample)
	case elementAppeared:
		if c.key.in == mapKind {
			members := p.members(v)
			delete(members, c.key.name)
			return members
		}
		if grow || len(elements) > c.key.index || v == nil {
			return p.resized(v, c.key.index, 0)
		}
	case setGrew, blockSetGrew, blockCount:
		return p.resized(v, c.from, 0)
	case rootVanished, noState:
	}
	return v
}

func orSample(p place, v any) any {
	if v == nil {
		return p.sample(1)
	}
	return v
}

// asks reports whether whatever a config sets is so in a plan.
func asks(config, plan any) bool {
	return within(config, plan, func(a, b any) bool { return a == nil || jsonv.Equal(a, b) })
}

// becomes reports whether a planned value can end up as a returned one.
func becomes(plan, result any) bool {
	return within(plan, result, func(a, b any) bool { return a == nil || jsonv.Equal(asJSON(a), b) })
}

// within compares the members that a has, and elements in any order.
func within(a, b any, leaves func(a, b any) bool) bool {
	switch a := a.(type) {
	case map[string]any:
		members, ok := b.(map[string]any)
		return ok && !slices.ContainsFunc(jsonv.Keys(a), func(name string) bool { return !within(a[name], members[name], leaves) })
	case []any:
		elements, ok := b.([]any)
		return ok && len(a) == len(elements) && !slices.ContainsFunc(a, func(mine any) bool {
			return !slices.ContainsFunc(elements, func(theirs any) bool { return within(mine, theirs, leaves) })
		})
	}
	return leaves(a, b)
}

// division splits a wanted plan into what the config sets and what the provider plans by itself.
type division struct {
	// fresh is true when the config is ccplay's own, and so can set whatever a user may.
	fresh bool
	// carried holds the values that the provider plans, by dotted name.
	carried map[string]any
}

// object returns the config for an object of the plan, given the one that there is.
func (d *division) object(s *schema.Object, prefix string, config, plan any) any {
	had, _ := config.(map[string]any)
	wanted, isObject := plan.(map[string]any)
	if !isObject {
		return nil
	}
	members := map[string]any{}
	for _, a := range s.Attributes {
		want, name := wanted[a.Name], prefix+a.Name
		switch isNull := want == (plannedNull{}); {
		case want == nil, isNull && !a.Computed:
			members[a.Name] = nil
		case isNull, a.ReadOnly(), had[a.Name] == nil && !d.fresh && !a.Block:
			members[a.Name], d.carried[name] = nil, asJSON(want)
		default:
			members[a.Name] = d.attribute(a, name, had[a.Name], want)
		}
	}
	return members
}

func (d *division) attribute(a *schema.Attribute, name string, config, plan any) any {
	switch a.Nesting {
	case schema.Single:
		return d.object(a.Nested, name+".", config, plan)
	case schema.Map:
		had, _ := config.(map[string]any)
		wanted, _ := plan.(map[string]any)
		entries := map[string]any{}
		for _, key := range jsonv.Keys(wanted) {
			entries[key] = d.object(a.Nested, name+".", had[key], wanted[key])
		}
		return entries
	case schema.List, schema.Set:
		had, _ := config.([]any)
		wanted, _ := plan.([]any)
		had = append(slices.Clip(had), make([]any, len(wanted))...)
		elements := make([]any, len(wanted))
		for i := range wanted {
			elements[i] = d.object(a.Nested, name+".", had[i], wanted[i])
		}
		return elements
	}
	return asJSON(plan)
}

// earlierState returns a state from which the plan is an update: the plan, with another value in one
// argument that no claim is about. ok is false when there is no such argument.
func earlierState(root place, plan any, claims []claim) (state map[string]any, ok bool) {
	plan = asJSON(plan)
	at := freeArgument(root.attribute.Nested, nil, plan, claims)
	return root.members(root.alter(plan, at, place.other)), at != nil
}

// freeArgument prefers an argument of the object itself to one further in.
func freeArgument(s *schema.Object, parent path, v any, claims []claim) path {
	to := func(steps ...step) path { return append(slices.Clip(parent), steps...) }
	for _, a := range s.Attributes {
		at := to(step{in: objectKind, name: a.Name})
		claimed := slices.ContainsFunc(claims, func(c claim) bool { return slices.Equal(c.path, at) })
		if !claimed && a.Type.IsPrimitiveType() && !a.Computed && !a.Has(schema.RequiresReplace) {
			return at
		}
	}
	for _, a := range s.Attributes {
		at, inside := to(step{in: objectKind, name: a.Name}), jsonv.Path{a.Name}
		if a.Nesting == schema.List || a.Nesting == schema.Set {
			at, inside = append(at, step{in: kind(a.Nesting)}), inside.Child("0")
		}
		if inner, _ := jsonv.Get(v, inside); inner != nil && a.Nested != nil && a.Nesting != schema.Map {
			if found := freeArgument(a.Nested, at, inner, claims); found != nil {
				return found
			}
		}
	}
	return nil
}
