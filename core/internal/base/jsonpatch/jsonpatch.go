// Package jsonpatch reads and writes JSON Patch documents. Applying one is the service's job.
package jsonpatch

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Operation is one RFC 6902 operation. Value is nil when the member is missing.
type Operation struct {
	Op    string          `json:"op"`
	From  *string         `json:"from,omitempty"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value,omitempty"`
}

// Equal reports whether two operations are written alike.
func (op Operation) Equal(other Operation) bool {
	sameFrom := op.From == other.From || op.From != nil && other.From != nil && *op.From == *other.From
	return op.Op == other.Op && op.Path == other.Path && sameFrom && bytes.Equal(op.Value, other.Value)
}

// The names of the operations.
const (
	Add     = "add"
	Remove  = "remove"
	Replace = "replace"
	Move    = "move"
	Copy    = "copy"
	Test    = "test"
)

// With returns an operation that has a value.
func With(op, path string, value any) Operation {
	return Operation{Op: op, Path: path, Value: json.RawMessage(jsonv.Compact(value))}
}

// Missing names the member that the operation needs and lacks, or returns "".
func (op Operation) Missing() string {
	switch name := strings.ToLower(op.Op); {
	case op.Value == nil && (name == Add || name == Replace || name == Test):
		return "value"
	case op.From == nil && (name == Move || name == Copy):
		return "from"
	}
	return ""
}

// Compact writes a patch on one line, as a request holds it.
func Compact(patch []Operation) string { return "[" + join(patch, "", ",") + "]" }

// Pretty writes a patch with an operation on each line.
func Pretty(patch []Operation) string {
	if len(patch) == 0 {
		return "[]"
	}
	return "[\n  " + join(patch, " ", ",\n  ") + "\n]"
}

// String writes the operation as Pretty does.
func (op Operation) String() string { return op.text(" ") }

func join(patch []Operation, space, separator string) string {
	texts := make([]string, len(patch))
	for i, op := range patch {
		texts[i] = op.text(space)
	}
	return strings.Join(texts, separator)
}

func (op Operation) text(space string) string {
	member := func(name, value string) string { return space + `"` + name + `":` + space + value }
	text := "{" + member("op", jsonv.Compact(op.Op))
	if op.From != nil {
		text += "," + member("from", jsonv.Compact(*op.From))
	}
	text += "," + member("path", jsonv.Compact(op.Path))
	if op.Value != nil {
		text += "," + member("value", string(op.Value))
	}
	return text + space + "}"
}

// Change is one primitive edit of a document.
type Change struct {
	// Kind is "insert" (into an array), "set" or "delete".
	Kind string `json:"kind"`
	// Path holds member names and resolved indexes. It is empty for the whole document.
	Path  []any `json:"path"`
	Old   any   `json:"old,omitempty"`
	Value any   `json:"value,omitempty"`
}
