package consistency

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// set requires a partner for every element on both sides. Elements are partners when compare finds
// nothing between them, and one element may have several.
func (c *checker) set(path cty.Path, planned, actual cty.Value, compare func(c *checker, planned, actual cty.Value)) {
	was, now := values.Elements(planned), values.Elements(actual)
	key := partnerKey(was)
	candidates := map[int][]int{}
	for j, element := range now {
		k := key(element)
		candidates[k] = append(candidates[k], j)
	}
	var lost []cty.Value
	partnered := make([]bool, len(now))
	for _, element := range was {
		found := false
		for _, j := range candidates[key(element)] {
			if found && partnered[j] {
				continue
			}
			trial := checker{quiet: true}
			if compare(&trial, element, now[j]); !trial.failed {
				found, partnered[j] = true, true
			}
		}
		if !found {
			lost = append(lost, element)
		}
	}
	var added []cty.Value
	for j, element := range now {
		if !partnered[j] {
			added = append(added, element)
		}
	}
	for i, element := range lost {
		v := Violation{Planned: element, Rule: RuleSetLost}
		if !c.quiet && i < mostPaired {
			v.Actual = mostSimilar(element, added)
		}
		c.add(path, v, "planned set element %#v does not correlate with any element in actual", element)
	}
	if len(lost) > 0 {
		return
	}
	for _, element := range added {
		c.add(path, Violation{Actual: element, Rule: RuleSetNew}, "actual set element %#v does not correlate with any element in plan", element)
	}
}

// mostPaired bounds the search for similar elements, which compares every pair.
const mostPaired = 50

// partnerKey returns a hash that partners share, so that a large set is not compared pair by pair.
// It covers the primitives that every planned element knows.
func partnerKey(planned []cty.Value) func(cty.Value) int {
	if len(planned) < 2 || slices.ContainsFunc(planned, func(v cty.Value) bool { return !v.IsKnown() || v.IsNull() }) {
		return func(cty.Value) int { return 0 }
	}
	t := planned[0].Type()
	var names []string
	if t.IsObjectType() {
		for name, member := range t.AttributeTypes() {
			if member.IsPrimitiveType() && !slices.ContainsFunc(planned, func(v cty.Value) bool { return !v.GetAttr(name).IsKnown() }) {
				names = append(names, name)
			}
		}
	}
	return func(v cty.Value) (sum int) {
		if t.IsPrimitiveType() || v.IsNull() {
			return v.Hash()
		}
		for _, name := range names {
			sum += v.GetAttr(name).Hash()
		}
		return sum
	}
}

// mostSimilar returns the candidate that shares most attribute values with element. When none
// shares any, it returns a lone candidate, or else cty.NilVal.
func mostSimilar(element cty.Value, candidates []cty.Value) cty.Value {
	if len(candidates) == 1 {
		return candidates[0]
	}
	best, most := cty.NilVal, 0
	if !element.Type().IsObjectType() || element.IsNull() {
		return best
	}
	members := element.AsValueMap()
	for _, candidate := range candidates {
		shared := 0
		for name, member := range members {
			if !member.IsNull() && !candidate.IsNull() && member.RawEquals(candidate.GetAttr(name)) {
				shared++
			}
		}
		if shared > most {
			best, most = candidate, shared
		}
	}
	return best
}
