package awscc

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	mattbaird "github.com/mattbaird/jsonpatch"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

type documentPair struct{ believed, wanted any }

func (p documentPair) Same(other documentPair) bool {
	return jsonv.Equal(p.believed, other.believed) && jsonv.Equal(p.wanted, other.wanted)
}

type diffed struct {
	patch []jsonpatch.Operation
	err   error
}

// diff runs the library that the provider pins, and puts its operations in a repeatable order.
func diff(believed, wanted any) ([]jsonpatch.Operation, error) {
	t := tokens{byElement: map[string]string{}, elements: map[string]string{}, resized: map[string]unmatched{}}
	believed, wanted = t.substitute(nil, believed, wanted)
	from, to := []byte(jsonv.Compact(believed)), []byte(jsonv.Compact(wanted))
	var operations []mattbaird.JsonPatchOperation
	var err error
	if crash := fault.Crash(func() { operations, err = mattbaird.CreatePatch(from, to) }); crash != "" {
		return nil, errors.New(crash)
	}
	if err != nil {
		return nil, err
	}
	patch := make([]jsonpatch.Operation, len(operations))
	for i, op := range operations {
		if parent := indexedParent(op.Path); t.resized[parent][op.Operation] != nil {
			index, _ := strconv.Atoi(op.Path[len(parent)+1:])
			op.Path = parent + "/" + strconv.Itoa(t.resized[parent][op.Operation][index])
		}
		patch[i] = jsonpatch.Operation{Op: op.Operation, Path: op.Path}
		if token, ok := op.Value.(string); ok && t.elements[token] != "" {
			patch[i].Value = json.RawMessage(t.elements[token])
		} else if op.Operation != jsonpatch.Remove {
			patch[i] = jsonpatch.With(op.Operation, op.Path, jsonv.MapLeaves(op.Value, fromFloat))
		}
	}
	// Within an array that changes length the library's order is fixed, and it is what goes wrong.
	group := func(op jsonpatch.Operation) string {
		if parent := indexedParent(op.Path); t.resized[parent] != nil {
			return parent
		}
		return op.Path
	}
	slices.SortStableFunc(patch, func(a, b jsonpatch.Operation) int { return comparePaths(group(a), group(b)) })
	return patch, nil
}

// tokens stand in for the elements of arrays that change length. The library compares each such
// element with every other and only for equality, which is many times faster on short strings.
type tokens struct {
	byElement, elements map[string]string
	resized             map[string]unmatched
}

// longArray is the length past which the library sees only the elements that the other array lacks,
// since its search for them is quadratic.
const longArray = 8

// unmatched holds, for removes and for adds, the true index of each element that the library is given.
type unmatched map[string][]int

// keep returns the elements of mine that are left once each of theirs has matched its first equal.
func (u unmatched) keep(op string, mine, theirs []any) []any {
	count, kept := make(map[any]int, len(theirs)), []any{}
	for _, token := range theirs {
		count[token]++
	}
	for i, token := range mine {
		if count[token]--; count[token] < 0 {
			kept, u[op] = append(kept, token), append(u[op], i)
		}
	}
	return kept
}

func (t tokens) substitute(path jsonv.Path, a, b any) (any, any) {
	if first, ok := a.(map[string]any); ok {
		if second, ok := b.(map[string]any); ok {
			first, second = maps.Clone(first), maps.Clone(second)
			for name := range first {
				if _, shared := second[name]; shared {
					first[name], second[name] = t.substitute(path.Child(name), first[name], second[name])
				}
			}
			return first, second
		}
	}
	first, ok := a.([]any)
	second, alsoOK := b.([]any)
	if !ok || !alsoOK {
		return a, b
	}
	if len(first) != len(second) {
		first, second = t.of(first), t.of(second)
		u := unmatched{}
		// The library writes the path under an empty key wrongly, so it could not be read back.
		if t.resized[path.String()] = u; min(len(first), len(second)) > longArray && !slices.Contains(path, "") {
			return u.keep(jsonpatch.Remove, first, second), u.keep(jsonpatch.Add, second, first)
		}
		return first, second
	}
	first, second = slices.Clone(first), slices.Clone(second)
	for i := range first {
		first[i], second[i] = t.substitute(path.Child(strconv.Itoa(i)), first[i], second[i])
	}
	return first, second
}

func (t tokens) of(array []any) []any {
	out := make([]any, len(array))
	for i, element := range array {
		text := jsonv.Compact(element)
		if t.byElement[text] == "" {
			token := "\x00" + strconv.Itoa(len(t.elements))
			t.byElement[text], t.elements[token] = token, text
		}
		out[i] = t.byElement[text]
	}
	return out
}

func fromFloat(v any) any {
	if f, ok := v.(float64); ok {
		return jsonv.Float(f)
	}
	return v
}
