package model

import (
	"maps"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Absent stands for a member that an object does not have, which differs from null.
type Absent struct{}

// Member returns an object's member, or Absent.
func Member(object any, name string) any {
	members, _ := object.(map[string]any)
	if v, ok := members[name]; ok {
		return v
	}
	return Absent{}
}

// IsAbsent reports whether v is Absent.
func IsAbsent(v any) bool { return v == Absent{} }

// Names lists the members of all the values that are objects, in order.
func Names(objects ...any) []string {
	all := map[string]any{}
	for _, object := range objects {
		members, _ := object.(map[string]any)
		maps.Copy(all, members)
	}
	return jsonv.Keys(all)
}

// TagKey returns the key of a tag, or "" for anything else. A tag is an object with a key that has
// either a value or nothing beside it. The provider has a looser rule of its own, in package awscc.
func TagKey(v any) string {
	members, _ := v.(map[string]any)
	for _, names := range [][2]string{{"Key", "Value"}, {"key", "value"}, {"TagKey", "TagValue"}} {
		if key, keyed := members[names[0]].(string); keyed && (len(members) == 1 || members[names[1]] != nil) {
			return key
		}
	}
	return ""
}

// Measure counts the values in v and how deeply they nest.
func Measure(v any) (size, depth int) {
	add := func(child any) {
		s, d := Measure(child)
		size, depth = size+s, max(depth, d+1)
	}
	switch v := v.(type) {
	case map[string]any:
		for _, member := range v {
			add(member)
		}
	case []any:
		for _, element := range v {
			add(element)
		}
	}
	return size + 1, depth
}
