package hunt

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
)

// longArray is the shortest in which indexes sort differently as text and as numbers.
const longArray = 11

// visitArray adds, removes, changes, repeats and reorders elements.
func (h *hunter) visitArray(p place, spot *sample.Spot) {
	v, _ := jsonv.Get(spot.Model, spot.Path)
	// The elements that the schema wants beyond the first stay at the end of every array.
	spare := len(v.([]any)) - 1
	pool := distinctElements(spot, spare+longArray)
	if spare >= len(pool) {
		return
	}
	pool, rest := pool[:len(pool)-spare], pool[len(pool)-spare:]
	array := func(indexes []int) map[string]any {
		var elements []any
		for _, i := range indexes {
			elements = append(elements, pool[i])
		}
		return spot.With(append(elements, rest...))
	}
	name := prose.Code(p.name)
	edit := func(text string, before, after []int, reversed jsonv.Path) {
		if slices.Max(slices.Concat(before, after)) >= len(pool) {
			return
		}
		t := trial{text: text, after: array(after), reversed: reversed}
		if before != nil {
			t.before = array(before)
		}
		h.tryAt(p, t)
	}
	// Services refuse two tags with one key, though few schemas say so.
	if isTags := model.TagKey(pool[0]) != "" && strings.Contains(p.attribute.Name, "tag"); !isTags && !p.shape.Type.IsSetType() {
		edit("Create it with a repeated element in "+name, nil, []int{0, 0}, nil)
	}
	edit("Plan "+name+" again", []int{0, 1}, []int{0, 1}, p.path)
	if len(pool) > 1 {
		if changed := changeOne(pool[0], spot.Element(len(pool)+spare), pool[1]); changed != nil {
			before := array([]int{0, 1})
			h.tryAt(p, trial{
				text: "Change one element of " + name, reversed: p.path,
				before: before, after: sample.With(before, spot.Path.Child("0"), changed).(map[string]any),
			})
		}
	}
	edit("Add an element to "+name, []int{1}, []int{0, 1}, nil)
	edit("Remove an element from "+name, []int{0, 1}, []int{1}, p.path)
	edit("Remove two elements from "+name, []int{0, 1, 2}, []int{2}, nil)
	edit("Swap one element of "+name+" for two others", []int{0, 1}, []int{1, 2, 3}, p.path)
	if !p.shape.Type.IsSetType() {
		edit("Reorder "+name, []int{0, 1}, []int{1, 0}, nil)
		edit("Reorder "+name+" and add an element", []int{0, 1}, []int{1, 0, 2}, nil)
	}
	long := make([]int, longArray)
	for i := range long {
		long[i] = i
	}
	edit("Remove the last two of eleven elements from "+name, long, long[:longArray-2], nil)
}

// distinctElements returns up to so many, in order, and fewer where the schema has room for no more.
func distinctElements(spot *sample.Spot, most int) []any {
	var elements []any
	for n := range most {
		e := spot.Element(n)
		if e == nil || slices.ContainsFunc(elements, func(other any) bool { return jsonv.Equal(e, other) }) {
			break
		}
		elements = append(elements, e)
	}
	return elements
}

// changeOne returns an element with its last string, number or bool taken from the first donor that has
// another there, or nil. The last is seldom the one that names the element.
func changeOne(element any, donors ...any) any {
	var leaves []jsonv.Path
	jsonv.Walk(element, func(path jsonv.Path, v any) bool {
		switch v.(type) {
		case []any, map[string]any:
		default:
			leaves = append(leaves, slices.Clone(path))
		}
		return true
	})
	for _, path := range slices.Backward(leaves) {
		old, _ := jsonv.Get(element, path)
		for _, donor := range donors {
			if v, _ := jsonv.Get(donor, path); v != nil && !jsonv.Equal(old, v) {
				if changed := sample.With(element, path, v); !jsonv.Equal(changed, donors[len(donors)-1]) {
					return changed
				}
			}
		}
	}
	return nil
}
