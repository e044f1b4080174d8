package model

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// maxResemblances bounds how many pairs of leftover elements are compared member by member.
const maxResemblances = 10000

// Pairing says which element of one array is which of another.
type Pairing struct {
	// Partner has, for each element of the first array, an index in the second, or -1.
	Partner []int
	taken   []bool
}

// Pair finds the elements of a in b, for arrays at this position: first those that are alike, then
// those with the same key, then those that share half their members. Among equals, an element
// keeps its own index.
func (p *Position) Pair(a, b []any) Pairing {
	m := Pairing{Partner: make([]int, len(a)), taken: make([]bool, len(b))}
	for i := range a {
		m.Partner[i] = -1
		if i < len(b) && jsonv.Equal(a[i], b[i]) {
			m.join(i, i)
		}
	}
	element := p.Element()
	m.joinBy(a, b, func(v any) string { return element.Fingerprint(v, InAnyOrder) })
	m.joinBy(a, b, TagKey)
	m.joinResembling(a, b, element)
	return m
}

func (m Pairing) join(i, j int) { m.Partner[i], m.taken[j] = j, true }

// Leftovers returns the indexes that have no partner, in each array.
func (m Pairing) Leftovers() (first, second []int) {
	for i, j := range m.Partner {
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

// JoinRest pairs the leftovers in order, if each array has as many.
func (m Pairing) JoinRest() Pairing {
	if first, second := m.Leftovers(); len(first) == len(second) {
		for k, i := range first {
			m.join(i, second[k])
		}
	}
	return m
}

func (m Pairing) joinBy(a, b []any, identity func(any) string) {
	first, second := m.Leftovers()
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

func (m Pairing) joinResembling(a, b []any, element *Position) {
	first, second := m.Leftovers()
	if n := len(first) * len(second); n == 0 || n > maxResemblances {
		return
	}
	members := func(v any) map[string]string {
		object, _ := v.(map[string]any)
		prints := map[string]string{}
		for name, member := range object {
			if child := element.Child(name); child.known && TagKey(v) == "" {
				prints[name] = child.Fingerprint(member, InAnyOrder)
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
		if m.Partner[c[1]] < 0 && !m.taken[c[2]] {
			m.join(c[1], c[2])
		}
	}
}
