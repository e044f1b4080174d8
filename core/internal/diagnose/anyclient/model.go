package anyclient

import (
	"maps"
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// mostElements bounds an array that is made up to reach an index.
const mostElements = 200

// least returns a model that has only what the schema requires.
func (g *guesser) least() map[string]any {
	if spot := g.maker.Reach(nil); spot != nil {
		return spot.Model
	}
	return map[string]any{}
}

// reaching returns a copy of a model that has a value at a path, and all that the schema requires on
// the way there.
func (g *guesser) reaching(document map[string]any, path jsonv.Path) map[string]any {
	var v any = document
	for n := 1; n <= len(path); n++ {
		if _, has := jsonv.Get(v, path[:n]); has {
			continue
		}
		parent, _ := jsonv.Get(v, path[:n-1])
		if index, err := strconv.Atoi(path[n-1]); err == nil && isArray(parent) {
			v = g.sized(v, path[:n-1], index+1)
		} else {
			v = sample.With(v, path[:n], g.valueOn(path, n))
		}
	}
	reached, _ := v.(map[string]any)
	return reached
}

// valueOn makes up the value at the first n segments of a path, of the kind that the rest leads into.
func (g *guesser) valueOn(path jsonv.Path, n int) any {
	open := path.Indexes(model.AnyIndex)
	if spot := g.maker.Reach(open); spot != nil && len(spot.Path) == len(path) {
		if v, ok := jsonv.Get(spot.Model, spot.Path[:n]); ok {
			return v
		}
	}
	if v := g.maker.At(open[:n], 0); v != nil {
		return v
	}
	switch {
	case n == len(path):
		return "example"
	case open[n] == model.AnyIndex:
		return []any{}
	}
	return map[string]any{}
}

func isArray(v any) bool {
	_, ok := v.([]any)
	return ok
}

// sized returns a copy of a document whose array at a path has that many elements.
func (g *guesser) sized(document any, path jsonv.Path, size int) any {
	old, _ := jsonv.Get(document, path)
	elements, _ := old.([]any)
	elements = slices.Clone(elements[:max(0, min(size, len(elements)))])
	for len(elements) < min(size, mostElements) {
		element := g.maker.At(path.Indexes(model.AnyIndex).Child(model.AnyIndex), len(elements))
		if element == nil {
			element = "example-" + strconv.Itoa(len(elements))
		}
		elements = append(elements, element)
	}
	return sample.With(document, path, append([]any{}, elements...))
}

// other returns a valid value for a path that is not the one that a document has there.
func (g *guesser) other(document any, path jsonv.Path) any {
	old, _ := jsonv.Get(document, path)
	for n := range 3 {
		if v := g.maker.At(path.Indexes(model.AnyIndex), n); v != nil && !jsonv.Equal(v, old) {
			return v
		}
	}
	return "other"
}

// free returns a top-level property that suits, that an update may change and that no claim is about, or nil.
func (g *guesser) free(suits func(jsonv.Path) bool) jsonv.Path {
	properties, _ := g.Schema.Document["properties"].(map[string]any)
	names := slices.Sorted(maps.Keys(properties))
	for _, name := range append([]string{"Description", "Tags"}, names...) {
		path := jsonv.Path{name}
		isBound := slices.ContainsFunc(slices.Concat(g.Schema.ReadOnly, g.Schema.CreateOnly, g.Schema.ConditionalCreateOnly, g.Schema.WriteOnly),
			func(listed jsonv.Path) bool { return listed.HasPrefix(path) })
		if properties[name] != nil && !isBound && !g.isClaimed(name) && g.maker.At(path, 0) != nil && suits(path) {
			return path
		}
	}
	return nil
}

func (g *guesser) isClaimed(name string) bool {
	for _, c := range g.claims {
		if c.Name == name || c.Path.HasPrefix(jsonv.Path{name}) {
			return true
		}
	}
	return false
}

// concrete takes the first element wherever a path of the schema means any.
func concrete(path jsonv.Path) jsonv.Path {
	path = slices.Clone(path)
	for i, segment := range path {
		if segment == model.AnyIndex {
			path[i] = "0"
		}
	}
	return path
}

func without(document map[string]any, path jsonv.Path) map[string]any {
	rest, _ := sample.With(document, path, nil).(map[string]any)
	return rest
}
