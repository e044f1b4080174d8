package awscc

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// matchOrder returns a live object with its arrays in the order that prior has, whether or not their
// order matters.
func matchOrder(live, prior map[string]any) map[string]any {
	return jsonv.Revise(live, func(name string, v any) any {
		switch v := v.(type) {
		case map[string]any:
			if old, ok := prior[name].(map[string]any); ok {
				return matchOrder(v, old)
			}
		case []any:
			old, _ := prior[name].([]any)
			return matchArray(v, old)
		}
		return v
	}).(map[string]any)
}

func matchArray(live, prior []any) any {
	if sorted, ok := inPriorOrder(live, prior, stringKey); ok {
		return sorted
	}
	if sorted, ok := inPriorOrder(live, prior, numberKey); ok {
		return sorted
	}
	if sorted, ok := inPriorOrder(live, prior, tagKey); ok {
		live = sorted
	} else {
		prior = nil
	}
	return jsonv.Revise(live, func(_ string, element any) any {
		var old map[string]any
		if len(prior) > 0 {
			old, _ = prior[0].(map[string]any)
			prior = prior[1:]
		}
		if object, ok := element.(map[string]any); ok {
			return matchOrder(object, old)
		}
		return element
	})
}

// inPriorOrder gives the elements that prior has, in its order, and then the others by key. Of the
// elements that share a key only the last is kept. It reports false unless every element has one.
func inPriorOrder(live, prior []any, keyOf func(any) (string, bool)) ([]any, bool) {
	if !allHave(live, keyOf) {
		return nil, false
	}
	unplaced, sorted := make(map[string]any, len(live)), make([]any, 0, len(live))
	for _, element := range live {
		key, _ := keyOf(element)
		unplaced[key] = element
	}
	for _, old := range prior {
		if key, ok := keyOf(old); ok && unplaced[key] != nil {
			sorted = append(sorted, unplaced[key])
			delete(unplaced, key)
		}
	}
	for _, key := range jsonv.Keys(unplaced) {
		sorted = append(sorted, unplaced[key])
	}
	return sorted, true
}

func allHave(array []any, keyOf func(any) (string, bool)) bool {
	return !slices.ContainsFunc(array, func(element any) bool { _, ok := keyOf(element); return !ok })
}

// sortedByKey returns a document with its arrays of Key objects sorted, which is all that a read with
// no prior state does.
func sortedByKey(v any) any {
	array, _ := v.([]any)
	if len(array) == 0 || !allHave(array, tagKey) {
		return jsonv.Revise(v, func(_ string, child any) any { return sortedByKey(child) })
	}
	type keyed struct {
		key   string
		index int
	}
	keys, sorted := make([]keyed, len(array)), make([]any, len(array))
	for i, element := range array {
		keys[i].key, _ = tagKey(element)
		keys[i].index = i
	}
	slices.SortFunc(keys, func(a, b keyed) int { return cmp.Or(strings.Compare(a.key, b.key), a.index-b.index) })
	for i, k := range keys {
		sorted[i] = array[k.index]
	}
	return sorted
}

func tagKey(v any) (string, bool) {
	object, _ := v.(map[string]any)
	if key, ok := object["Key"].(string); ok {
		return key, true
	}
	key, _ := object["key"].(string)
	return key, object["Key"] != nil || object["key"] != nil
}

func stringKey(v any) (string, bool) {
	text, ok := v.(string)
	return text, ok
}

func numberKey(v any) (string, bool) {
	number, ok := v.(json.Number)
	f, _ := number.Float64()
	return strconv.FormatFloat(f, 'g', -1, 64), ok
}
