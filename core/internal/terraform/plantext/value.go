package plantext

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Values are drawn from jsonv values, with these additions, so that a JSON string's contents and
// Terraform's own values share one comparison. An object is a map[string]any and a list a []any.
type (
	unknown  struct{}
	setValue []any
	mapValue map[string]any
	// absent is the side of a comparison that has no such element, which differs from a null one.
	absent struct{}
)

func plain(v cty.Value) any {
	t := v.Type()
	switch {
	case !v.IsKnown():
		return unknown{}
	case v.IsNull() || t.IsPrimitiveType():
		return values.ToJSON(v)
	case t.IsObjectType() || t.IsMapType():
		members := map[string]any{}
		for key, member := range v.Elements() {
			members[key.AsString()] = plain(member)
		}
		if t.IsMapType() {
			return mapValue(members)
		}
		return members
	}
	elements := []any{}
	for _, element := range v.Elements() {
		elements = append(elements, plain(element))
	}
	if t.IsSetType() {
		return setValue(elements)
	}
	return elements
}

func isMissing(v any) bool { return v == nil || v == absent{} }

func membersOf(v any) map[string]any {
	if m, ok := v.(mapValue); ok {
		return m
	}
	m, _ := v.(map[string]any)
	return m
}

func elementsOf(v any) []any {
	if s, ok := v.(setValue); ok {
		return s
	}
	s, _ := v.([]any)
	return s
}

// pair holds the indexes of an element before and after, with -1 on a side that lacks it.
type pair struct{ before, after int }

func at(elements []any, i int) any {
	if i < 0 || i >= len(elements) {
		return absent{}
	}
	return elements[i]
}

// identities numbers the elements of both sides so that equal ones share a number.
func identities(before, after []any) (was, now []int) {
	seen := map[string]int{}
	number := func(elements []any) []int {
		ids := make([]int, len(elements))
		for i, element := range elements {
			key := fmt.Sprintf("%#v", element)
			if _, ok := seen[key]; !ok {
				seen[key] = len(seen)
			}
			ids[i] = seen[key]
		}
		return ids
	}
	return number(before), number(after)
}

func byPosition(before, after []any) []pair {
	pairs := make([]pair, max(len(before), len(after)))
	for i := range pairs {
		pairs[i] = pair{i, i}
	}
	return pairs
}

// byValue pairs a set's elements: the old ones first, kept or not, and then the new ones.
func byValue(before, after []any) []pair {
	was, now := identities(before, after)
	unused := map[int]int{}
	for j, id := range now {
		unused[id] = j
	}
	var pairs []pair
	kept := make([]bool, len(now))
	for i, id := range was {
		j, ok := unused[id]
		if ok {
			kept[j] = true
			delete(unused, id)
		} else {
			j = -1
		}
		pairs = append(pairs, pair{i, j})
	}
	for j := range now {
		if !kept[j] {
			pairs = append(pairs, pair{-1, j})
		}
	}
	return pairs
}

// bySequence pairs a list's elements. A list that keeps its length and is not merely reordered goes
// by position. Otherwise the longest common subsequence stays, and objects in the gaps pair up.
func bySequence(before, after []any) []pair {
	was, now := identities(before, after)
	if len(was) == len(now) && !slices.Equal(slices.Sorted(slices.Values(was)), slices.Sorted(slices.Values(now))) {
		return byPosition(before, after)
	}
	isObject := func(v any) bool { _, ok := v.(map[string]any); return ok }
	var pairs []pair
	i, j := 0, 0
	for _, next := range append(common(was, now), pair{len(was), len(now)}) {
		for ; i < next.before; i++ {
			if j < next.after && isObject(before[i]) && isObject(after[j]) {
				pairs = append(pairs, pair{i, j})
				j++
			} else {
				pairs = append(pairs, pair{i, -1})
			}
		}
		for ; j < next.after; j++ {
			pairs = append(pairs, pair{-1, j})
		}
		pairs = append(pairs, next)
		i, j = i+1, j+1
	}
	return pairs[:len(pairs)-1]
}

// mostCells bounds the table of common. Past it, only a shared start and end count as common.
const mostCells = 4 << 20

// common returns a longest common subsequence.
func common(a, b []int) []pair {
	var head, tail []pair
	start := 0
	for ; start < min(len(a), len(b)) && a[start] == b[start]; start++ {
		head = append(head, pair{start, start})
	}
	for a, b = a[start:], b[start:]; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; {
		a, b = a[:len(a)-1], b[:len(b)-1]
		tail = append(tail, pair{start + len(a), start + len(b)})
	}
	if width := len(b) + 1; len(a)*len(b) <= mostCells {
		longest := make([]uint16, (len(a)+1)*width)
		for i := range a {
			for j := range b {
				cell := (i+1)*width + j + 1
				if longest[cell] = max(longest[cell-1], longest[cell-width]); a[i] == b[j] {
					longest[cell] = longest[cell-width-1] + 1
				}
			}
		}
		for i, j := len(a), len(b); i > 0 && j > 0; {
			switch cell := i*width + j; {
			case a[i-1] == b[j-1]:
				i, j = i-1, j-1
				tail = append(tail, pair{start + i, start + j})
			case longest[cell-width] > longest[cell-1]:
				i--
			default:
				j--
			}
		}
	}
	slices.Reverse(tail)
	return append(head, tail...)
}
