package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	evanphx "github.com/evanphx/json-patch/v5"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// slot is the last segment of a path, resolved in its parent.
type slot struct {
	parent *Node
	name   string
	index  int
	// path holds names and resolved indexes, as a jsonpatch.Change has them.
	path []any
}

// occupant returns the node in the slot, or nil.
func (s slot) occupant() *Node {
	if !s.parent.IsArray() {
		return s.parent.members[s.name]
	}
	if s.index < 0 || s.index >= len(s.parent.Elements) {
		return nil
	}
	return s.parent.Elements[s.index]
}

// window is the part of a slot's parent that an add, remove or replace can touch. The patch library
// reads and writes a whole document for each call, so it is given only this. That keeps a long patch
// on a long array linear, and keeps from the library the pointers that it misreads.
type window struct {
	inArray, occupied bool
	// pastEnd is true for an index beyond the one that would append.
	pastEnd bool
}

// edited is what the library leaves in a window.
type edited struct {
	fits bool
	// values holds the new value, or nothing after a remove.
	values []any
}

// edit applies op to the slot, and reports false if the slot cannot take it. earlier may hold what
// the library made of the same operation before.
func (s slot) edit(op string, value any, earlier map[window]edited) bool {
	parent, old := s.parent, s.occupant()
	w := window{inArray: parent.IsArray(), pastEnd: s.index > len(parent.Elements) && parent.IsArray()}
	w.occupied = old != nil && (!w.inArray || op != jsonpatch.Add)
	result, known := earlier[w]
	if !known {
		if result = w.apply(op, old, value); earlier != nil {
			earlier[w] = result
		}
	}
	if !result.fits {
		return false
	}
	var written []*Node
	for _, v := range result.values {
		written = append(written, &Node{Initial: v, Parent: parent, Name: s.name, Origin: -1})
	}
	switch {
	case w.inArray && written == nil && s.index < len(parent.Elements)/2:
		parent.Elements = values.Without(parent.Elements, s.index) // The shorter side moves.
	case w.inArray && w.occupied:
		parent.Elements = slices.Replace(parent.Elements, s.index, s.index+1, written...)
	case w.inArray:
		parent.Elements = slices.Insert(parent.Elements, s.index, written...)
	case written == nil:
		delete(parent.members, s.name)
	default:
		parent.members[s.name] = written[0]
	}
	for n := parent; n != nil && !n.Changed; n = n.Parent {
		n.Changed = true
	}
	return true
}

func (w window) apply(op string, old *Node, value any) edited {
	document, path := "{%s}", "/member"
	switch {
	case w.pastEnd:
		document, path = "[%s]", "/1"
	case w.inArray:
		document, path = "[%s]", "/0"
	}
	content := ""
	if w.occupied {
		if content = jsonv.Compact(old.Value()); !w.inArray {
			content = `"member":` + content
		}
	}
	raw := func(v any) *json.RawMessage { return new(json.RawMessage(jsonv.Compact(v))) }
	patch := evanphx.Patch{{"op": raw(op), "path": raw(path), "value": raw(value)}}
	text, err := patch.ApplyWithOptions(fmt.Appendf(nil, document, content), &evanphx.ApplyOptions{})
	if errors.Is(err, evanphx.ErrInvalidIndex) || errors.Is(err, evanphx.ErrMissing) {
		return edited{}
	}
	result, ok := jsonv.Decode(string(text))
	if !ok {
		// Any other error is no answer of AWS's, and must not be shown as one.
		panic(fmt.Errorf("the patch library cannot %s: %w", op, err))
	}
	elements, _ := result.([]any)
	if member, ok := jsonv.Get(result, jsonv.Path{"member"}); ok {
		elements = []any{member}
	}
	return edited{fits: true, values: elements}
}
