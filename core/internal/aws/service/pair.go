package service

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// maxResemblances bounds how many pairs of leftover elements are compared member by member.
const maxResemblances = 10000

// pairing says which element of one array is which of another.
type pairing struct {
	// partner has, for each element of the first array, an index in the second, or -1.
	partner []int
	taken   []bool
}

// pair finds the elements of a in b, for arrays at this place: first those that are alike, then
// those with the same key, then those that share half their members. Among equals, an element
// keeps its own index.
func (p *place) pair(a, b []any) pairing {
	m := pairing{partner: make([]int, len(a)), taken: make([]bool, len(b))}
	for i := range a {
		m.partner[i] = -1
		if i < len(b) && jsonv.Equal(a[i], b[i]) {
			m.join(i, i)
		}
	}
	element := p.child(anyIndex)
	m.joinBy(a, b, func(v any) string { return element.fingerprint(v, inAnyOrder) })
	m.joinBy(a, b, keyOf)
	m.joinResembling(a, b, element)
	return m
}

func (m pairing) join(i, j int) { m.partner[i], m.taken[j] = j, true }

// leftovers returns the indexes that have no partner, in each array.
func (m pairing) leftovers() (first, second []int) {
	for i, j := range m.partner {
		if j < 0 {
			first = append(first, i)
		}
	}
	for j, taken := range m.taken {
		if !taken {
			second = append(second, j)
		}
	}
	return first, second
}

// joinRest pairs the leftovers in order, if each array has as many.
func (m pairing) joinRest() pairing {
	if first, second := m.leftovers(); len(first) == len(second) {
		for k, i := range first {
			m.join(i, second[k])
		}
	}
	return m
}

func (m pairing) joinBy(a, b []any, identity func(any) string) {
	first, second := m.leftovers()
	if len(first) == 0 || len(second) == 0 {
		return
	}
	waiting := map[string][]int{}
	for _, j := range second {
		if id := identity(b[j]); id != "" {
			waiting[id] = append(waiting[id], j)
		}
	}
	for _, i := range first {
		id := identity(a[i])
		if queue := waiting[id]; len(queue) > 0 {
			if at, same := slices.BinarySearch(queue, i); same && at > 0 {
				m.join(i, i)
				waiting[id] = slices.Delete(queue, at, at+1)
			} else {
				m.join(i, queue[0])
				waiting[id] = queue[1:]
			}
		}
	}
}

func (m pairing) joinResembling(a, b []any, element *place) {
	first, second := m.leftovers()
	if n := len(first) * len(second); n == 0 || n > maxResemblances {
		return
	}
	members := func(v any) map[string]string {
		object, _ := v.(map[string]any)
		prints := map[string]string{}
		for name, member := range object {
			if child := element.child(name); child.known && keyOf(v) == "" {
				prints[name] = child.fingerprint(member, inAnyOrder)
			}
		}
		return prints
	}
	others := make([]map[string]string, len(second))
	for k, j := range second {
		others[k] = members(b[j])
	}
	var candidates [][3]int
	for _, i := range first {
		mine := members(a[i])
		for k, j := range second {
			shared := 0
			for name, text := range mine {
				if text != "" && others[k][name] == text {
					shared++
				}
			}
			if shared > 0 && 2*shared >= min(len(mine), len(others[k])) {
				candidates = append(candidates, [3]int{shared, i, j})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y [3]int) int { return y[0] - x[0] })
	for _, c := range candidates {
		if m.partner[c[1]] < 0 && !m.taken[c[2]] {
			m.join(c[1], c[2])
		}
	}
}

// keyOf returns the key of an element such as a tag, or "".
func keyOf(v any) string {
	members, _ := v.(map[string]any)
	for _, name := range []string{"Key", "key", "TagKey"} {
		if key, ok := members[name].(string); ok {
			return key
		}
	}
	return ""
}
