package service

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
)

// maxOperations is more than fit in the largest patch that the service takes.
const maxOperations = 10000

const (
	opAdd     = "add"
	opRemove  = "remove"
	opReplace = "replace"
	opMove    = "move"
	opCopy    = "copy"
	opTest    = "test"
)

var opNames = []string{opAdd, opRemove, opReplace, opMove, opCopy, opTest}

const patchExample = "Write it like `[{\"op\": \"replace\", \"path\": \"/Name\", \"value\": \"new\"}]`."

// ReadPatch reads a JSON Patch, or says where it is malformed. An empty patch is not nil.
func ReadPatch(text *source.Text) ([]report.Operation, *report.Problem) {
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	outline := jsonv.NewOutline(text)
	elements, ok := v.([]any)
	if !ok {
		return nil, &report.Problem{Message: "The patch is not an array of operations.", Suggestion: patchExample, Range: outline.Name(nil)}
	}
	if len(elements) > maxOperations {
		return nil, &report.Problem{
			Message:    fmt.Sprintf("The patch has %d operations, past the limit of %d.", len(elements), maxOperations),
			Suggestion: "Keep only those that show the fault.", Range: outline.Name(nil),
		}
	}
	patch := make([]report.Operation, len(elements))
	for i, element := range elements {
		fault := func(member, message, suggestion string) *report.Problem {
			return &report.Problem{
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

func readOperation(v any, fault func(member, message, suggestion string) *report.Problem) (report.Operation, *report.Problem) {
	var op report.Operation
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
		return op, fault("op", "has the unknown name "+code(op.Op), suggestion)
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
	if member := missingMember(name, op); member != "" {
		return op, fault(member, fmt.Sprintf("has no `%s`", member), fmt.Sprintf("Add one: every `%s` needs it.", name))
	}
	return op, nil
}

func missingMember(name string, op report.Operation) string {
	switch {
	case op.Value == nil && (name == opAdd || name == opReplace || name == opTest):
		return "value"
	case op.From == nil && (name == opMove || name == opCopy):
		return "from"
	}
	return ""
}

// patchText is the PatchDocument of a request.
func patchText(patch []report.Operation) string {
	texts := make([]string, len(patch))
	for i, op := range patch {
		text := `{"op":` + jsonv.Compact(op.Op)
		if op.From != nil {
			text += `,"from":` + jsonv.Compact(*op.From)
		}
		text += `,"path":` + jsonv.Compact(op.Path)
		if op.Value != nil {
			text += `,"value":` + string(op.Value)
		}
		texts[i] = text + "}"
	}
	return "[" + strings.Join(texts, ",") + "]"
}

// Command returns the AWS CLI command that sends a patch, quoted for a POSIX shell. It returns ""
// for an empty patch, which would leave the request pending.
func Command(cloudType, identifier string, patch []report.Operation) string {
	if len(patch) == 0 {
		return ""
	}
	if identifier == "" {
		identifier = "IDENTIFIER"
	}
	option := func(name, value string) string {
		joint := " "
		if strings.HasPrefix(value, "-") {
			joint = "=" // Otherwise the CLI takes the value for an option.
		}
		return " \\\n  --" + name + joint + "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	}
	return "aws cloudcontrol update-resource" + option("type-name", cloudType) + option("identifier", identifier) +
		option("patch-document", patchText(patch))
}

// pointer is a path as the service reads it.
type pointer struct {
	segments jsonv.Path
	// printed is how the service's errors show it, and note how the reading departs from RFC 6901.
	printed, note string
}

func readPointer(text string) pointer {
	var p pointer
	switch {
	case strings.Contains(text, `"`):
		p.note = "Cloud Control drops the double quotes in a path; RFC 6901 keeps them."
	case strings.Contains(text, "~01"):
		p.note = "Cloud Control reads `~01` as `/`; RFC 6901 reads it as `~1`."
	}
	parts := strings.Split(strings.ReplaceAll(text, `"`, ""), "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(part, "~0", "~"), "~1", "/")
	}
	p.segments, p.printed = parts[1:], "/"+strings.Join(parts, "/")
	switch {
	case parts[0] == "":
	case len(parts) == 1:
		p.segments = parts
		p.note = "Cloud Control takes a name with no leading slash as a top-level property; RFC 6901 refuses it."
	default:
		p.note = "The path has no leading slash, so Cloud Control skips " + code(parts[0]) + "; RFC 6901 refuses it."
	}
	return p
}

// code sets text from the user's documents in backticks, for a report's prose.
func code(text string) string {
	if text == "" {
		text = `""`
	}
	return "`" + strings.ReplaceAll(text, "`", "'") + "`"
}
