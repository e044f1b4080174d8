// Package jsonv works on JSON values: nil, bool, string, json.Number, []any and map[string]any.
// Values are shared freely, so nothing changes one that it did not make.
package jsonv

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// Equal reports whether two values are the same JSON. Numbers compare by value.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && (sameObject(a, b) || maps.EqualFunc(a, b, Equal))
	case []any:
		b, ok := b.([]any)
		return ok && (sameArray(a, b) || slices.EqualFunc(a, b, Equal))
	case json.Number:
		b, ok := b.(json.Number)
		return ok && (a == b || canonicalNumber(a) == canonicalNumber(b))
	}
	return a == b
}

func sameObject(a, b map[string]any) bool {
	return reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer()
}

func sameArray(a, b []any) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// isCopy reports whether a and b are one value, which takes no look inside an array or object.
func isCopy(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && sameObject(a, b)
	case []any:
		b, ok := b.([]any)
		return ok && sameArray(a, b)
	}
	return a == b
}

// Revise returns v with each member or element replaced by what f returns, and v itself where that
// changes none. Elements are visited in order.
func Revise(v any, f func(segment string, child any) any) any {
	switch original := v.(type) {
	case map[string]any:
		var members map[string]any
		for name, member := range original {
			if revised := f(name, member); !isCopy(revised, member) {
				if members == nil {
					members = maps.Clone(original)
				}
				members[name], v = revised, members
			}
		}
	case []any:
		var elements []any
		for i, element := range original {
			if revised := f(strconv.Itoa(i), element); !isCopy(revised, element) {
				if elements == nil {
					elements = slices.Clone(original)
					v = elements
				}
				elements[i] = revised
			}
		}
	}
	return v
}

// Clone copies a value deeply.
func Clone(v any) any {
	return MapLeaves(v, func(leaf any) any { return leaf })
}

// MapLeaves copies a value, passing everything that is no array or object through f.
func MapLeaves(v any, f func(any) any) any {
	switch v := v.(type) {
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, member := range v {
			out[key] = MapLeaves(member, f)
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, element := range v {
			out[i] = MapLeaves(element, f)
		}
		return out
	}
	return f(v)
}

// Keys returns the keys of a map in order.
func Keys[V any](m map[string]V) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// Walk visits v and everything in it, parents first and members in order. It enters a value only
// if visit returns true. The path is reused between calls.
func Walk(v any, visit func(path Path, v any) bool) { walk(nil, v, visit) }

func walk(path Path, v any, visit func(Path, any) bool) {
	if !visit(path, v) {
		return
	}
	switch v := v.(type) {
	case map[string]any:
		for _, key := range Keys(v) {
			walk(append(path, key), v[key], visit)
		}
	case []any:
		for i, element := range v {
			walk(append(path, strconv.Itoa(i)), element, visit)
		}
	}
}

// Float writes a finite float as encoding/json does.
func Float(f float64) json.Number {
	text, _ := json.Marshal(f)
	return json.Number(text)
}

// canonicalNumber gives numbers of equal value one spelling. Integers too long for a float keep
// all their digits.
func canonicalNumber(n json.Number) json.Number {
	if !slices.ContainsFunc([]byte(n), func(c byte) bool { return c == '.' || c == 'e' || c == 'E' }) {
		return n
	}
	if f, err := n.Float64(); err == nil {
		return Float(f)
	}
	return n
}
