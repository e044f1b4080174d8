package awscc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Believed returns the document that the provider diffs a plan against.
func (r *Resource) Believed(prior cty.Value) map[string]any {
	for _, path := range r.writeOnlyPaths() {
		if values.At(prior, path).IsNull() {
			continue
		}
		if r.idle.ResendWriteOnly = false; r.ResendWriteOnly {
			prior = put(prior, path, cty.NullVal(r.Schema.At(path).Type))
		}
	}
	return r.Desired(prior)
}

// Patch returns the operations that the provider sends. The real one orders an object's members
// at random; here they go by name. An error is a panic that would kill the provider.
func (r *Resource) Patch(believed, wanted map[string]any) ([]jsonpatch.Operation, error) {
	d := r.memory.diffs.Get(documentPair{believed, wanted}, func() (d diffed) {
		d.patch, d.err = diff(believed, wanted)
		return d
	})
	if d.err != nil {
		return nil, d.err
	}
	patch := slices.Clone(d.patch)
	if r.ReplacesUnordered {
		patch = r.replaceUnordered(patch, wanted)
	} else if r.ReplacesArrays {
		patch = replaceArrays(patch, wanted)
	}
	if slices.ContainsFunc(patch, func(op jsonpatch.Operation) bool { return op.Op == jsonpatch.Remove }) {
		r.idle.RemovesFirst, r.idle.RemovesByNumber = false, false
		r.SortRemoves(patch)
	}
	return patch, nil
}

// SortRemoves moves a patch's removes to where this behaviour has them.
func (b Behavior) SortRemoves(patch []jsonpatch.Operation) {
	if b.RemovesFirst {
		slices.SortStableFunc(patch, b.removesFirst)
	}
}

func (b Behavior) removesFirst(x, y jsonpatch.Operation) int {
	switch first, second := x.Op == "remove", y.Op == "remove"; {
	case first && second && b.RemovesByNumber:
		return comparePaths(y.Path, x.Path)
	case first && second:
		return strings.Compare(y.Path, x.Path)
	case first:
		return -1
	case second:
		return 1
	}
	return 0
}

// comparePaths compares segments as numbers where both are, and as text otherwise.
func comparePaths(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "/"), strings.Split(b, "/"), func(x, y string) int {
		if x == y {
			return 0
		}
		i, err := strconv.Atoi(x)
		j, otherErr := strconv.Atoi(y)
		if err == nil && otherErr == nil {
			return cmp.Compare(i, j)
		}
		return strings.Compare(x, y)
	})
}

// indexedParent returns the parent of a path whose last segment is a number, or "". A numeric map
// key passes for an index.
func indexedParent(path string) string {
	cut := strings.LastIndex(path, "/")
	if _, err := strconv.Atoi(path[cut+1:]); err != nil || cut < 0 {
		return ""
	}
	return path[:cut]
}

// replaceArrays swaps the operations on an array's elements for one on the array, if it holds Key
// objects or only loses elements.
func replaceArrays(patch []jsonpatch.Operation, wanted map[string]any) []jsonpatch.Operation {
	gains := map[string]bool{}
	for _, op := range patch {
		for end := len(op.Path); end > 0 && op.Op != "remove"; end = strings.LastIndex(op.Path[:end], "/") {
			gains[op.Path[:end]] = true
		}
	}
	whole := map[string]any{}
	patch = slices.DeleteFunc(patch, func(op jsonpatch.Operation) bool {
		parent := indexedParent(op.Path)
		if parent == "" {
			return false
		}
		// The provider does not decode ~0 and ~1 here.
		v, _ := jsonv.Get(wanted, strings.Split(parent[1:], "/"))
		first, _ := jsonv.Get(v, jsonv.Path{"0"})
		_, isArray := v.([]any)
		if _, keyed := tagKey(first); gains[parent] && (!isArray || !keyed) {
			return false
		}
		whole[parent] = v
		return true
	})
	return appendWhole(patch, whole)
}

// replaceUnordered is replaceArrays for every array that an operation passes through, and also for
// any that is a set or a multiset.
func (r *Resource) replaceUnordered(patch []jsonpatch.Operation, wanted map[string]any) []jsonpatch.Operation {
	// Each candidate is true while the operations on it and on its elements are all removes.
	onlyLoses, spoilt := map[string]bool{}, map[string]bool{}
	for _, op := range patch {
		for path := op.Path; path != ""; path = path[:strings.LastIndex(path, "/")] {
			if parent := indexedParent(path); parent != "" {
				onlyLoses[parent] = onlyLoses[parent] || path == op.Path && op.Op == jsonpatch.Remove
			}
		}
		if op.Op != jsonpatch.Remove {
			spoilt[op.Path], spoilt[indexedParent(op.Path)] = true, true
		}
	}
	whole := map[string]any{}
	for array, loses := range onlyLoses {
		if path := strings.Split(array[1:], "/"); loses && !spoilt[array] || r.HasNoOrder(path, wanted) {
			whole[array], _ = jsonv.Get(wanted, path)
		}
	}
	return appendWhole(slices.DeleteFunc(patch, func(op jsonpatch.Operation) bool {
		for path := op.Path; path != ""; path = path[:strings.LastIndex(path, "/")] {
			if _, replaced := whole[path]; replaced {
				return true
			}
		}
		return false
	}), whole)
}

// HasNoOrder reports whether Main takes an array for unordered: it holds Key objects, or is a set or
// multiset that no map lies above.
func (r *Resource) HasNoOrder(array jsonv.Path, wanted map[string]any) bool {
	v, _ := jsonv.Get(wanted, array)
	if elements, _ := v.([]any); len(elements) > 0 {
		if _, keyed := tagKey(elements[0]); keyed {
			return true
		}
	}
	s := r.root
	for _, segment := range array {
		switch a := s.attribute(segment); {
		case a != nil:
			s = r.fields[a].Shape
		case s.Element != nil && !s.Type.IsMapType():
			s = s.Element
		default:
			return false
		}
	}
	return s.Unordered()
}

// appendWhole adds one operation for each array, in the order of their paths.
func appendWhole(patch []jsonpatch.Operation, whole map[string]any) []jsonpatch.Operation {
	for _, path := range jsonv.Keys(whole) {
		if whole[path] == nil {
			patch = append(patch, jsonpatch.Operation{Op: jsonpatch.Remove, Path: path})
		} else {
			patch = append(patch, jsonpatch.With(jsonpatch.Replace, path, whole[path]))
		}
	}
	return patch
}
