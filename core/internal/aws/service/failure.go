package service

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Failure is why an operation cannot be applied.
type Failure struct {
	Kind FailureKind
	// Text is in the service's words.
	Text string
	// Path is what is Missing, or the array for an index.
	Path jsonv.Path
	// Segment is the path's last, and Size the array's length at that moment.
	Segment string
	Size    int
	// Value is the parent that is NoContainer, or what a test expected.
	Value any
}

// FailureKind sorts failures.
type FailureKind int

// The kinds of failure.
const (
	Malformed FailureKind = iota
	Missing
	PastEnd
	NegativeIndex
	NoIndex
	NoContainer
	Mismatch
)

func during(op, text string) string { return "[" + strings.ToUpper(op) + " Operation] " + text }

func pastEnd(s slot, op string) *Failure {
	size := len(s.parent.Elements)
	last := size - 1
	if op == jsonpatch.Add || op == jsonpatch.Test {
		last = size
	}
	return &Failure{Kind: PastEnd, Segment: strconv.Itoa(s.index), Size: size, Text: fmt.Sprintf("index Out of bound, index is greater than %d", last)}
}

// The service's two texts for a missing value differ by a space.
func missingMember(op string, p pointer) *Failure {
	return &Failure{Kind: Missing, Path: p.segments, Text: during(op, "noSuchPath in source, path provided : "+p.printed)}
}

func missingParent(op string, p pointer, parent jsonv.Path) *Failure {
	return &Failure{Kind: Missing, Path: parent, Text: during(op, "noSuchPath in source, path provided: "+p.printed)}
}

func badIndex(isNumber bool, segment string) *Failure {
	if isNumber {
		return &Failure{Kind: NegativeIndex, Text: "index Out of bound, index is negative"}
	}
	return &Failure{Kind: NoIndex, Segment: segment, Text: "Object operation on array target"}
}

func underScalar(op string, p pointer, parent any) *Failure {
	f := &Failure{Kind: NoContainer, Value: parent, Text: missingMember(op, p).Text}
	if op == jsonpatch.Add {
		f.Text = during(op, "parent is not a container in source, path provided : "+p.printed+" | node : "+jsonv.Compact(parent))
	}
	return f
}
