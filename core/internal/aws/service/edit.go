package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// slot is the last segment of a path, resolved in its parent.
type slot struct {
	parent *node
	name   string
	index  int
	// path holds names and resolved indexes, as a report.Change has them.
	path []any
	// trail is every node from the root to the parent.
	trail []*node
}

// occupant returns the node in the slot, or nil.
func (s slot) occupant() *node {
	if a := s.parent.array; a != nil {
		if s.index < 0 || s.index >= len(a.elements) {
			return nil
		}
		return a.elements[s.index]
	}
	return s.parent.members[s.name]
}

// edit has the patch library apply add, remove or replace to a slot. The library reads and writes a
// whole document for each call, so it is given a window on the parent that holds only this slot,
// and the window is then put back. That keeps a long patch on a long array linear, and keeps from
// the library the pointers that it misreads.
func (s slot) edit(op string, value any) error {
	var err error
	if s.parent.array != nil {
		err = s.editArray(op, value)
	} else {
		err = s.editObject(op, value)
	}
	if err == nil {
		for _, n := range s.trail {
			n.changed = true
		}
	}
	return err
}

func (s slot) editArray(op string, value any) error {
	a := s.parent.array
	from := min(s.index, len(a.elements))
	window := []any{}
	if old := s.occupant(); old != nil && op != opAdd {
		window = append(window, old.value())
	}
	result, err := applyOne(window, op, strconv.Itoa(s.index-from), value)
	if err != nil {
		return err
	}
	values, _ := result.([]any)
	nodes := make([]*node, len(values))
	for i, v := range values {
		nodes[i] = written(v, s.parent.place.child(anyIndex))
	}
	a.elements = slices.Replace(a.elements, from, from+len(window), nodes...)
	return nil
}

func (s slot) editObject(op string, value any) error {
	const name = "member"
	window := map[string]any{}
	if old := s.occupant(); old != nil {
		window[name] = old.value()
	}
	result, err := applyOne(window, op, name, value)
	if err != nil {
		return err
	}
	if v, ok := jsonv.Get(result, jsonv.Path{name}); ok {
		s.parent.members[s.name] = written(v, s.parent.place.child(s.name))
	} else {
		delete(s.parent.members, s.name)
	}
	return nil
}

func applyOne(document any, op, segment string, value any) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the patch library failed: %v", cause)
		}
	}()
	raw := func(v any) *json.RawMessage {
		text := json.RawMessage(jsonv.Compact(v))
		return &text
	}
	patch := jsonpatch.Patch{{"op": raw(op), "path": raw("/" + segment), "value": raw(value)}}
	text, err := patch.ApplyWithOptions(*raw(document), &jsonpatch.ApplyOptions{})
	if err != nil {
		return nil, err
	}
	result, ok := jsonv.Decode(string(text))
	if !ok {
		return nil, errors.New("the patch library wrote no JSON")
	}
	return result, nil
}
