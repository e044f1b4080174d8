package service

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
)

// maxCopied bounds the bytes that copy and move may handle, since copy can double a document.
const maxCopied = 1 << 20

// run is a patch applied to one live model.
type run struct {
	reading
	// obliging makes each operation go to the element that it meant, as the service never does.
	obliging bool
	root     *node
	copied   int

	moves []*move
	// failure is the index of the first operation that failed, or -1. The run carries on past it, to
	// learn whether the misses before it would have done harm.
	failure int
	result  any
}

// move is one operation and what became of it.
type move struct {
	op   report.Operation
	name string
	// from is set for move and copy.
	path, from pointer
	// err is the service's text, and why the same in plain words.
	err, why, note string
	changes        []report.Change
	// passes are the array elements that the operation's paths lead through or to.
	passes []pass
}

// pass is one use of an index.
type pass struct {
	array *node
	path  jsonv.Path
	index int
	// hit is nil when the index is out of bounds, and meant when the patch cannot have meant one.
	meant, hit *node
	meantIndex int
	// twins is true when meant and hit were equal at that moment.
	twins bool
}

func (r *run) apply(patch []report.Operation) *run {
	r.failure = -1
	for i, op := range patch {
		m := &move{op: op, name: strings.ToLower(op.Op), path: readPointer(op.Path)}
		m.note = m.path.note
		if m.name != op.Op {
			m.note = "Cloud Control ignores the case of an operation's name; RFC 6902 does not."
		}
		r.perform(m)
		if m.err != "" && r.failure < 0 {
			r.failure = i
		}
		r.moves = append(r.moves, m)
	}
	r.result = r.root.value()
	return r
}

func (r *run) perform(m *move) {
	if member := missingMember(m.name, m.op); member != "" {
		m.fail(fmt.Sprintf("Invalid JSON Patch payload (missing '%s' field)", member), "it has no "+code(member))
		return
	}
	var value any
	if m.op.Value != nil {
		value, _ = jsonv.Decode(string(m.op.Value))
	}
	switch m.name {
	case opAdd, opReplace, opRemove:
		r.write(m, m.name, value)
	case opMove, opCopy:
		r.transfer(m)
	case opTest:
		r.test(m, value)
	default:
		m.fail("unknown / unsupported operation "+m.op.Op, "there is no such operation")
	}
}

func (m *move) fail(text, why string) { m.err, m.why = text, why }

func (m *move) failIn(op, text, why string) {
	m.fail("["+strings.ToUpper(op)+" Operation] "+text, why)
}

func (m *move) failLimit(what string) {
	m.fail("ccplay stops here: the patch "+what, "the patch "+what+", which ccplay does not follow")
}

func (r *run) write(m *move, op string, value any) {
	if _, depth := measure(value); depth+len(m.path.segments) > jsonv.MaxDepth {
		m.failLimit(fmt.Sprintf("nests the model deeper than %d levels", jsonv.MaxDepth))
		return
	}
	if len(m.path.segments) == 0 && op != opRemove {
		m.changes = append(m.changes, report.Change{Kind: "set", Path: []any{}, Old: r.root.value(), Value: value})
		r.root = written(value, r.root.place)
		return
	}
	if s, ok := r.locate(m, op, m.path); ok {
		m.edit(s, op, m.path, value)
	}
}

func (m *move) edit(s slot, op string, p pointer, value any) {
	change := report.Change{Kind: "set", Path: s.path, Value: value}
	switch old := s.occupant(); {
	case op == opAdd && s.parent.array != nil:
		change.Kind = "insert"
	case op == opRemove && old != nil:
		change = report.Change{Kind: "delete", Path: s.path, Old: old.value()}
	case old != nil:
		change.Old = old.value()
	}
	switch err := s.edit(op, value); {
	case err == nil:
		m.changes = append(m.changes, change)
	case s.parent.array != nil:
		m.failBounds(s, op)
	case op != opRemove:
		m.failMissing(op, p)
	case m.name == opRemove:
		m.note = "RFC 6902 fails on a member that is not there. Cloud Control's patch library lets it pass, though some report a refusal."
	}
}

func (m *move) failBounds(s slot, op string) {
	size := len(s.parent.array.elements)
	last := size - 1
	if op == opAdd || op == opTest {
		last = size
	}
	m.fail(fmt.Sprintf("index Out of bound, index is greater than %d", last),
		fmt.Sprintf("the array has %s by now, so index %d is past its end", prose.Count(size, "element"), s.index))
}

func (m *move) failMissing(op string, p pointer) {
	m.failIn(op, "noSuchPath in source, path provided : "+p.printed, "the live model has no "+code(p.segments.String()))
}

func (r *run) transfer(m *move) {
	m.from = readPointer(*m.op.From)
	if m.from.note != "" {
		m.note = m.from.note
	}
	s, ok := r.locate(m, m.name, m.from)
	if !ok {
		return
	}
	var value any
	if source := s.occupant(); source != nil {
		if value = source.value(); !r.afford(m, value) {
			return
		}
	} else if m.name == opCopy || s.parent.array == nil {
		m.note = "There is nothing at `from`. Cloud Control writes null; RFC 6902 fails."
	}
	if m.name == opMove {
		m.edit(s, opRemove, m.from, nil)
	}
	if m.err == "" {
		r.write(m, opAdd, value)
	}
}

func (r *run) afford(m *move, value any) bool {
	if r.copied <= maxCopied {
		r.copied += len(jsonv.Compact(value))
	}
	if r.copied > maxCopied {
		m.failLimit(fmt.Sprintf("copies or moves more than %d MB", maxCopied>>20))
	}
	return m.err == ""
}

// test compares by itself: the library's comparison fails 1.0 against 1, and panics on [null].
func (r *run) test(m *move, value any) {
	target := r.root
	if len(m.path.segments) > 0 {
		s, ok := r.locate(m, opTest, m.path)
		if !ok {
			return
		}
		if target = s.occupant(); target == nil {
			if s.parent.array != nil && s.index > len(s.parent.array.elements) {
				m.failBounds(s, opTest)
			} else {
				m.failMissing(opTest, m.path)
			}
			return
		}
	}
	if !target.equals(value) {
		m.failIn(opTest, "value mismatch", "the value there is not "+code(jsonv.Brief(value)))
	}
}

// equals compares without building the node's value, so that its cost is bounded by that of v.
func (n *node) equals(v any) bool {
	if !n.changed {
		return jsonv.Equal(n.initial, v)
	}
	if n.array != nil {
		elements, ok := v.([]any)
		return ok && slices.EqualFunc(n.array.elements, elements, (*node).equals)
	}
	members, ok := v.(map[string]any)
	for name, member := range members {
		if mine := n.members[name]; mine == nil || !mine.equals(member) {
			return false
		}
	}
	return ok && len(members) == len(n.members)
}

// locate follows a path to its last segment, or fails the move.
func (r *run) locate(m *move, op string, p pointer) (slot, bool) {
	segments := p.segments
	if len(segments) == 0 {
		segments = jsonv.Path{""}
		m.note = "Cloud Control takes an empty path here for a member with no name; RFC 6902 means the whole model."
	}
	s, at := slot{}, r.root
	for i, segment := range segments {
		last := i == len(segments)-1
		at.open()
		s.parent, s.name, s.trail = at, segment, append(s.trail, at)
		if at.array != nil {
			index, isIndex := r.index(m, at, segments[:i], segment, last && op == opAdd)
			if last && (!isIndex || index < 0) {
				m.failIndex(isIndex, segment)
				return s, false
			}
			s.index, s.path = index, append(s.path, index)
		} else {
			s.path = append(s.path, segment)
		}
		if last {
			break
		}
		if at = s.occupant(); at == nil {
			m.failIn(op, "noSuchPath in source, path provided: "+p.printed, "the live model has no "+code(segments[:i+1].String()))
			return s, false
		}
	}
	if s.parent.array == nil && s.parent.members == nil {
		m.failScalar(op, p, s.parent.initial)
		return s, false
	}
	return s, true
}

func (m *move) failIndex(isNumber bool, segment string) {
	if isNumber {
		m.fail("index Out of bound, index is negative", "an index cannot be negative")
	} else {
		m.fail("Object operation on array target", code(segment)+" is no index, and the value there is an array")
	}
}

func (m *move) failScalar(op string, p pointer, parent any) {
	text := "noSuchPath in source, path provided : " + p.printed
	if op == opAdd {
		text = "parent is not a container in source, path provided : " + p.printed + " | node : " + jsonv.Compact(parent)
	}
	m.failIn(op, text, "its parent is "+code(jsonv.Brief(parent))+", which is no object or array")
}

// index reads a segment as a position in an array, and notes which element was meant there.
func (r *run) index(m *move, at *node, path jsonv.Path, segment string, inserting bool) (int, bool) {
	elements := at.array.elements
	if segment == "-" && inserting {
		return len(elements), true
	}
	parsed, err := strconv.ParseInt(segment, 10, 32)
	if err != nil {
		return -1, false
	}
	index := int(parsed)
	if index < 0 {
		return index, true
	}
	if strconv.Itoa(index) != segment {
		m.note = fmt.Sprintf("Cloud Control reads %s as index %d; RFC 6901 refuses it.", code(segment), index)
	}
	if inserting {
		if r.obliging && r.beforePatch {
			index = min(index, len(elements))
		}
		return index, true
	}
	p := pass{array: at, path: path, index: index, meantIndex: index}
	if index < len(elements) {
		p.hit = elements[index]
	}
	p.meant = p.hit
	if r.beforePatch && index < len(at.array.aimed) && at.array.aimed[index] != p.hit {
		p.meant = at.array.aimed[index]
		p.meantIndex = slices.Index(elements, p.meant)
		p.twins = p.hit != nil && !p.meant.changed && p.hit.equals(p.meant.initial)
	}
	m.passes = append(m.passes, p)
	if r.obliging {
		return p.meantIndex, true
	}
	return index, true
}
