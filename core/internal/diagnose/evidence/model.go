package evidence

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
)

// mostGrowth bounds the elements that are made up for one array.
const mostGrowth = 200

// maker makes up values for a model, and changes none that it is given.
type maker struct {
	*service.Service
	samples *sample.Maker
}

func newMaker(run Run) maker { return maker{run.Remote.Service, sample.New(run.Remote.Service)} }

// sample returns a small value that the schema allows at a path, or nil.
func (m maker) sample(path jsonv.Path) any { return m.samples.At(path.Indexes(model.AnyIndex), 0) }

// with returns a model that has v at a path or, for nil, nothing. A parent that is missing is made up.
func (m maker) with(document map[string]any, path jsonv.Path, v any) map[string]any {
	path = slices.Clone(path[:min(len(path), jsonv.MaxDepth)])
	var whole any = document
	for end := 1; end < len(path); end++ {
		parent, found := jsonv.Get(whole, path[:end])
		if !found {
			parent = m.sample(path[:end])
		}
		if list, ok := parent.([]any); ok {
			i, _ := strconv.Atoi(path[end]) // A * is the first element.
			parent, path[end] = m.grown(path[:end], list, i+1), strconv.Itoa(i)
		}
		whole = sample.With(whole, path[:end], parent)
	}
	if last := len(path) - 1; v == nil && last > 0 {
		parent, _ := jsonv.Get(whole, path[:last])
		if i, err := strconv.Atoi(path[last]); err == nil && i >= 0 && i < len(elements(parent)) {
			path, v = path[:last], slices.Delete(slices.Clone(elements(parent)), i, i+1)
		}
	}
	changed, _ := sample.With(whole, path, v).(map[string]any)
	return changed
}

func elements(v any) []any {
	list, _ := v.([]any)
	return list
}

// grown returns an array with further elements, up to a size. Each differs from those before it.
func (m maker) grown(path jsonv.Path, list []any, size int) []any {
	at := path.Child(model.AnyIndex)
	for size = min(size, len(list)+mostGrowth); len(list) < size; {
		if len(list) == 0 {
			list = []any{m.sample(at)}
		} else {
			list = append(slices.Clip(list), m.another(at, list[len(list)-1], list))
		}
	}
	return list
}

// another returns a value like v that is none of taken, or v if there is none.
func (m maker) another(path jsonv.Path, v any, taken []any) any {
	for _, other := range m.variants(path, v) {
		if !slices.ContainsFunc(taken, func(t any) bool { return jsonv.Equal(t, other) }) {
			return other
		}
	}
	return v
}

// variants lists a few values that the schema allows and that differ from v in one place.
func (m maker) variants(path jsonv.Path, v any) (others []any) {
	switch v := v.(type) {
	case []any:
		if last := len(v) - 1; last >= 0 {
			return []any{append(slices.Clone(v[:last]), m.another(path.Child(model.AnyIndex), v[last], v))}
		}
		return nil
	case map[string]any:
		for _, name := range jsonv.Keys(v) {
			if len(others) < mostOfAKind {
				for _, member := range m.variants(path.Child(name), v[name]) {
					others = append(others, sample.With(v, jsonv.Path{name}, member))
				}
			}
		}
		return others
	}
	p := m.Schema.At(path)
	if others = slices.Clone(elements(p.Keyword("enum"))); others == nil {
		others = append(neighbours(v), m.sample(path))
	}
	return slices.DeleteFunc(others, func(other any) bool {
		return other == nil || jsonv.Equal(other, v) || len(p.Nodes) > 0 && !m.Fits(p.Nodes[0], other)
	})
}

// neighbours are values close to a scalar. A text's sort after it, so that one which is added to a set
// is its last element.
func neighbours(v any) (near []any) {
	switch v := v.(type) {
	case bool:
		return []any{!v}
	case json.Number:
		f, _ := v.Float64() // The provider has sent it as a float.
		return []any{jsonv.Float(f + 1), jsonv.Float(f - 1)}
	case string:
		stem := strings.TrimRight(v, "0123456789")
		if n, err := strconv.Atoi(v[len(stem):]); err == nil {
			near = append(near, fmt.Sprintf("%s%0*d", stem, len(v)-len(stem), n+1))
		}
		if near = append(near, v+"2", v+"x"); v != "" && v[len(v)-1] < 'z' {
			near = append(near, v[:len(v)-1]+string(v[len(v)-1]+1))
		}
	}
	return near
}

// withModel returns a state or config with each top-level value in which two models differ taken from
// the second.
func withModel(r *awscc.Resource, v cty.Value, was, now map[string]any) cty.Value {
	asItIs := *r
	asItIs.ReordersOnRead = false
	read, _ := asItIs.Updated(cty.UnknownVal(r.Schema.Type), now) // A value that cannot be read is null, and no rerun fits.
	for _, a := range r.Schema.Attributes {
		if !jsonv.Equal(was[a.Property], now[a.Property]) {
			v = values.With(v, a.Name, values.Attr(read, a.Name))
		}
	}
	return v
}
