package cloud

import (
	"cmp"
	"hash/crc64"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// mostNames bounds the search for an identifier that is free.
const mostNames = 50

// created returns the model of a new resource, and its identifier. That is taken only if the desired
// state names it, or the schema has room for no other.
func (t *resourceType) created(desired map[string]any) (made map[string]any, identifier string) {
	desired = jsonv.Clone(desired).(map[string]any)
	jsonv.Walk(desired, func(path jsonv.Path, v any) bool {
		members, _ := v.(map[string]any)
		for name := range members {
			if t.Schema.ReadOnly.Covers(path.Child(name)) && !t.Schema.At(path).Requires(name) {
				delete(members, name)
			}
		}
		return true
	})
	given := t.Identify(desired)
	for range mostNames {
		made = t.withReadOnly(desired)
		for _, path := range t.Schema.PrimaryIdentifier {
			if v, _ := jsonv.Get(made, path); v == nil || v == "" {
				made = sample.With(made, path, cmp.Or(t.scalar(path), any("id-"+strconv.Itoa(t.made)))).(map[string]any)
			}
		}
		if identifier = cmp.Or(t.Identify(made), "id-"+strconv.Itoa(t.made)); given != "" || t.models[identifier] == "" {
			break
		}
	}
	return made, identifier
}

// withReadOnly returns a model with a made-up value for each read-only string, number and bool that it
// lacks and has a place for.
func (t *resourceType) withReadOnly(m map[string]any) map[string]any {
	t.made++
	for _, listed := range t.Schema.ReadOnly {
		m = t.fill(m, nil, listed).(map[string]any)
	}
	return m
}

// fill returns v, which lies at an open path, with the values that the rest of a listed path leads to.
func (t *resourceType) fill(v any, at, rest jsonv.Path) any {
	elements, isArray := v.([]any)
	members, isObject := v.(map[string]any)
	switch {
	case len(rest) == 0 && v == nil:
		return t.readOnly(at)
	case len(rest) == 0:
	case isArray:
		if rest[0] == model.AnyIndex {
			rest = rest[1:]
		}
		elements = slices.Clone(elements)
		for i, element := range elements {
			t.made++
			elements[i] = t.fill(element, at.Child(model.AnyIndex), rest)
		}
		return elements
	case isObject && rest[0] != model.AnyIndex:
		if member := t.fill(members[rest[0]], at.Child(rest[0]), rest[1:]); member != nil {
			return sample.With(members, rest[:1], member)
		}
	}
	return v
}

// readOnly makes up a scalar, or an object of scalars. It returns nil for anything else.
func (t *resourceType) readOnly(path jsonv.Path) any {
	members := map[string]any{}
	for _, name := range t.Schema.At(path).Names() {
		if v := t.scalar(path.Child(name)); v != nil {
			members[name] = v
		}
	}
	if len(members) > 0 {
		return members
	}
	return t.scalar(path)
}

func (t *resourceType) scalar(path jsonv.Path) any {
	switch v := t.maker.At(path, t.made-1); v.(type) {
	case []any, map[string]any:
		return nil
	default:
		return v
	}
}

// shuffle gives each unordered array that a write has changed another order than it came in. The others
// keep the order in which they were held. It changes after.
func shuffle(schema *cfn.Resource, seed uint64, before, after map[string]any) {
	table := crc64.MakeTable(crc64.ISO)
	var visit func(at *model.Position, old, v any)
	visit = func(at *model.Position, old, v any) {
		if jsonv.Equal(old, v) {
			return
		}
		members, _ := v.(map[string]any)
		for name, member := range members {
			visit(at.Child(name), model.Member(old, name), member)
		}
		elements, _ := v.([]any)
		held, _ := old.([]any)
		for i, element := range elements {
			var was any
			if i < len(held) {
				was = held[i]
			}
			visit(at.Element(), was, element)
		}
		if len(elements) < 2 || !at.IsUnordered(elements) {
			return
		}
		// Sattolo's shuffle leaves no element in its place.
		random := rand.NewPCG(seed, crc64.Checksum([]byte(at.Path.String()), table))
		for i := len(elements) - 1; i > 0; i-- {
			j := random.Uint64() % uint64(i)
			elements[i], elements[j] = elements[j], elements[i]
		}
	}
	visit(model.Root(schema), before, after)
}
