package service

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// maxCopied bounds the bytes that copy and move may handle, since copy can double a document.
const maxCopied = 1 << 20

// Applied is a patch applied to one model.
type Applied struct {
	Steps []Step
	// Failed is the index of the first operation that failed, or -1. The service stops there. The
	// later steps and Result show what the rest of the patch would have done.
	Failed int
	Result any
	// Limit is set when the patch goes past one of ccplay's own limits, and says which.
	Limit string
}

// Step is one operation and what became of it.
type Step struct {
	jsonpatch.Operation
	// Name is Op in lower case. Target and Source are Path and From as the service reads them.
	Name           string
	Target, Source jsonv.Path
	Failure        *Failure
	Departure      Departure
	Changes        []jsonpatch.Change
}

// Index is one use of an array's index.
type Index struct {
	Step  int
	Array *Node
	// Path leads to the array.
	Path  jsonv.Path
	Index int
	// Inserts is true for the position of an add, and InSource for an index in the path that a move
	// or copy takes its value from.
	Inserts, InSource bool
}

// Apply runs the operations in order. follow may be nil. It sees each use of an index, and returns
// the index to go by, which for the service is always the one given.
func (p *Patch) Apply(live any, follow func(Index) int) *Applied {
	a := applier{Applied: &Applied{Failed: -1, Steps: make([]Step, len(p.read))}, follow: follow, root: &Node{Initial: live, Origin: -1, Live: true}}
	for i, op := range p.read {
		a.number, a.step = i, &a.Steps[i]
		*a.step = Step{Operation: p.Operations[i], Name: op.name, Target: op.path.segments, Source: op.from.segments, Departure: op.path.departure}
		if op.name != a.step.Op {
			a.step.Departure = NameCaseIgnored
		}
		if a.Limit == "" {
			a.step.Failure = a.perform(op)
		}
		if a.step.Failure != nil && a.Failed < 0 {
			a.Failed = i
		}
	}
	a.Result = a.root.Value()
	return a.Applied
}

type applier struct {
	*Applied
	follow func(Index) int
	root   *Node
	copied int
	// step is the one under way, and number its index.
	step   *Step
	number int
}

func (a *applier) perform(op operation) *Failure {
	if member := a.step.Missing(); member != "" {
		return &Failure{Kind: Malformed, Text: fmt.Sprintf("Invalid JSON Patch payload (missing '%s' field)", member)}
	}
	switch op.name {
	case jsonpatch.Add, jsonpatch.Replace, jsonpatch.Remove:
		return a.write(op)
	case jsonpatch.Move, jsonpatch.Copy:
		return a.transfer(op)
	case jsonpatch.Test:
		return a.test(op)
	}
	return &Failure{Kind: Malformed, Text: "unknown / unsupported operation " + a.step.Op}
}

func (a *applier) write(op operation) *Failure {
	if _, depth := model.Measure(op.value); depth+len(op.path.segments) > jsonv.MaxDepth {
		a.Limit = fmt.Sprintf("Operation %d nests the model deeper than ccplay's limit of %d levels.", a.number+1, jsonv.MaxDepth)
		return nil
	}
	if len(op.path.segments) == 0 && op.name != jsonpatch.Remove {
		a.step.Changes = append(a.step.Changes, jsonpatch.Change{Kind: "set", Path: []any{}, Old: a.root.Value(), Value: op.value})
		a.root = &Node{Initial: op.value, Origin: -1}
		return nil
	}
	s, failure := a.locate(op.name, op.path, false)
	if failure != nil {
		return failure
	}
	return a.edit(s, op)
}

func (a *applier) edit(s slot, op operation) *Failure {
	change := jsonpatch.Change{Kind: "set", Path: s.path, Value: op.value}
	switch old := s.occupant(); {
	case op.name == jsonpatch.Add && s.parent.IsArray():
		change.Kind = "insert"
	case op.name == jsonpatch.Remove && old != nil:
		change = jsonpatch.Change{Kind: "delete", Path: s.path, Old: old.Value()}
	case old != nil:
		change.Old = old.Value()
	}
	switch {
	case s.edit(op.name, op.value, op.earlier):
		a.step.Changes = append(a.step.Changes, change)
	case s.parent.IsArray():
		return pastEnd(s, op.name)
	case op.name != jsonpatch.Remove:
		return missingMember(op.name, op.path)
	case a.step.Name == jsonpatch.Remove:
		a.step.Departure = MissingRemoveIgnored
	}
	return nil
}

func (a *applier) transfer(op operation) *Failure {
	a.step.Departure = cmp.Or(op.from.departure, a.step.Departure)
	s, failure := a.locate(op.name, op.from, true)
	if failure != nil {
		return failure
	}
	add := operation{name: jsonpatch.Add, path: op.path}
	if source := s.occupant(); source != nil {
		add.value = source.Value()
		if a.copied += len(jsonv.Compact(add.value)); a.copied > maxCopied {
			a.Limit = fmt.Sprintf("By operation %d the patch copies or moves more than ccplay's limit of %d MB.", a.number+1, maxCopied>>20)
			return nil
		}
	} else if op.name == jsonpatch.Copy || !s.parent.IsArray() {
		a.step.Departure = MissingSourceIsNull
	}
	if op.name == jsonpatch.Move {
		if to, from := op.path.segments, op.from.segments; len(to) > len(from) && to.HasPrefix(from) {
			a.step.Departure = MovedIntoItself
		}
		if failure := a.edit(s, operation{name: jsonpatch.Remove, path: op.from}); failure != nil {
			return failure
		}
	}
	return a.write(add)
}

// test compares by itself: the library's comparison fails 1.0 against 1, and panics on [null].
func (a *applier) test(op operation) *Failure {
	target := a.root
	if len(op.path.segments) > 0 {
		s, failure := a.locate(op.name, op.path, false)
		switch {
		case failure != nil:
			return failure
		case s.parent.IsArray() && s.index > len(s.parent.Elements):
			return pastEnd(s, op.name)
		case s.occupant() == nil:
			return missingMember(op.name, op.path)
		}
		target = s.occupant()
	}
	if !target.Equals(op.value) {
		return &Failure{Kind: Mismatch, Value: op.value, Text: during(op.name, "value mismatch")}
	}
	return nil
}

// locate follows a path to its last segment.
func (a *applier) locate(op string, p pointer, inSource bool) (slot, *Failure) {
	segments := p.segments
	if len(segments) == 0 {
		segments, a.step.Departure = jsonv.Path{""}, EmptyPathIsMember
	}
	s, at := slot{path: make([]any, 0, len(segments))}, a.root
	for i, segment := range segments {
		last := i == len(segments)-1
		at.open()
		if s.parent, s.name = at, segment; at.IsArray() {
			use := Index{Step: a.number, Array: at, Path: segments[:i], Inserts: last && op == jsonpatch.Add, InSource: inSource}
			index, isNumber := a.index(use, segment)
			if last && index < 0 {
				return s, badIndex(isNumber, segment)
			}
			s.index, s.path = index, append(s.path, index)
		} else {
			s.path = append(s.path, segment)
		}
		if at = s.occupant(); at == nil && !last {
			return s, missingParent(op, p, segments[:i+1])
		}
	}
	if !s.parent.IsArray() && s.parent.members == nil {
		return s, underScalar(op, p, s.parent.Initial)
	}
	return s, nil
}

// index reads a segment as a position in an array. It is negative where there is none.
func (a *applier) index(use Index, segment string) (index int, isNumber bool) {
	if segment == "-" && use.Inserts {
		return len(use.Array.Elements), true
	}
	parsed, err := strconv.ParseInt(segment, 10, 32)
	if err != nil || parsed < 0 {
		return -1, err == nil
	}
	if use.Index = int(parsed); strconv.Itoa(use.Index) != segment {
		a.step.Departure = LooseIndex
	}
	if a.follow == nil {
		return use.Index, true
	}
	return a.follow(use), true
}
