package awscc

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// matchOrder puts the arrays of a live object in the order that prior has, whether or not their
// order matters. It changes live.
func matchOrder(live, prior map[string]any) {
	for name, v := range live {
		switch v := v.(type) {
		case map[string]any:
			if old, ok := prior[name].(map[string]any); ok {
				matchOrder(v, old)
			}
		case []any:
			old, _ := prior[name].([]any)
			live[name] = matchArray(v, old)
		}
	}
}

func matchArray(live, prior []any) []any {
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
	for i, element := range live {
		if object, ok := element.(map[string]any); ok {
			var old map[string]any
			if i < len(prior) {
				old, _ = prior[i].(map[string]any)
			}
			matchOrder(object, old)
		}
	}
	return live
}

// inPriorOrder gives the elements that prior has, in its order, and then the others by key. Of the
// elements that share a key only the last is kept. It reports false unless every element has one.
func inPriorOrder(live, prior []any, keyOf func(any) (string, bool)) ([]any, bool) {
	byKey, placed := map[string]any{}, map[string]bool{}
	for _, element := range live {
		key, ok := keyOf(element)
		if !ok {
			return nil, false
		}
		byKey[key] = element
	}
	sorted := []any{}
	for _, old := range prior {
		if key, ok := keyOf(old); ok && byKey[key] != nil && !placed[key] {
			sorted, placed[key] = append(sorted, byKey[key]), true
		}
	}
	for _, key := range jsonv.Keys(byKey) {
		if !placed[key] {
			sorted = append(sorted, byKey[key])
		}
	}
	return sorted, true
}

// sortByKey sorts the arrays of Key objects in a document, which is all that a read with no prior
// state does. It changes the document.
func sortByKey(document any) {
	jsonv.Walk(document, func(_ jsonv.Path, v any) bool {
		array, _ := v.([]any)
		if len(array) == 0 || slices.ContainsFunc(array, func(e any) bool { _, ok := tagKey(e); return !ok }) {
			return true
		}
		slices.SortStableFunc(array, func(a, b any) int {
			first, _ := tagKey(a)
			second, _ := tagKey(b)
			return strings.Compare(first, second)
		})
		return false
	})
}

func tagKey(v any) (string, bool) {
	object, _ := v.(map[string]any)
	key, ok := object["Key"].(string)
	if !ok {
		key, _ = object["key"].(string)
	}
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
