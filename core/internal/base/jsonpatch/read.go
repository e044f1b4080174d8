package jsonpatch

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// maxOperations is more than fit in the largest patch that the service takes.
const maxOperations = 10000

var opNames = []string{Add, Remove, Replace, Move, Copy, Test}

const patchExample = "Write it like `[{\"op\": \"replace\", \"path\": \"/Name\", \"value\": \"new\"}]`."

// Read reads a JSON Patch, or says where it is malformed. An empty patch is not nil.
func Read(text *source.Text) ([]Operation, *source.Problem) {
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	outline := jsonv.NewOutline(text)
	elements, ok := v.([]any)
	if !ok {
		return nil, &source.Problem{Message: "The patch is not an array of operations.", Suggestion: patchExample, Range: outline.Name(nil)}
	}
	if len(elements) > maxOperations {
		return nil, &source.Problem{
			Message:    fmt.Sprintf("The patch has %d operations, past the limit of %d.", len(elements), maxOperations),
			Suggestion: "Keep only those that show the fault.", Range: outline.Name(nil),
		}
	}
	patch := make([]Operation, len(elements))
	for i, element := range elements {
		fault := func(member, message, suggestion string) *source.Problem {
			return &source.Problem{
				Message: fmt.Sprintf("Operation %d %s.", i+1, message), Suggestion: suggestion,
				Range: outline.Range(jsonv.Path{strconv.Itoa(i), member}),
			}
		}
		if patch[i], problem = readOperation(element, fault); problem != nil {
			return nil, problem
		}
	}
	return patch, nil
}

func readOperation(v any, fault func(member, message, suggestion string) *source.Problem) (Operation, *source.Problem) {
	var op Operation
	members, ok := v.(map[string]any)
	if !ok {
		return op, fault("", "is not an object", patchExample)
	}
	if op.Op, ok = members["op"].(string); !ok {
		return op, fault("op", "has no `op` string", patchExample)
	}
	name := strings.ToLower(op.Op)
	if !slices.Contains(opNames, name) {
		suggestion := "Use `add`, `remove`, `replace`, `move`, `copy` or `test`."
		if near := source.Nearest(name, opNames); near != "" {
			suggestion = fmt.Sprintf("Did you mean `%s`?", near)
		}
		return op, fault("op", "has the unknown name "+prose.Code(op.Op), suggestion)
	}
	if op.Path, ok = members["path"].(string); !ok {
		return op, fault("path", "has no `path` string", patchExample)
	}
	if value, given := members["value"]; given {
		op.Value = json.RawMessage(jsonv.Compact(value))
	}
	if from, given := members["from"].(string); given {
		op.From = &from
	}
	if member := op.Missing(); member != "" {
		return op, fault(member, fmt.Sprintf("has no `%s`", member), fmt.Sprintf("Add one: every `%s` needs it.", name))
	}
	return op, nil
}
